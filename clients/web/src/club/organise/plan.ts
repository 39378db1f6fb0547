/** What an organiser chooses, as a form holds it. */

import type { Game } from "@api/games_pb";
import { Seating, type TournamentSettings } from "@api/tournaments_pb";
import { type Setup, savedSetup, settingsOf, setupOf } from "../../pages/setup/setups";

/** A number is text until it is sent, since a field may be empty on the way to one. */
export interface Plan {
  name: string;
  game: Game;
  setup: Setup;
  rounds: string;
  seating: Seating;
  finalTable: boolean;
  manualRounds: boolean;
  breakSeconds: number;
  season: string;
}

export function newPlan(game: Game, season: string): Plan {
  return {
    name: "",
    game,
    setup: savedSetup("club", game),
    rounds: "3",
    seating: Seating.MIXED,
    finalTable: false,
    manualRounds: false,
    breakSeconds: 30,
    season,
  };
}

export function planOf(game: Game, settings: TournamentSettings): Plan {
  const { name, table, rounds, seating, finalTable, manualRounds, breakSeconds, season } = settings;
  const setup = table ? setupOf(game, table) : savedSetup("club", game);
  const kept = { name, seating, finalTable, manualRounds, breakSeconds, season };
  return { ...kept, game, setup, rounds: String(rounds) };
}

export function settingsFrom({ game, setup, rounds, ...rest }: Plan) {
  return { ...rest, rounds: Number(rounds), table: settingsOf(game, setup) };
}

/** Only what differs is sent, so that another organiser's changes meanwhile are kept. */
export function changesFrom(before: Plan, after: Plan): Partial<ReturnType<typeof settingsFrom>> {
  const old: Record<string, unknown> = settingsFrom(before);
  const changed = Object.entries(settingsFrom(after)).filter(
    ([field, value]) => JSON.stringify(value) !== JSON.stringify(old[field]),
  );
  return Object.fromEntries(changed);
}
