// Makes the README's picture. Run it with `npm run picture`; it needs pngquant.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect } from "@playwright/test";
import { openTable, type Position, test } from "./offline";

const PICTURE = fileURLToPath(new URL("../../../../docs/images/browser.png", import.meta.url));
const PHONE = { width: 380, height: 760 };
const SCALE = 1.25;
const NAMES = ["calm-otter-812", "Bot 1", "sly-fox-47", "Bot 2"];

const TABLES: [Position, "light" | "dark"][] = [
  [{ game: "big-two", seats: 4, skip: [{ until: "pass" }, { until: "play" }] }, "light"],
  [{ game: "ramchi", seats: 3, skip: [{ until: "arrange" }] }, "dark"],
  [
    {
      game: "woodward",
      seats: 4,
      skip: [
        { until: "melds 6", avoid: "add" },
        { until: "add", avoid: "add" },
      ],
    },
    "light",
  ],
  [{ game: "khanhoo", seats: 3, language: "zh-Hant", skip: [{ until: "bump" }] }, "dark"],
];

test("four phones, side by side", async ({ browser, built }) => {
  const screens: string[] = [];
  for (const [position, colorScheme] of TABLES) {
    const page = await browser.newPage({
      viewport: PHONE,
      deviceScaleFactor: SCALE,
      colorScheme,
      reducedMotion: "reduce",
    });
    const table = await openTable(page, built, { ...position, names: NAMES });
    await page.locator(".tool").last().tap();
    await expect(page.locator("[data-hinted][aria-disabled=false]")).toBeVisible();
    screens.push((await page.screenshot()).toString("base64"));
    table.close();
    await page.close();
  }

  const page = await browser.newPage({
    viewport: { width: 1700, height: 800 },
    deviceScaleFactor: SCALE,
    isMobile: false,
  });
  await page.setContent(`
    <style>
      main { display: flex; gap: 24px; width: max-content; }
      img { width: ${PHONE.width}px; border: 8px solid #2b302e; border-radius: 32px; }
    </style>
    <main>${screens.map((screen) => `<img src="data:image/png;base64,${screen}">`).join("")}</main>`);
  await page.locator("main").screenshot({ path: PICTURE, omitBackground: true });
  execFileSync("pngquant", ["--force", "--nofs", "--speed=1", "--output", PICTURE, PICTURE]);
});
