import type { Lobby } from "@api/lobbies_pb";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { listGames, me } from "../../api";
import { PendingPage } from "../../app/Notice";
import { Actions, Page, Panel } from "../../app/Page";
import { RunningScore } from "../../app/RunningScore";
import { usePreloadedTable } from "../../app/seats";
import { Button, Confirm, useAction, useLoad } from "../../ui";
import { InvitePanel } from "./InvitePanel";
import { LobbyRules } from "./LobbyRules";
import { allowChanges, isFree, isPlainRematch, isSlow, lobbies } from "./lobbies";
import { t } from "./messages";
import { Seats } from "./Seats";
import "./Lobby.css";

/** Every change comes back through the lobby's stream, so no answer is read here. */
export function LobbyView({ lobby }: { lobby: Lobby }) {
  const games = useLoad(() => listGames(), []);
  const [level, setLevel] = useState<string>();
  usePreloadedTable();
  const { code } = lobby;
  const free = lobby.occupants.filter(isFree).length;

  const start = useAction(async () => {
    if (free) await lobbies.addBots({ code, level });
    if (!(free && lobby.startWhenFull)) await lobbies.startLobby({ code });
  });

  const letIn = useAction(() => allowChanges(lobby));

  const game = games.value?.find((each) => each.id === lobby.settings?.game);
  if (!game) return <PendingPage {...games} />;
  const isHost = lobby.hostId === me.value?.id;
  const whenFull = isHost ? t.ready : t.waitingForHost;
  return (
    <Page title={t.lobbyOf(game.name)} wide>
      <div>
        <h1>{lobby.rematchOf ? t.rematchOf(game.name) : game.name}</h1>
        <p class="soft" role="status">
          {free ? t.waitingForPlayers(free) : whenFull} {isSlow(lobby) && t.comeBackLater}
        </p>
      </div>
      <div class="lobby">
        {isHost && <InvitePanel code={code} />}
        <Seats lobby={lobby} isHost={isHost} level={level} onLevel={setLevel} />
        {!isHost && <InvitePanel code={code} />}
        <div class="stack">
          {lobby.series && (
            <Panel>
              <RunningScore series={lobby.series} />
            </Panel>
          )}
          {isHost && isPlainRematch(lobby) && (
            <Button icon="plus" busy={letIn.busy} onClick={() => letIn.run()}>
              {t.letOthersIn}
            </Button>
          )}
          <LobbyRules lobby={lobby} game={game} isHost={isHost} />
        </div>
      </div>
      <Actions>
        <Leave code={code} isHost={isHost} />
        {isHost && (
          <Button kind="main" wide busy={start.busy} onClick={() => start.run()}>
            {free ? t.fillAndStart : t.start}
          </Button>
        )}
      </Actions>
    </Page>
  );
}

function Leave({ code, isHost }: { code: string; isHost: boolean }) {
  const [isAsking, setAsking] = useState(false);
  const { route } = useLocation();
  const leave = useAction(async () => {
    await lobbies.leaveLobby({ code });
    route("/", true);
  });
  return (
    <>
      <Button
        icon="leave"
        wide={!isHost}
        busy={leave.busy}
        onClick={() => (isHost ? setAsking(true) : leave.run())}
      >
        {t.leave}
      </Button>
      {isAsking && (
        <Confirm
          title={t.closeTitle}
          action={t.closeAction}
          danger
          busy={leave.busy}
          onConfirm={leave.run}
          onClose={() => setAsking(false)}
        >
          <p>{t.closeText}</p>
        </Confirm>
      )}
    </>
  );
}
