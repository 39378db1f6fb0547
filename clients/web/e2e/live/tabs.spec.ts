import type { Page } from "@playwright/test";
import { expect } from "../support";
import { hide, show } from "./hiding";
import { button, hand, Match, mainButton, SHORT, standings } from "./match";
import { test } from "./network";

test.use({ reducedMotion: "reduce" });

const cardsOf = (page: Page) => hand(page).ariaSnapshot();

test("two devices agree, and only one answers a prompt", async ({ page, platform, newPlayer }) => {
  const match = await Match.start(page, platform);
  const tablet = await newPlayer({ storageState: await page.context().storageState() });
  await tablet.goto(page.url());
  await match.toMyTurn();

  // The tablet's move is held up until the phone has answered and been asked again.
  await match.prepareMove(tablet);
  const held = new Promise<() => Promise<void>>((resolve) =>
    tablet.route("**/SubmitMove", (route) => resolve(() => route.continue()), { times: 1 }),
  );
  await mainButton(tablet).click();
  const release = await held;
  await match.move();
  await match.toMyTurn();
  const { sequence } = await match.friend.view();
  const [late] = await Promise.all([tablet.waitForResponse("**/SubmitMove"), release()]);
  expect(await late.headerValue("trailer-cardhall-reason")).toBe("STALE_PROMPT");
  expect((await match.friend.view()).sequence).toBe(sequence);

  match.noteMovesOf(tablet);
  await match.move(tablet);
  await match.toMyTurn();
  await expect(async () => expect(await cardsOf(tablet)).toBe(await cardsOf(page))).toPass();
  await match.finish();
  await expect(tablet).toHaveTitle(/^Match over/);
});

test("ten windows at once neither stall nor disagree", async ({ page, platform, network }) => {
  const match = await Match.start(page, platform, SHORT, network.url);
  await match.toFriendsTurn();
  const pages = [page];
  while (pages.length < 10) {
    const tab = await page.context().newPage();
    await tab.goto(page.url());
    await expect(hand(tab)).toBeVisible();
    pages.push(tab);
  }
  await expect.poll(() => network.openStreams).toBe(3);

  await match.friend.moveWhileAsked();
  for (const tab of pages) await expect(tab).toHaveTitle(/Your turn/);
  await match.move(pages[4]);
  await Promise.all(pages.slice(2).map((tab) => tab.close()));
  await match.finish();
  await expect(pages[1] as Page).toHaveTitle(/^Match over/);
  await expect(standings(page)).toBeVisible();
});

test("a hidden tab has no stream, yet tells of your turn", async ({ page, platform, network }) => {
  const match = await Match.start(page, platform, SHORT, network.url);
  await match.toFriendsTurn();
  await Promise.all([page.waitForResponse("**/GetView"), hide(page)]);
  await expect.poll(() => network.openStreams).toBe(0);
  await expect(page).toHaveTitle("EnD320 · Cardhall");

  await match.friend.moveWhileAsked();
  await expect(page).toHaveTitle("● Your turn · EnD320 · Cardhall");
  await expect.poll(() => network.openStreams).toBe(0);
  await show(page);
  await expect.poll(() => network.openStreams).toBe(1);
});

test("on a secure address, a notification tells of it too", async ({ page, platform }) => {
  await page.context().grantPermissions(["notifications"]);
  const match = await Match.start(page, platform, SHORT, platform.secureUrl);
  const notifications = () =>
    page.evaluate(async () => {
      const shown = await (await navigator.serviceWorker.ready).getNotifications();
      return shown.map(({ title }) => title);
    });
  await match.toMyTurn();
  await button(page, "Menu").click();
  await expect(page.getByRole("switch", { name: "Notify me of my turn" })).toBeChecked();
  await button(page, "Close").click();
  await match.toFriendsTurn();
  expect(await notifications()).toEqual([]);

  await hide(page);
  await match.friend.moveWhileAsked();
  await expect.poll(notifications).toEqual(["Your turn · EnD320"]);
  await show(page);
  await expect.poll(notifications).toEqual([]);
});

test("the screen is kept awake, on plain http too", async ({ page, platform, browser }) => {
  await browser.startTracing(page, { categories: ["toplevel", "mojom"] });
  const match = await Match.start(page, platform);
  await expect(page.locator("video")).toHaveJSProperty("paused", false);
  await match.finish();
  await expect(page.locator("video")).toHaveCount(0);
  expect((await browser.stopTracing()).includes("blink.mojom.WakeLockService")).toBe(true);
});
