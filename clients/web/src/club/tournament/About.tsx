import type { Game } from "@api/games_pb";
import { EntrantStatus, Seating } from "@api/tournaments_pb";
import { useState } from "preact/hooks";
import { Panel } from "../../app/Page";
import { listOf } from "../../i18n";
import { InvitePanel } from "../../pages/lobby/InvitePanel";
import { differences } from "../../pages/lobby/LobbyRules";
import { isolated } from "../../pages/wording";
import { Button, Confirm, LinkButton, useAction } from "../../ui";
import { tournaments } from "../api";
import { t } from "../messages";
import { isOver } from "../seats";
import type { View } from "../useTournament";
import { nameOf, seasonPath } from "../wording";

export function Invite({ view: { tournament } }: { view: View }) {
  const { code } = tournament;
  return <InvitePanel code={code} path={`/tournament/${code}`} title={t.invite} />;
}

export function About({ view, game }: { view: View; game: Game }) {
  const { settings, organisers, code } = view.tournament;
  const lines = [
    t.roundCount(settings.rounds),
    settings.finalTable && t.withFinal,
    t.tablesOf(settings.table?.players ?? 0),
    settings.seating === Seating.SWISS ? t.swissSeating : t.mixedSeating,
    ...(settings.table ? differences(game, settings.table) : []),
  ];
  const status = view.entry?.standing?.status;
  const mayLeave = status === EntrantStatus.ACTIVE && !isOver(view);
  return (
    <div class="club-columns">
      <Invite view={view} />
      <Panel title={game.name}>
        <ul class="lobby-rules">{lines.map((line) => line && <li key={line}>{line}</li>)}</ul>
        <p>{t.organisedBy(listOf(organisers.map((each) => isolated(nameOf(each)))))}</p>
        {settings.season && (
          <p>
            <a href={seasonPath(settings.season)}>{t.countsToward(isolated(settings.season))}</a>
          </p>
        )}
        <div class="club-ways">
          <LinkButton href={`/rules/${game.id}`} icon="book">
            {t.howToPlay}
          </LinkButton>
          {mayLeave && <Leave code={code} />}
        </div>
      </Panel>
    </div>
  );
}

function Leave({ code }: { code: string }) {
  const [isAsking, setAsking] = useState(false);
  const leave = useAction(async () => {
    await tournaments.leaveTournament({ code });
    setAsking(false);
  });
  return (
    <>
      <Button kind="danger" icon="leave" onClick={() => setAsking(true)}>
        {t.leave}
      </Button>
      {isAsking && (
        <Confirm
          title={t.leaveTitle}
          action={t.leave}
          danger
          busy={leave.busy}
          onConfirm={leave.run}
          onClose={() => setAsking(false)}
        >
          <p>{t.leaveText}</p>
        </Confirm>
      )}
    </>
  );
}
