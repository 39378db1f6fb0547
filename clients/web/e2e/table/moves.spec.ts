import { expect, type Locator, type Page } from "@playwright/test";
import { test } from "./offline";

test.use({ reducedMotion: "reduce" });

/** A card's corner is the part that always shows. */
const CORNER = { x: 12, y: 20 };

const hand = (page: Page) => page.getByRole("group", { name: "Your hand" }).getByRole("button");
const card = (page: Page, name: string) =>
  hand(page)
    .and(page.getByLabel(name, { exact: true }))
    .first();
const button = (page: Page, name: string | RegExp) =>
  page.getByRole("group", { name: "Your move" }).getByRole("button", { name });
const order = (page: Page) =>
  hand(page).evaluateAll((cards) => cards.map((each) => each.ariaLabel));
const drag = (from: Locator, to: Locator) =>
  from.dragTo(to, { sourcePosition: CORNER, targetPosition: CORNER });

async function tap(page: Page, ...names: string[]) {
  for (const name of names) await card(page, name).tap({ position: CORNER });
}

const AGAINST_A_FLUSH = { game: "big-two", seats: 4, skip: [{ until: "pass" }, { until: "play" }] };
const HEARTS = ["6", "9", "10", "Queen", "2"].map((rank) => `${rank} of hearts`);

test("the button says what a play lacks, then names it and sends it", async ({ page, open }) => {
  const table = await open(AGAINST_A_FLUSH);
  await tap(page, ...HEARTS.slice(0, 3));
  await expect(button(page, /^Play.*2 more/)).toBeDisabled();
  await tap(page, ...HEARTS.slice(3));
  await button(page, /^Play.*flush/).tap();
  await expect(hand(page)).toHaveCount(8);
  expect(table.sent[0]).toBe("play");
});

test("a play can be made by keyboard alone", async ({ page, open }) => {
  await open(AGAINST_A_FLUSH);
  await expect(hand(page).first()).toBeFocused();
  for (const name of await order(page)) {
    await expect(card(page, name ?? "")).toBeFocused();
    if (HEARTS.includes(name ?? "")) await page.keyboard.press("Space");
    await page.keyboard.press("ArrowRight");
  }
  await expect(button(page, /^Play.*flush/)).toBeEnabled();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(hand(page)).toHaveCount(8);
});

test("the hand is ordered by dragging, by taps, by keys, and sorted again", async ({
  page,
  open,
}) => {
  await open(AGAINST_A_FLUSH);
  await expect(hand(page)).toHaveCount(13);
  const sorted = await order(page);
  const [a, b, c, ...rest] = sorted;

  await drag(hand(page).nth(0), hand(page).nth(2));
  await expect.poll(() => order(page)).toEqual([b, c, a, ...rest]);
  await expect(page.locator(".hand [aria-pressed=true]")).toHaveCount(0);

  await page.getByRole("button", { name: "Menu" }).tap();
  await page.getByRole("button", { name: "Order my hand myself" }).tap();
  await tap(page, c ?? "", b ?? "");
  await button(page, "Done").tap();
  await expect.poll(() => order(page)).toEqual([c, b, a, ...rest]);

  await hand(page).nth(1).focus();
  await page.keyboard.press("Shift+ArrowRight");
  await expect.poll(() => order(page)).toEqual([c, a, b, ...rest]);
  await expect(card(page, b ?? "")).toBeFocused();

  await page.getByRole("button", { name: /^Sort the hand/ }).tap();
  await expect.poll(() => order(page)).toEqual(sorted);
});

test("groups fill by taps, are named, and swap cards by dragging", async ({ page, open }) => {
  const table = await open({ game: "ramchi", seats: 3, skip: [{ until: "arrange" }] });
  const group = (number: number) => page.getByRole("group", { name: `Round ${number}` });
  await tap(
    page,
    "4 of clubs",
    "5 of clubs",
    "9 of hearts",
    "7 of spades",
    "8 of spades",
    "6 of clubs",
  );
  await expect(group(1)).toContainText("No combination");
  await expect(group(2)).toContainText("Straight, eight high");

  await drag(
    group(2).getByRole("button", { name: "6 of clubs" }),
    group(1).getByRole("button", { name: "9 of hearts" }),
  );
  await expect(group(1)).toContainText("Straight flush, six high");
  await expect(group(2)).toContainText("Straight, nine high");
  await button(page, /^Arrange/).tap();
  await expect(page.getByRole("dialog", { name: "Scores" })).toBeVisible();
  expect(table.sent[0]).toBe("arrange");
});

