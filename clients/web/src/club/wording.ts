/** How the club's pages put tournaments and points into words. */

import type { Game } from "@api/games_pb";
import { type Tournament, TournamentStatus } from "@api/tournaments_pb";
import { gameName } from "../pages/wording";
import { t } from "./messages";

const FRACTIONS = [..."½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"];

/** A sum of points, with two decimals so that a column lines up. */
export function points(value: number): string {
  return value.toFixed(2);
}

/** One table's points, as a fraction where there is a character for it. */
export function share(value: number): string {
  if (Number.isInteger(value)) return String(value);
  const fraction = FRACTIONS.find((each) => {
    const [above = 0, below = 1] = each.normalize("NFKD").split("⁄").map(Number);
    return Math.abs(above / below - value) < 1e-6;
  });
  return fraction ?? points(value).slice(1);
}

/** "4:05", or "1:04:05". */
export function countdown(seconds: number): string {
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const [first, ...rest] = parts[0] ? parts : parts.slice(1);
  return [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}

export function nameOf(player: { name: string } | undefined): string {
  return player?.name || t.deleted;
}

export function titleOf({ settings }: Tournament, games: readonly Game[] | undefined): string {
  return settings?.name || t.unnamed(gameName(games, settings?.table?.game));
}

export function roundName({ settings }: Tournament, round: number): string {
  const rounds = settings?.rounds ?? 0;
  return round > rounds ? t.final : t.roundOf(round, rounds);
}

/** Where a tournament stands, in a few words. */
export function stageOf(tournament: Tournament): string {
  if (tournament.status === TournamentStatus.PLAYING)
    return roundName(tournament, tournament.round);
  if (tournament.status === TournamentStatus.BETWEEN_ROUNDS) return t.after(tournament.round);
  return statusName(tournament.status);
}

export function statusName(status: TournamentStatus): string {
  if (status === TournamentStatus.OPEN) return t.open;
  if (status === TournamentStatus.FINISHED) return t.finished;
  return status === TournamentStatus.CANCELLED ? t.cancelled : t.underWay;
}

export const seasonPath = (name: string) => `/season/${encodeURIComponent(name)}`;
