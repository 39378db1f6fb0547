import type { Lobby } from "@api/lobbies_pb";
import { useEffect, useState } from "preact/hooks";
import { follow, me, reasonOf } from "../../api";
import { CardFan } from "../../app/CardFan";
import { PendingPage } from "../../app/Notice";
import { Actions, Page } from "../../app/Page";
import { useGoToSeat } from "../../app/seats";
import { Button, Form, useAction, useLoad } from "../../ui";
import { useNameOffer } from "../useNameOffer";
import { isolated } from "../wording";
import { lastLobby, lobbies } from "./lobbies";
import { t } from "./messages";
import { Refused } from "./Refused";

/** An invite link: an invitation to a newcomer, and the lobby to anyone with a seat in it. */
export default function InvitePage({ code }: { code: string }) {
  return <Invite key={code} code={code} />;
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
    try {
      await follow(open, (message) => message.lobby && setLobby(message.lobby), stop);
    } catch (error) {
      if (reasonOf(error) !== "NOT_IN_LOBBY") throw error;
      setLobby(undefined);
      setInvited(true);
    }
  }, []);

  useEffect(() => {
    if (lobby) lastLobby.value = lobby.reservation ? "" : lobby.code;
    goToSeat(lobby?.reservation, { replace: true });
  }, [lobby?.code, lobby?.reservation?.tableId]);

  async function join() {
    try {
      setLobby((await lobbies.joinLobby({ code })).lobby);
      setRefusal(undefined);
      watching.reload();
    } catch (error) {
      setRefusal(error);
    }
  }

  if (refusal) return <Refused error={refusal} retry={join} />;
  if (watching.error) return <Refused error={watching.error} retry={watching.reload} />;
  if (lobby && view.value) return <view.value.LobbyView lobby={lobby} />;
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
