// One round of `make bench ARGS=browser`. Each test adds a line of figures to the file $FIGURES.

import { appendFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { Friend, fresh, type Settings } from "../live/friend";
import { button, hand, Match, mainButton } from "../live/match";
import { expect, test } from "../support";

/** What Lighthouse applies through DevTools to stand for 150 ms and 1.6 Mbit/s. */
const SLOW_PHONE = {
  offline: false,
  latency: 562.5,
  downloadThroughput: (1474.56 * 1024) / 8,
  uploadThroughput: (675 * 1024) / 8,
};
const SLOW_CPU = { rate: 4 };
const BIG_TWO = { game: "big-two", players: 4 };
const MOST_TAPS = 6;
const TURNS = 4;
const CARDS_A_TURN = 5;

function report(figures: Record<string, number | number[]>) {
  appendFileSync(process.env.FIGURES ?? "/dev/stdout", `${JSON.stringify(figures)}\n`);
}

const devTools = (page: Page) => page.context().newCDPSession(page);

/** Counts every byte that comes over the wire, with headers, calls and unfinished streams. */
async function countKilobytes(page: Page): Promise<() => number> {
  const session = await devTools(page);
  const bytes = new Map<string, number>();
  session.on("Network.dataReceived", ({ requestId, encodedDataLength }) => {
    bytes.set(requestId, (bytes.get(requestId) ?? 0) + encodedDataLength);
  });
  session.on("Network.loadingFinished", ({ requestId, encodedDataLength }) => {
    bytes.set(requestId, encodedDataLength);
  });
  await session.send("Network.enable");
  return () => [...bytes.values()].reduce((sum, each) => sum + each, 0) / 1000;
}

async function awaitCards(page: Page) {
  await button(page, "Start playing").click();
  await expect(hand(page).getByRole("button").first()).toBeVisible();
}

test("bytes from the front page to a table", async ({ page }) => {
  const kilobytes = await countKilobytes(page);
  await page.goto("/");
  await page.getByRole("link", { name: /^Big Two/ }).click();
  await page.locator("form .button-main").click();
  await awaitCards(page);
  report({ kb_from_front_page: kilobytes() });
});

test("bytes and taps from an invite to a table", async ({ page, platform }) => {
  const friend = await Friend.arrive(platform);
  const kilobytes = await countKilobytes(page);
  const code = await friend.host(BIG_TWO, { startWhenFull: false });
  await page.goto(`/join/${code}`);

  // The player taps whatever gold button is shown, until only the host's start is lacking.
  const next = page.locator(".button-main:not([aria-busy])");
  const waiting = page.getByText("Waiting for the host to start.");
  let taps = 0;
  for (; taps < MOST_TAPS; taps++) {
    await expect(next.or(waiting).first()).toBeVisible();
    if (await waiting.isVisible()) break;
    const tapped = await next.elementHandle();
    await tapped?.tap();
    await tapped?.waitForElementState("hidden");
  }
  await friend.lobbies.startLobby({ ...fresh(), code });
  const isSeated = async () => {
    const { table, seat } = await friend.view();
    return table?.occupants.every((each, n) => each.seated || n === seat);
  };
  await expect.poll(isSeated).toBe(true);
  await friend.sit();
  await awaitCards(page);
  report({ taps_from_invite: taps, kb_from_invite: kilobytes() });
});

/** The time from the start of navigation until a frame has been drawn with `selector` in it. */
async function msUntilUsable(page: Page, address: string, selector: string): Promise<number> {
  const session = await devTools(page);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", SLOW_PHONE);
  await session.send("Emulation.setCPUThrottlingRate", SLOW_CPU);
  await page.addInitScript((selector) => {
    const look = () => {
      if (document.querySelector(selector)) setTimeout(() => performance.mark("usable"));
      else requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
  }, selector);
  await page.goto(address, { waitUntil: "commit" });
  const usable = () => performance.getEntriesByName("usable")[0]?.startTime;
  return Number(await (await page.waitForFunction(usable, null, { polling: 500 })).jsonValue());
}

test("the front page on a slow phone", async ({ page }) => {
  report({ front_page_ms: await msUntilUsable(page, "/", "a[href='/play/big-two']") });
});

test("an invite on a slow phone", async ({ page, platform }) => {
  const code = await (await Friend.arrive(platform)).host(BIG_TWO);
  report({ invite_ms: await msUntilUsable(page, `/join/${code}`, "form .button-main") });
});

declare const scheduler: { postTask(task: () => unknown, options: { priority: string }): void };

/** Times each tap on a card or the gold button, until the frame with its first change is drawn. */
function timeTaps() {
  const onClick = (tap: Event) => {
    if (!(tap.target as Element).closest("[aria-pressed], [data-main]")) return;
    const changes = new MutationObserver(() => {
      changes.disconnect();
      const drawn = () => performance.measure("tap", { start: tap.timeStamp });
      // A timer would also wait for any updates that came meanwhile, and for their frames.
      requestAnimationFrame(() => scheduler.postTask(drawn, { priority: "user-blocking" }));
    });
    changes.observe(document.body, { subtree: true, childList: true, attributes: true });
  };
  addEventListener("click", onClick, { capture: true });
}

const CROWDED: Settings[] = [
  { game: "big-two", players: 8, options: { deals: "10" } },
  { game: "woodward", players: 8 },
];

for (const settings of CROWDED) {
  test(`taps at a table of eight in ${settings.game}`, async ({ page, platform }) => {
    const { friend } = await Match.start(page, platform, settings);
    await page.addLocatorHandler(button(page, "Continue"), (next) => next.tap());
    void friend.playToTheEnd().catch(() => {}); // it ends with the platform
    await (await devTools(page)).send("Emulation.setCPUThrottlingRate", SLOW_CPU);
    await page.evaluate(timeTaps);

    for (let turn = 0; turn < TURNS; turn++) {
      const yourTurn = page.locator(".dock.open:not([data-forced], :has([data-forced]))");
      await expect(yourTurn).toBeVisible({ timeout: 120_000 });
      const cards = (await hand(page).getByRole("button").all()).slice(0, CARDS_A_TURN);
      // A card's corner is the part that no other covers.
      for (const card of [...cards, ...cards]) await card.tap({ position: { x: 8, y: 24 } });
      await button(page, "Hint").tap();
      await page.locator("[data-hinted]").waitFor();
      await Promise.all([page.waitForResponse("**/SubmitMove"), mainButton(page).tap()]);
    }
    const times = () => performance.getEntriesByName("tap").map(({ duration }) => duration);
    report({ tap_ms: await page.evaluate(times) });
    await page.close();
  });
}
