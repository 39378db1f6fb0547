/** Takes an entrant to their table when a round starts. */

import { EntrantStatus, TournamentStatus, type TournamentView } from "@api/tournaments_pb";
import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso";
import { enteredTournament } from "../app/entered";
import { stored } from "../storage";

/** A tab goes to each table once, so that its player can come back to look at the standings. */
export const visitedTables = new Set<string>();

/** Once the player has been shown a table, a reload or another tab needn't go there. */
const shownTable = stored("tournament-table", "");

export function isOver({ tournament }: TournamentView): boolean {
  return [TournamentStatus.FINISHED, TournamentStatus.CANCELLED].includes(tournament?.status ?? 0);
}

export function isEntered(view: TournamentView): boolean {
  return view.entry?.standing?.status === EntrantStatus.ACTIVE && !isOver(view);
}

/** Also notes whether the player is in this tournament, for the pages that don't follow it. */
export function useGoToTable(view: TournamentView | undefined) {
  const { route, path } = useLocation();
  const code = view?.tournament?.code;
  const entered = view && isEntered(view);
  const tableId = view?.entry?.reservation?.tableId;

  useEffect(() => {
    if (!code) return;
    if (entered) enteredTournament.value = code;
    else if (enteredTournament.peek() === code) enteredTournament.value = "";
  }, [code, entered]);

  useEffect(() => {
    if (!tableId || visitedTables.has(tableId) || shownTable.peek() === tableId) return;
    visitedTables.add(tableId);
    if (!document.hidden) shownTable.value = tableId;
    if (path !== `/table/${tableId}`) route(`/table/${tableId}`);
  }, [tableId]);
}
