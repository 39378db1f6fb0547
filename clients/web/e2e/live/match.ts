import { SubmitMoveRequestSchema } from "@api/play_pb";
import { fromBinary } from "@bufbuild/protobuf";
import type { Page } from "@playwright/test";
import { expect, type Platform } from "../support";
import { playToTheEnd } from "../table/play";
import { Friend, type Settings } from "./friend";

/** Each player checks and discards twice, and then the match is over. */
export const SHORT: Settings = { game: "end320", players: 2, options: { deals: "1", rounds: "2" } };

export const button = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true });
export const mainButton = (page: Page) => page.locator("[data-main][aria-disabled=false]");
export const hand = (page: Page) => page.getByRole("group", { name: "Your hand" });
export const standings = (page: Page) => page.getByRole("region", { name: "Final standings" });
export const reconnecting = (page: Page) => page.getByText("Connection lost. Reconnecting…");

/** A match between the page's player and a friend, with bots in any other seats. */
export class Match {
  /** The verb of each move that a browser has tried to send, by request id. */
  readonly sent = new Map<string, string>();

  private constructor(
    readonly page: Page,
    readonly friend: Friend,
  ) {
    this.noteMovesOf(page);
  }

  /** The page opens the friend's invite, at `origin`, and is dealt its cards. */
  static async start(page: Page, platform: Platform, settings = SHORT, origin = platform.url) {
    const friend = await Friend.arrive(platform);
    const match = new Match(page, friend);
    await page.goto(`${origin}/join/${await friend.host(settings)}`);
    await button(page, "Take a seat").click();
    await page.waitForURL(`**/table/${friend.tableId}`);
    await friend.sit();
    await button(page, "Start playing").click();
    await expect(hand(page).getByRole("button").first()).toBeVisible();
    return match;
  }

  noteMovesOf(page: Page) {
    page.context().on("request", (request) => {
      const body = request.url().endsWith("/SubmitMove") && request.postDataBuffer();
      if (!body) return;
      const { requestId, move } = fromBinary(SubmitMoveRequestSchema, body);
      this.sent.set(requestId, move?.verb ?? "");
    });
  }

  /** Does something that sends one move, and waits until the table has it. */
  async expectMove(send: () => Promise<unknown>) {
    const { sequence } = await this.friend.view();
    await send();
    await expect.poll(async () => (await this.friend.view()).sequence).toBe(sequence + 1);
  }

  /** Has the gold button ready to check or discard. A hint might end a `SHORT` match early. */
  async prepareMove(page = this.page) {
    const verb = (await this.friend.view()).view?.phase === "betting" ? "check" : "discard";
    const send = page.locator(`[data-verb=${verb}]`);
    await send.waitFor();
    if (verb === "discard") await hand(page).getByRole("button").last().tap();
    await mainButton(page).and(send).waitFor();
  }

  async move(page = this.page) {
    await this.prepareMove(page);
    await this.expectMove(() => mainButton(page).click());
  }

  async toMyTurn() {
    await this.friend.moveWhileAsked();
    await expect(button(this.page, "Hint")).toBeEnabled();
  }

  async toFriendsTurn() {
    while (!(await this.friend.view()).prompt) await this.move();
    await expect(this.page).not.toHaveTitle(/Your turn/);
  }

  /** Plays the rest. The record must then hold each move that was sent, once, and no other. */
  async finish(page = this.page) {
    await Promise.all([this.friend.playToTheEnd(), playToTheEnd(page)]);
    const { record } = await this.friend.tables.getRecord({ tableId: this.friend.tableId });
    const friendsSeat = (await this.friend.view()).seat;
    const seat = record?.occupants.findIndex((each, n) => each.playerId && n !== friendsSeat);
    const moves = record?.moves.map((move) => move.split(" ")) ?? [];
    const verbs = moves.filter(([by]) => Number(by) === seat).map(([, verb]) => verb);
    expect(verbs).toEqual([...this.sent.values()]);
    expect(record?.marks).toEqual([]);
    await expect(button(this.page, "Shuffle verified")).toBeVisible();
  }
}
