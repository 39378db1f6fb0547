import type { Page } from "@playwright/test";
import { call, expect, test } from "../support";
import { playToTheEnd } from "../table/play";
import { fresh } from "./friend";
import { button, hand, Match, mainButton, SHORT, standings } from "./match";

test.use({ reducedMotion: "reduce" });

async function chooseFromMenu(page: Page, item: string | RegExp) {
  await button(page, "Menu").click();
  await button(page, item).click();
}

test("a host pauses, lets a late-comer in and hands over", async ({
  page,
  platform,
  newPlayer,
}) => {
  const { friend } = await Match.start(page, platform, { ...SHORT, players: 3 });
  const { tableId, code } = friend;
  const table = async () => (await friend.view()).table;
  const occupants = (await table())?.occupants ?? [];
  const friendsName = occupants[0]?.name;
  const seat = occupants.findLastIndex(({ playerId }) => playerId);
  await friend.tables.changeHost({ ...fresh(), tableId, seat });

  await chooseFromMenu(page, "Pause the table");
  await expect.poll(async () => (await table())?.paused).toBe(true);

  // The late-comer is watching, so their page has to change from a spectator's to a player's.
  const latecomer = await newPlayer();
  await latecomer.goto(page.url());
  await expect(latecomer.getByText("Deal 1 · Watching")).toBeVisible();
  await call(latecomer, "LobbyService/JoinLobby", { ...fresh(), code, askForSeat: true });
  await button(page, "Answer").click();
  await button(page, /^Give them the seat of/).click();
  await button(latecomer, "Start playing").click();
  await expect(hand(latecomer).getByRole("button")).toHaveCount(6);
  await button(latecomer, "Carry on").click();
  await expect.poll(async () => (await table())?.paused).toBe(false);

  await chooseFromMenu(page, /^Host.s controls$/);
  await page.getByRole("switch", { name: "Allow hints" }).click();
  await expect(button(latecomer, "Hints off")).toBeVisible();
  await button(page, `Give to a bot: ${friendsName}`).click();
  await expect(button(page, `Make host: ${friendsName}`)).toBeHidden();
  expect((await table())?.occupants[0]?.away).toBe(true);
  await button(page, /^Make host: /).click();

  await chooseFromMenu(latecomer, /^Host.s controls$/);
  await button(latecomer, "End the match").click();
  await expect(latecomer.getByRole("dialog", { name: "End the match" })).toBeVisible();
  await button(latecomer, "End the match").click();

  await expect(button(page, "Shuffle verified")).toBeVisible();
  await button(latecomer, "Can’t fully check the shuffle").click();
  await expect(latecomer.getByRole("dialog")).toContainText("This browser added no randomness");
  await expect(latecomer.getByRole("dialog")).toContainText("Your hand came from the right place");
  await page.getByRole("link", { name: "Replay" }).click();
  await expect(page.getByRole("slider", { name: "Step" })).toBeVisible();
});

test("a move is taken back, and the match still verifies and replays", async ({ page }) => {
  await page.goto("/history");
  await page.waitForFunction(() => localStorage.getItem("cardhall.logins"));
  const request = { ...fresh(), settings: { ...SHORT, botPauseMs: 0 }, botLevel: "easy" };
  const { tableId } = (await call(page, "MatchService/PlayBots", request)).reservation;
  const view = async () => (await call(page, "TableService/GetView", { tableId })).update;
  await page.goto(`/table/${tableId}`);
  await button(page, "Start playing").click();

  // Where there is no bet the player checks, and otherwise calls; the deal goes on either way.
  const stayIn = page.locator("[data-verb=check], [data-verb=call]");
  await stayIn.and(mainButton(page)).waitFor();
  const before = await view();
  await Promise.all([page.waitForResponse("**/SubmitMove"), stayIn.click()]);
  await expect.poll(async () => (await view()).prompt?.step).toBeGreaterThan(before.prompt.step);
  await chooseFromMenu(page, "Take back my last move");
  await expect(page.getByText("You take back a move.").first()).toBeAttached();
  expect((await view()).view).toEqual(before.view);

  await playToTheEnd(page);
  await expect(button(page, "Shuffle verified")).toBeVisible();
  const { record } = await call(page, "TableService/GetRecord", { tableId });
  expect(record.takeBacks).toHaveLength(1);
  await standings(page).getByRole("link", { name: "Replay" }).click();
  await page.getByRole("slider", { name: "Step" }).press("End");
  await expect(page.getByText(/the match\.|first place\./).first()).toBeAttached();
});
