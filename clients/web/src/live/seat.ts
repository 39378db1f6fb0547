import type { Event } from "@api/cards_pb";
import { TableStatus, type Update } from "@api/table_pb";
import { chooseRandomness, noteSeated } from "../shuffle/evidence";
import { tables } from "./calls";

/**
 * Whether to take the seat without being asked: before the deal, or on coming back to find that a
 * bot holds it. A player who chose to leave takes it back themselves.
 */
export function shouldSit(update: Update, log: readonly Event[], rejoined: boolean): boolean {
  const { table, seat, result } = update;
  const occupant = seat === undefined ? undefined : table?.occupants[seat];
  if (!occupant || result) return false;
  if (!occupant.away) return !occupant.seated && table?.status === TableStatus.WAITING;
  const cause = log.findLast((each) => each.seat === seat && ["left", "away"].includes(each.kind));
  return rejoined && (cause ? cause.kind === "away" : !occupant.left);
}

/** Takes the seat, or takes it back. Before the deal, that adds this browser's randomness. */
export async function sit({ table, seat }: Update): Promise<void> {
  if (!table || seat === undefined) return;
  const isFirst = table.status === TableStatus.WAITING && !table.occupants[seat]?.seated;
  const randomness = isFirst ? chooseRandomness(table.id) : "";
  const request = { tableId: table.id, commitment: table.commitment, randomness };
  const { update } = await tables.takeSeat(request);
  if (isFirst && update?.table?.occupants[seat]?.seated) noteSeated(table.id);
}