test("a card dragged to a meld is added once the button is tapped", async ({ page, open }) => {
  const table = await open({ game: "woodward", seats: 4, skip: [{ until: "add" }] });
  const { move } = (await table.ask({ call: "hint" })).result as {
    move: { target: number; groups: { cards: string[] }[] };
  };
  const meld = page.getByRole("button", { name: `Meld ${move.target}:` });
  await drag(page.locator(`.hand [data-key="${move.groups[0]?.cards[0]}.0"]`), meld);
  await expect(meld).toHaveAttribute("aria-pressed", "true");
  expect(table.sent).toEqual([]);
  await button(page, new RegExp(`^Add.*meld ${move.target}`)).tap();
  await expect.poll(() => table.sent[0]).toBe("add");
});

test("a bet of every chip asks first", async ({ page, open }) => {
  const table = await open({ game: "end320", seats: 3, skip: [{ until: "raise" }] });
  await button(page, /^Bet/).tap();
  await button(page, "More").tap();
  await expect(button(page, /^Bet 10.*keeping 185/)).toBeEnabled();
  await page.getByRole("spinbutton", { name: "Amount" }).fill("195");
  await button(page, /^Bet 195.*all/).tap();
  await page.getByRole("button", { name: "Cancel" }).tap();
  expect(table.sent).toEqual([]);
  await button(page, /^Bet 195/).tap();
  await page.getByRole("button", { name: "Confirm" }).tap();
  await expect.poll(() => table.sent[0]).toBe("raise");
});

test("a tap meant for one prompt doesn't answer the next", async ({ page, open }) => {
  await page.clock.install();
  const table = await open({ game: "end320", seats: 3, skip: [{ until: "check" }] });
  await expect(button(page, "Check")).toBeEnabled();
  await page.clock.pauseAt(Date.now() + 3_600_000);

  const next = (await table.ask({ call: "present" })).result as { prompt: object };
  await table.push([{ ...next, reset: false, events: [], prompt: { ...next.prompt, id: "next" } }]);
  await expect(button(page, "Check")).toBeDisabled();
  await button(page, "Check").dispatchEvent("click");
  await expect(button(page, "Check")).toBeVisible();
  expect(table.sent).toEqual([]);

  await page.clock.resume();
  await button(page, "Check").tap();
  await expect.poll(() => table.sent).toEqual(["check"]);
});

test("chat is shown as text, and a muted player's is hidden", async ({ page, open }) => {
  const table = await open(AGAINST_A_FLUSH);
  await expect(hand(page)).toHaveCount(13);
  const present = (await table.ask({ call: "present" })).result as object;
  await table.push([
    { ...present, reset: false, events: [{ kind: "chat", seat: 3, text: "<b>AS</b> if" }] },
  ]);
  await page.getByRole("button", { name: "Log and chat, 1 unread" }).tap();
  await expect(page.getByRole("log")).toContainText("Dee: <b>AS</b> if");

  await page.getByRole("button", { name: "Mute a player" }).tap();
  await page.getByRole("button", { name: "Mute Dee" }).tap();
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Log and chat" }).tap();
  await expect(page.getByRole("log")).toContainText("Dee passes");
  await expect(page.getByRole("log")).not.toContainText("</b> if");
});

test("a hint goes round its best few moves, and speaks only of the one that is ready", async ({
  page,
  open,
}) => {
  const table = await open({ game: "end320", seats: 3, skip: [{ until: "raise" }] });
  const remarks = page.locator(".caption-hint");
  const next = page.getByRole("button", { name: "Next" });
  await page.getByRole("button", { name: "Hint" }).tap();
  await expect(remarks).toContainText(/1\/3 · About \d+% to win the match.*best hand/);
  for (const number of [2, 3, 1, 2]) {
    await next.tap();
    await expect(remarks).toContainText(`${number}/3`);
  }
  await page.getByRole("spinbutton").fill("77");
  await expect(remarks).toBeEmpty();
  expect(table.sent).toEqual([]);
});

test("a showdown is played out card by card, and can be skipped", async ({ page, open }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.clock.install();
  await open({ game: "ramchi", seats: 3, skip: [{ until: "arrange" }] });
  await page.getByRole("button", { name: "Hint" }).tap();
  await expect(button(page, /^Arrange/)).toBeEnabled();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await page.locator(".flights").evaluate((layer: HTMLElement) => {
    new MutationObserver(() => layer.toggleAttribute("data-flown", true)).observe(layer, {
      childList: true,
    });
  });
  await button(page, /^Arrange/).dispatchEvent("click");

  const cardsAMomentLater = () => page.clock.runFor(300).then(() => hand(page).count());
  await expect.poll(cardsAMomentLater, { intervals: [0] }).toBe(14);
  await expect(page.locator(".flights")).toHaveAttribute("data-flown");
  await button(page, "Skip").dispatchEvent("click");
  await page.clock.resume();
  await expect(page.getByRole("dialog", { name: "Scores" })).toContainText("Deal 1 is over");
  await page.getByRole("button", { name: "Continue" }).tap();
  await expect(hand(page)).toHaveCount(17);
});
