import type { TournamentSettingsSchema } from "@api/tournaments_pb";
import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Page } from "@playwright/test";
import { Friend, fresh } from "../live/friend";
import { SHORT } from "../live/match";
import { expect, type Platform } from "../support";

export type Settings = MessageInitShape<typeof TournamentSettingsSchema>;

/** Short matches, and rounds that wait for the organiser. */
export const QUICK = { table: { ...SHORT, turnSeconds: 0, botPauseMs: 0 }, manualRounds: true };

export const standingsRow = (page: Page, name: string) =>
  page.getByRole("table", { name: "Standings" }).getByRole("row").filter({ hasText: name });

/** Makes a player for each name. */
export function gather<const Names extends readonly string[]>(platform: Platform, names: Names) {
  const friends = Promise.all(names.map((name) => Friend.arrive(platform, name)));
  return friends as Promise<{ [Place in keyof Names]: Friend }>;
}

export async function enter(friends: readonly Friend[], code: string) {
  for (const friend of friends) await friend.tournaments.joinTournament({ ...fresh(), code });
}

export async function organise(organiser: Friend, settings: Settings): Promise<string> {
  const { tournament } = await organiser.tournaments.createTournament({ ...fresh(), settings });
  return tournament?.code ?? "";
}

/** Waits for the friend's table in this round, and takes the seat. */
export async function sitDown(friend: Friend, code: string) {
  for await (const { view } of friend.tournaments.watchTournament({ code, brief: true })) {
    const tableId = view?.entry?.reservation?.tableId;
    if (!tableId || tableId === friend.tableId) continue;
    friend.tableId = tableId;
    return friend.sit();
  }
}

export async function playTable(friend: Friend, code: string) {
  await sitDown(friend, code);
  await friend.playToTheEnd();
}

/** Has an organiser start a round that only friends play in, and waits until it is counted. */
export async function playRound(organiser: Friend, friends: readonly Friend[], code: string) {
  await organiser.tournaments.startRound({ ...fresh(), code });
  await Promise.all(friends.map((friend) => playTable(friend, code)));
  const look = () => organiser.tournaments.getTournament({ code, brief: true });
  await expect.poll(async () => (await look()).view?.tournament?.tablesInPlay).toBe(0);
}
