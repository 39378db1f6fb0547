import { LobbyService } from "@api/lobbies_pb";
import type { Occupant } from "@api/table_pb";
import { client } from "../../api";
import { stored } from "../../storage";

export const lobbies = client(LobbyService);

/** The code of the lobby that the player was last in, so that the front page can lead back to it. */
export const lastLobby = stored("last-lobby", "");

export function isFree(occupant: Occupant): boolean {
  return !occupant.playerId && !occupant.botLevel;
}

/** The code in what was typed or pasted, which may be a whole invite link. */
export function codeIn(text: string): string {
  return text.match(/\/join\/([^\s/?#]+)/i)?.[1] ?? text.trim();
}
