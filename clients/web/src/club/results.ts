/** Reads a tournament's rounds by entrant. */

import { TableStatus } from "@api/table_pb";
import type { Round, TournamentSeat, TournamentTable } from "@api/tournaments_pb";

export interface Result {
  table: TournamentTable;
  seat: TournamentSeat;
}

/** For each entrant, their table in each round, with a gap where they had none. */
export function resultsByEntrant(rounds: readonly Round[]): Map<number, (Result | undefined)[]> {
  const results = new Map<number, (Result | undefined)[]>();
  for (const [index, round] of rounds.entries()) {
    for (const table of round.tables) {
      for (const seat of table.seats) {
        const own = results.get(seat.entrant) ?? [];
        own[index] = { table, seat };
        results.set(seat.entrant, own);
      }
    }
  }
  return results;
}

export function isInPlay({ status }: TournamentTable): boolean {
  return status === TableStatus.WAITING || status === TableStatus.PLAYING;
}

export function counts(seat: TournamentSeat): boolean {
  return seat.place > 0 && !seat.forfeited;
}

/** The match itself while it is played, and then its replay. */
export function tablePath(table: TournamentTable): string {
  return `/table/${table.tableId}${isInPlay(table) ? "" : "/replay"}`;
}
