import type { Game } from "@api/games_pb";
import type { Update } from "@api/table_pb";
import { useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { explain, getGame } from "../api";
import { Notice } from "../app/Notice";
import { tables } from "../live/calls";
import { Unavailable } from "../live/Unavailable";
import { Controls } from "../replay/Controls";
import { ExportButton } from "../replay/ExportButton";
import { t } from "../replay/messages";
import { Replay } from "../replay/replay";
import { listSteps, viewpointOf } from "../replay/steps";
import { Table } from "../table/Table";
import { LinkButton, useLoad, useTitle } from "../ui";

/** Safari refuses more than a few changes of address a second. */
const ADDRESS_DELAY_MS = 300;

async function loadMatch(tableId: string, signal: AbortSignal) {
  const { update: end } = await tables.getView({ tableId }, { signal });
  const { game } = await getGame(end?.table?.settings?.game ?? "");
  return end && game && { end, game };
}

export default function ReplayPage({ id }: { id: string }) {
  const { value: match, error } = useLoad((signal) => loadMatch(id, signal), [id]);
  useTitle(match ? t.title(match.game.name) : "");
  if (!match) return <Unavailable error={error} />;
  if (!match.end.result) return <NoReplay id={id} title={t.notOver} text={t.notOverText} />;
  if (!match.end.view) return <NoReplay id={id} title={t.neverDealt} text={t.neverDealtText} />;
  return <ReplayTable key={id} id={id} {...match} />;
}

function ReplayTable({ id, game, end }: { id: string; game: Game; end: Update }) {
  const { query } = useLocation();
  const occupants = end.table?.occupants ?? [];
  const [viewpoint, setViewpoint] = useState(viewpointOf(query.view, occupants.length));
  const [replay] = useState(() => new Replay(Math.trunc(Number(query.step) - 1) || 0));
  const position = replay.position.value;

  const load = (signal: AbortSignal) => listSteps(id, viewpoint, end.seat, signal);
  const { value: steps, error } = useLoad(load, [id, viewpoint]);
  useEffect(() => steps && replay.load(steps), [replay, steps]);
  useEffect(() => () => replay.pause(), [replay]);

  useEffect(() => {
    const address = `/table/${id}/replay?view=${viewpoint}&step=${position + 1}`;
    const timer = setTimeout(() => history.replaceState(null, "", address), ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [id, viewpoint, position]);

  if (error) return <NoReplay id={id} title={t.cannotReplay} text={explain(error)} exportable />;
  if (replay.steps.value.length === 0) return <Unavailable error={undefined} />;
  return (
    <Table
      game={game}
      feed={replay.feed}
      menu={<ExportButton tableId={id} />}
      controls={<Controls {...{ replay, occupants, viewpoint }} onViewpoint={setViewpoint} />}
    />
  );
}

function NoReplay(props: { id: string; title: string; text: string; exportable?: boolean }) {
  return (
    <Notice title={props.title} text={props.text}>
      {props.exportable && <ExportButton tableId={props.id} />}
      <LinkButton kind="main" href={`/table/${props.id}`}>
        {t.toTable}
      </LinkButton>
    </Notice>
  );
}
