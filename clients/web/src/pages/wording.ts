/** How pages put games, people and times into words. */

import type { Game } from "@api/games_pb";
import type { Occupant } from "@api/table_pb";
import { type Timestamp, timestampDate } from "@bufbuild/protobuf/wkt";
import { language, listOf } from "../i18n";
import { t } from "./messages";

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
] as const;

/** A player's name, set apart so that one written right to left can't reorder its neighbours. */
export function isolated(name: string): string {
  return `\u2068${name}\u2069`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function gameName(games: readonly Game[] | undefined, id = ""): string {
  return games?.find((game) => game.id === id)?.name ?? id;
}

export function seatRange({ minPlayers, maxPlayers }: Game): string {
  return minPlayers === maxPlayers ? t.players(minPlayers) : t.playerRange(minPlayers, maxPlayers);
}

/** "Ann, Bo and 2 bots", leaving out one seat. */
export function company(occupants: readonly Occupant[], except?: number): string {
  const others = occupants.filter((_, seat) => seat !== except);
  const names = others.filter((each) => each.playerId).map((each) => isolated(each.name));
  const bots = others.filter((each) => each.botLevel).length;
  return listOf(bots ? [...names, t.bots(bots)] : names);
}

/** In the largest unit that fits exactly: "90 seconds", "2 minutes". */
export function duration(seconds: number): string {
  const [unit, size] = UNITS.find(([, size]) => seconds % size === 0) ?? UNITS[3];
  return (seconds / size).toLocaleString(language.value, {
    style: "unit",
    unit,
    unitDisplay: "long",
  });
}

/** "5 minutes ago", or the date once it is a week old. */
export function ago(time: Timestamp | undefined, now = Date.now()): string {
  if (!time) return "";
  const date = timestampDate(time);
  const seconds = Math.max(0, (now - date.getTime()) / 1000);
  if (seconds >= 7 * 86_400)
    return date.toLocaleDateString(language.value, { dateStyle: "medium" });
  const [unit, size] = UNITS.find(([, size]) => seconds >= size) ?? UNITS[3];
  const count = unit === "second" ? 0 : -Math.floor(seconds / size);
  return new Intl.RelativeTimeFormat(language.value, { numeric: "auto" }).format(count, unit);
}
