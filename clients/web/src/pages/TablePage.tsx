import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { useLocation } from "preact-iso";
import { getGame, listGames } from "../api";
import { tableInPlay } from "../app/entered";
import { alertToTurns, canNotify } from "../live/alerts";
import { keepAwake } from "../live/awake";
import { NotificationSwitch } from "../live/NotificationSwitch";
import { LiveTable } from "../live/table";
import { Unavailable } from "../live/Unavailable";
import { Table } from "../table/Table";
import { useLoad } from "../ui";

/** Earlier pages have loaded the list. If not, it comes while the stream opens and names the game. */
async function findGame(id: string | undefined) {
  const games = await listGames();
  return id ? (games.find((game) => game.id === id) ?? (await getGame(id)).game) : undefined;
}

export default function TablePage({ id }: { id: string }) {
  const live = useMemo(() => new LiveTable(id), [id]);
  useLayoutEffect(() => live.start(), [live]);

  const gameId = live.gameId.value;
  const loading = useLoad(() => findGame(gameId), [gameId]);
  const game = loading.value;
  const gameName = game?.name;
  useEffect(() => {
    if (gameName) return alertToTurns(id, gameName, live.feed);
  }, [id, gameName, live]);

  const failure = live.failure.value ?? loading.error;
  const ended = live.ended.value;
  useEffect(() => (ended || failure ? undefined : keepAwake()), [ended, failure]);
  useEffect(() => {
    tableInPlay.value = ended ? "" : id;
    return () => {
      if (tableInPlay.peek() === id) tableInPlay.value = "";
    };
  }, [id, ended]);
  const Ending = useLoad(async () => (ended ? import("../live/Ending") : undefined), [ended]).value
    ?.Ending;

  const { route } = useLocation();
  const tournament = live.tournament.value;
  const home = tournament ? `/tournament/${tournament}` : "/";
  const actions = useMemo(
    () => ({ ...live.actions, leave: () => live.actions.leave().then(() => route(home)) }),
    [live, route, home],
  );

  const connection = live.connection.value;
  if (failure || !game) return <Unavailable error={failure} late={connection === "reconnecting"} />;
  const seated = live.seat.value !== undefined;
  return (
    <Table
      key={id}
      game={game}
      feed={live.feed}
      connection={connection}
      connected={live.stream.present.value}
      actions={seated ? actions : undefined}
      ending={Ending && <Ending live={live} />}
      menu={seated && canNotify && <NotificationSwitch />}
    />
  );
}
