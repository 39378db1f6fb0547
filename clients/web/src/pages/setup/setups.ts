/** What a player chooses for a table. Whatever is unset is left to the server. */

import type { Game } from "@api/games_pb";
import { MatchService } from "@api/matches_pb";
import type { TableSettings } from "@api/table_pb";
import { client } from "../../api";
import { listBotLevels } from "../../api/games";
import { changedOptions } from "../../api/options";
import { stored } from "../../storage";
import { lastGame } from "../useGame";

export interface Setup {
  players: number;
  /** Only those that differ from their defaults, or from the chosen style's. */
  options: Record<string, string>;
  turnSeconds?: number;
  botPauseMs?: number;
  listed?: boolean;
  noHints?: boolean;
  watchByCode?: boolean;
  botLevel?: string;
}

type Company = "bots" | "friends" | "club";

const saved = stored<Record<string, Setup | undefined>>("setups", {});

/** An option whose default depends on the table may not suit a new size, so it is unset. */
export function withPlayers(game: Game, setup: Setup, players: number): Setup {
  const options = { ...setup.options };
  for (const option of game.options) if (!option.defaultValue) delete options[option.name];
  return { ...setup, players, options };
}

/** What was last chosen in this browser, as far as the game still allows it. */
export function savedSetup(company: Company, game: Game): Setup {
  const setup = saved.peek()[`${company} ${game.id}`];
  if (!setup || setup.players < game.minPlayers || setup.players > game.maxPlayers) {
    return { players: game.defaultPlayers, options: {} };
  }
  return { ...setup, options: changedOptions(game, setup.options) };
}

export function saveSetup(company: Company, game: Game, setup: Setup) {
  saved.value = { ...saved.peek(), [`${company} ${game.id}`]: setup };
  lastGame.value = game.id;
}

export function setupOf(game: Game, settings: TableSettings): Setup {
  const { players, turnSeconds, botPauseMs, listed, noHints, watchByCode, options } = settings;
  return {
    players,
    turnSeconds,
    botPauseMs,
    listed,
    noHints,
    watchByCode,
    options: changedOptions(game, options),
  };
}

export function settingsOf(game: Game, { botLevel, options, ...rest }: Setup) {
  return { ...rest, game: game.id, options: changedOptions(game, options) };
}

export async function playBots(game: Game, setup: Setup) {
  // A saved level may be one that the server no longer has.
  const levels = setup.botLevel ? (await listBotLevels(game.id)).levels : [];
  const botLevel = levels.find((level) => level.name === setup.botLevel)?.name;
  const request = { settings: settingsOf(game, setup), botLevel };
  const { reservation } = await client(MatchService).playBots(request);
  saveSetup("bots", game, setup);
  return reservation;
}
