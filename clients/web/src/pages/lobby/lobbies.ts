import { type Lobby, LobbyService } from "@api/lobbies_pb";
import type { Occupant } from "@api/table_pb";
import { client } from "../../api";

export const lobbies = client(LobbyService);

const SLOW_TURN_SECONDS = 3600;

/** A slow game's players come and go while its lobby fills. */
export function isSlow(lobby: Lobby): boolean {
  return (lobby.settings?.turnSeconds ?? 0) >= SLOW_TURN_SECONDS;
}

/** Such a rematch admits only the last match's players, and starts by itself. */
export function isPlainRematch(lobby: Lobby): boolean {
  return Boolean(lobby.rematchOf) && lobby.startWhenFull;
}

/** For its host: makes a rematch wait to be started, and admit anyone who has its code. */
export async function allowChanges(lobby: Lobby) {
  if (isPlainRematch(lobby)) {
    await lobbies.joinRematch({ tableId: lobby.rematchOf, withChanges: true });
  }
}

export function isFree(occupant: Occupant): boolean {
  return !occupant.playerId && !occupant.botLevel;
}

/** The code in what was typed or pasted, which may be a whole invite link. */
export function codeIn(text: string): string {
  return text.match(/\/(?:join|tournament)\/([^\s/?#]+)/i)?.[1] ?? text.trim();
}

/** The page of the tournament that has such a code. A lobby's code is shorter. */
export function tournamentPath(code: string): string | undefined {
  const bare = code.replace(/[\s-]/g, "").toUpperCase();
  return /^\w{8}$/.test(bare) ? `/tournament/${bare}` : undefined;
}
