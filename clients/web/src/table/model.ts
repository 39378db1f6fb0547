// What <Table> is given. A live match, a spectator and a replay all drive it through these types.

import type { Move } from "@api/cards_pb";
import type { Game } from "@api/games_pb";
import type { GetHintResponse, PreviewMoveResponse } from "@api/play_pb";
import type { ComponentChildren } from "preact";
import type { Feed } from "./feed";

/** Ask for these with every stream and preview, and for `suggestion` with every stream. */
export const EXTRAS = { details: true, movements: true, picking: true, you: true, presence: true };

export type Connection = "connecting" | "live" | "reconnecting";

/** What a seated player can do. A refusal rejects with an Error whose message is for the player. */
export interface SeatActions {
  /** Resolves once the move is stored, or is too late to matter. It retries by itself. */
  submit(promptId: string, move: Move): Promise<void>;
  /** `PreviewMove`, with `partial` and `EXTRAS`. */
  preview(move: Move, signal: AbortSignal): Promise<PreviewMoveResponse>;
  hint(): Promise<GetHintResponse>;
  chat(text: string): Promise<void>;
  /** Gives the seat to a bot. The table has asked the player first. */
  leave(): Promise<void>;
  takeSeatBack(): Promise<void>;

  // At a table that has a host: for any player, and then for the host alone.
  pause(): Promise<void>;
  resume(): Promise<void>;
  takeBackMove(): Promise<void>;
  giveSeatToBot(seat: number): Promise<void>;
  changeHost(seat: number): Promise<void>;
  endMatch(): Promise<void>;
  updateTable(changes: { noHints?: boolean; watchByCode?: boolean }): Promise<void>;
  answerJoin(playerId: string, allow: boolean, seat?: number): Promise<void>;
}

export interface TableProps {
  game: Game;
  feed: Feed;
  /** "live" if left out. */
  connection?: Connection;
  /** The seats whose players are connected. Left out where that isn't known. */
  connected?: readonly number[];
  /** Left out for a spectator and a replay. */
  actions?: SeatActions;
  /** Goes under the final standings: a rematch, the shuffle check, a link to the replay. */
  ending?: ComponentChildren;
  /** More items for the table's menu. */
  menu?: ComponentChildren;
  /** Takes the place of the move buttons, and turns off the guide and pauses: a replay's controls. */
  controls?: ComponentChildren;
}
