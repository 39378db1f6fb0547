import { type Lobby, LobbyService } from "@api/lobbies_pb";
import { useEffect, useState } from "preact/hooks";
import { client, follow } from "../api";
import { listOf } from "../i18n";
import { ShuffleCheck } from "../shuffle/ShuffleCheck";
import { LinkButton, useLoad } from "../ui";
import { t } from "./messages";
import { ScoreSoFar } from "./ScoreSoFar";
import type { LiveTable } from "./table";
import { mayStream } from "./tabs";

/** What follows the final standings: the ways on, and the check of the shuffle. */
export function Ending({ live }: { live: LiveTable }) {
  const { tableId } = live;
  const seated = live.seat.value !== undefined;
  const code = live.tournament.value;
  const club = useLoad(
    async () => (code ? import("../club/TableEnding") : undefined),
    [code],
  ).value;
  return (
    <div class="match-ending">
      {!code && <Rematch tableId={tableId} seated={seated} />}
      {code && club && <club.TableEnding {...{ code, tableId, seated }} justEnded={live.sawPlay} />}
      <ShuffleCheck tableId={tableId} />
    </div>
  );
}

function Rematch({ tableId, seated }: { tableId: string; seated: boolean }) {
  const rematch = useRematchRequest(tableId, seated);
  const asking = rematch?.occupants.filter((each) => each.playerId).map((each) => each.name) ?? [];
  return (
    <>
      {seated && <ScoreSoFar tableId={tableId} />}
      <p role="status">{asking.length > 0 && t.wantsRematch(listOf(asking), asking.length)}</p>
      <div class="match-ending-ways">
        {seated && (
          <LinkButton kind="main" icon="again" href={`/rematch/${tableId}`}>
            {rematch ? t.acceptRematch : t.rematch}
          </LinkButton>
        )}
        {seated && !rematch && (
          <LinkButton icon="settings" href={`/rematch/${tableId}?changes=1`}>
            {t.rematchWithChanges}
          </LinkButton>
        )}
        {seated && (
          <LinkButton icon="plot" href={`/table/${tableId}/review`}>
            {t.review}
          </LinkButton>
        )}
        <LinkButton icon="play" href={`/table/${tableId}/replay`}>
          {t.replay}
        </LinkButton>
      </div>
    </>
  );
}

/** The lobby in which others wait to play this match again, if there is one. */
function useRematchRequest(tableId: string, seated: boolean): Lobby | undefined {
  const [lobby, setLobby] = useState<Lobby>();
  const watching = seated && mayStream.value;
  useEffect(() => {
    if (!watching) return;
    const stop = new AbortController();
    follow(
      (signal) => client(LobbyService).watchRematches({}, { signal }),
      ({ lobbies }) => setLobby(lobbies.find((each) => each.rematchOf === tableId)),
      stop.signal,
    ).catch(() => setLobby(undefined)); // the button still leads to the same lobby
    return () => stop.abort();
  }, [tableId, watching]);
  return lobby;
}
