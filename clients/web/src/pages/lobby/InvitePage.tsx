import type { Lobby, WatchLobbyResponse } from "@api/lobbies_pb";
import { useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { follow, me, reasonOf } from "../../api";
import { CardFan } from "../../app/CardFan";
import { PendingPage } from "../../app/Notice";
import { Actions, Page } from "../../app/Page";
import { useGoToSeat } from "../../app/seats";
import { Button, Form, useAction, useLoad } from "../../ui";
import { useNameOffer } from "../useNameOffer";
import { isolated } from "../wording";
import { AwaitingAnswer, Begun } from "./Late";
import { lobbies, tournamentPath } from "./lobbies";
import { t } from "./messages";
import { Refused } from "./Refused";

/** An invite link: an invitation to a newcomer, and the lobby to anyone with a seat in it. */
export default function InvitePage({ code }: { code: string }) {
  const { route } = useLocation();
  const tournament = tournamentPath(code);
  useEffect(() => void (tournament && route(tournament, true)), [tournament]);
  return tournament ? null : <Invite key={code} code={code} />;
}

function Invite({ code }: { code: string }) {
  const [lobby, setLobby] = useState<Lobby>();
  const [refusal, setRefusal] = useState<unknown>();
  // Someone with no login is in no lobby, so needn't wait to be told so.
  const [isInvited, setInvited] = useState(!me.peek());
  const view = useLoad(() => import("./LobbyView"), []);
  const goToSeat = useGoToSeat();

  const watching = useLoad(async (stop) => {
    const open = (signal: AbortSignal) => lobbies.watchLobby({ code }, { signal });
    let seen = lobby;
    const show = (message: WatchLobbyResponse) => {
      seen = message.lobby ?? seen;
      setLobby(seen);
    };
    try {
      await follow(open, show, stop);
    } catch (error) {
      // A late-comer whose request ended before this visit may ask again.
      const reason = reasonOf(error);
      if (reason !== "NOT_IN_LOBBY" && (reason !== "TURNED_AWAY" || seen)) throw error;
      setLobby(undefined);
      setInvited(true);
    }
  }, []);

  useEffect(() => {
    goToSeat(lobby?.reservation, { replace: true });
  }, [lobby?.reservation?.tableId]);

  // The page where a code is typed sends the player here, having tried it already.
  const { query } = useLocation();
  useEffect(() => void (query.tried && join()), []);

  async function join({ askForSeat = false } = {}) {
    try {
      setLobby((await lobbies.joinLobby({ code, askForSeat })).lobby);
      setRefusal(undefined);
      watching.reload();
    } catch (error) {
      setRefusal(error);
    }
  }

  if (refusal && reasonOf(refusal) === "ASK_FOR_SEAT") {
    return <Begun code={code} ask={() => join({ askForSeat: true })} />;
  }
  if (refusal) return <Refused error={refusal} retry={() => join()} code={code} />;
  if (watching.error) return <Refused error={watching.error} retry={watching.reload} code={code} />;
  if (lobby?.askedForSeat) return <AwaitingAnswer code={code} />;
  if (lobby && !lobby.reservation && view.value) return <view.value.LobbyView lobby={lobby} />;
  return isInvited && !lobby ? <Invitation join={join} /> : <PendingPage {...view} />;
}

function Invitation({ join }: { join: () => Promise<void> }) {
  const name = useNameOffer();
  const accept = useAction(async () => (await name.save()) && join());
  return (
    <Page title={t.invited}>
      <div class="notice">
        <CardFan indices={["Q", "K", "A"]} suit={2} />
        <h1>{t.invited}</h1>
        <p class="soft">{t.invitedText}</p>
      </div>
      <Form onSubmit={accept.run}>
        {name.field || <p class="notice">{t.joiningAs(isolated(me.value?.name ?? ""))}</p>}
        <Actions>
          <Button type="submit" kind="main" wide busy={accept.busy}>
            {t.takeSeat}
          </Button>
        </Actions>
      </Form>
    </Page>
  );
}
