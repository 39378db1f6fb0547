/** Pages for someone whose invite is for a match that has begun. */

import { useLocation } from "preact-iso";
import { Notice } from "../../app/Notice";
import { Button, LinkButton, useAction, useLoad } from "../../ui";
import { lobbies } from "./lobbies";
import { t } from "./messages";

/** Shown only if the host allows watching. */
export function WatchButton({ code }: { code: string }) {
  const found = useLoad((signal) => lobbies.findTable({ code }, { signal }), [code]).value;
  if (!found) return null;
  return (
    <LinkButton icon="eye" href={`/table/${found.tableId}`}>
      {t.watch}
    </LinkButton>
  );
}

export function Begun({ code, ask }: { code: string; ask: () => Promise<void> }) {
  const asking = useAction(ask);
  return (
    <Notice title={t.begun} text={t.begunText}>
      <Button kind="main" busy={asking.busy} onClick={() => asking.run()}>
        {t.askForSeat}
      </Button>
      <WatchButton code={code} />
    </Notice>
  );
}

export function AwaitingAnswer({ code }: { code: string }) {
  const { route } = useLocation();
  const withdraw = useAction(async () => {
    await lobbies.leaveLobby({ code });
    route("/", true);
  });
  return (
    <Notice title={t.asked} text={t.askedText}>
      <Button busy={withdraw.busy} onClick={() => withdraw.run()}>
        {t.withdraw}
      </Button>
    </Notice>
  );
}
