import { useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { t as live } from "../live/messages";
import { Button, LinkButton } from "../ui";
import { t } from "./messages";
import { visitedTables } from "./seats";
import { useSecondsUntil } from "./useSecondsUntil";

const STAY_MS = 10_000;

interface Props {
  code: string;
  tableId: string;
  seated: boolean;
  /** The player saw the match end, and is not looking back at an old one. */
  justEnded: boolean;
}

/** Follows a tournament's match: the way back to the standings. */
export function TableEnding({ code, tableId, seated, justEnded }: Props) {
  const [leaveAt, setLeaveAt] = useState(justEnded ? Date.now() + STAY_MS : undefined);
  const seconds = useSecondsUntil(leaveAt);
  const { route } = useLocation();
  const standings = `/tournament/${code}`;
  visitedTables.add(tableId);
  useEffect(() => void (seconds === 0 && route(standings, true)), [seconds]);

  return (
    <>
      <p role="timer">{seconds !== undefined && t.standingsIn(seconds)}</p>
      <div class="match-ending-ways">
        <LinkButton kind="main" icon="trophy" href={standings}>
          {t.toStandings}
        </LinkButton>
        {seated && (
          <LinkButton icon="plot" href={`/table/${tableId}/review`}>
            {live.review}
          </LinkButton>
        )}
        {seconds === undefined ? (
          <LinkButton icon="play" href={`/table/${tableId}/replay`}>
            {t.replay}
          </LinkButton>
        ) : (
          <Button onClick={() => setLeaveAt(undefined)}>{t.stay}</Button>
        )}
      </div>
    </>
  );
}
