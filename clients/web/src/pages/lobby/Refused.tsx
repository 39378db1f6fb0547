import { explain, reasonOf } from "../../api";
import { Notice } from "../../app/Notice";
import { Button, LinkButton } from "../../ui";
import { t as shared } from "../messages";
import { WatchButton } from "./Late";
import { t } from "./messages";

/** Refusals that trying again won't change. */
function finalWords(reason: string): [title: string, text: string] | undefined {
  switch (reason) {
    case "NO_SUCH_LOBBY":
      return [t.noSuchLobby, t.noSuchLobbyText];
    case "LOBBY_CLOSED":
      return [t.closed, t.closedText];
    case "REMOVED_BY_HOST":
      return [t.removed, t.removedText];
    case "TURNED_AWAY":
      return [t.turnedAway, t.turnedAwayText];
  }
}

interface Props {
  error: unknown;
  retry: () => void;
  /** The invite code, which may still be good for watching. */
  code?: string;
}

/** Says why the player has no seat in a lobby, and offers ways on. */
export function Refused({ error, retry, code }: Props) {
  const reason = reasonOf(error);
  const final = finalWords(reason);
  const [title, text] = final ?? [reason === "TABLE_FULL" ? t.full : t.cannotJoin, explain(error)];
  return (
    <Notice title={title} text={text}>
      {final ? (
        <LinkButton href="/join" kind="main">
          {t.anotherCode}
        </LinkButton>
      ) : (
        <Button kind="main" onClick={retry}>
          {t.tryAgain}
        </Button>
      )}
      {code && ["TABLE_FULL", "TURNED_AWAY"].includes(reason) && <WatchButton code={code} />}
      <LinkButton href="/host">{shared.host}</LinkButton>
    </Notice>
  );
}
