import { expect, type Page } from "@playwright/test";
import { expectAccessible } from "../support";
import { layoutFaults } from "./faults";
import { type Position, test } from "./offline";

test.use({ reducedMotion: "reduce" });

const SCREENS = {
  "a phone on its side": { width: 640, height: 360 },
  "a tablet": { width: 768, height: 1024 },
  "a desktop": { width: 1366, height: 768 },
  "a small phone": { width: 360, height: 640 },
};

async function showHint(page: Page) {
  await page.locator(".tool").last().click();
  await expect(page.locator("[data-hinted][aria-disabled=false]")).toBeVisible();
}

const CASES: Record<string, [Position, ((page: Page) => Promise<void>)?]> = {
  "Big Two for eight": [{ game: "big-two", seats: 8, skip: [{ until: "play" }] }, showHint],
  "a five-card play between two seats": [
    { game: "big-two", seats: 4, skip: [{ until: "pass" }, { until: "play" }] },
    showHint,
  ],
  "EnD320's betting, with a million chips": [
    { game: "end320", seats: 4, options: { chips: "1000000" }, skip: [{ until: "raise" }] },
  ],
  "EnD320's amount": [
    { game: "end320", seats: 3, language: "zh-Hant", skip: [{ until: "raise" }] },
    (page) => page.locator("[data-verb=raise]").click(),
  ],
  "Khanhoo for four, with bumped melds": [
    { game: "khanhoo", seats: 4, skip: [{ until: "melds 5" }] },
    showHint,
  ],
  "Ramchi's five groups": [{ game: "ramchi", seats: 3, skip: [{ until: "arrange" }] }, showHint],
  "Woodward for eight, with 21 melds": [
    {
      game: "woodward",
      seats: 8,
      seed: "b",
      skip: [
        { until: "melds 21", avoid: "add" },
        { until: "add", avoid: "add" },
      ],
    },
    showHint,
  ],
  "Woodward for eight, laying down from 32 cards": [
    {
      game: "woodward",
      seats: 8,
      seed: "c",
      options: { buy_before_laying_down: "true" },
      skip: [{ until: "hand 32", prefer: "buy", avoid: "add" }, { until: "lay" }],
    },
    showHint,
  ],
};

for (const [name, [position, prepare]] of Object.entries(CASES)) {
  test(`${name} fits every screen`, async ({ page, open }) => {
    await open(position);
    await expect(page.locator("[data-main]")).toBeVisible();
    await prepare?.(page);
    for (const [screen, size] of Object.entries(SCREENS)) {
      await page.setViewportSize(size);
      await expect
        .configure({ soft: true })
        .poll(() => page.evaluate(layoutFaults), { message: screen })
        .toEqual([]);
    }
    await expectAccessible(page);
  });
}

test("the layout check finds a covered card", async ({ page, open }) => {
  await open({ game: "big-two", seats: 4 });
  await page
    .locator(".hand-card")
    .nth(1)
    .evaluate((card) => {
      card.style.translate = "-40px";
    });
  expect(String(await page.evaluate(layoutFaults))).toMatch(/index covered.*hard to tap/);
});

test("every sheet is accessible, in the dark on a desktop", async ({ page, open }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize(SCREENS["a desktop"]);
  await open({
    game: "ramchi",
    seats: 3,
    options: { deals: "1" },
    isNew: true,
    skip: [{ until: "arrange" }],
  });
  const press = async (name: string | RegExp) => {
    await page.getByRole("button", { name }).click();
    await expectAccessible(page);
  };
  await expect(page.getByRole("dialog", { name: "Ramchi" })).toBeVisible();
  await expectAccessible(page);
  await press("Start playing");
  for (const name of ["How to play", "Menu", /小明/]) {
    await press(name);
    await page.keyboard.press("Escape");
  }
  await showHint(page);
  await page.getByRole("button", { name: /^Arrange/ }).click();
  await expect(page.getByRole("dialog", { name: "Scores" })).toBeVisible();
  await expectAccessible(page);
  await press("Continue");
  await expect(page.getByRole("region", { name: "Final standings" })).toBeVisible();
});
