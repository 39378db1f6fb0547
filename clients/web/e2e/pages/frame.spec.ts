import { call, expect, expectAccessible, test } from "../support";
import { AT_A_TABLE, button, heading, host, link, takeName } from "./steps";

const PAGES = [
  ["/", ".game-tile"],
  ["/play/big-two", ".segments label"],
  ["/host/end320", "summary"],
  ["/queue/khanhoo", "form"],
  ["/rules/woodward", ".markdown"],
  ["/join", "form"],
  ["/lobbies", ".empty, .rows"],
  ["/history", ".empty"],
  ["/leaders/ramchi", ".empty, .rows"],
  ["/account", ".rows"],
  ["/settings", ".segments"],
  ["/nowhere", ".notice"],
] as const;

for (const [locale, colorScheme, lang] of [
  ["en-GB", "light", "en"],
  ["zh-HK", "dark", "zh-Hant"],
] as const) {
  test(`every page is accessible in ${locale}, ${colorScheme}`, async ({ newPlayer }) => {
    test.slow();
    const page = await newPlayer({ locale, colorScheme });
    for (const [address, content] of PAGES) {
      await page.goto(address);
      await page.locator(content).first().waitFor({ state: "attached" });
      for (const folded of await page.locator("summary").all()) await folded.click();
      await test.step(address, () => expectAccessible(page));
    }
    await expect(page.locator("html")).toHaveAttribute("lang", lang);
  });
}

test("one tap starts a match, and the front page then says whose turn it is", async ({ page }) => {
  await page.goto("/");
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await button(page, "Play Big Two now").click();
  await expect(page).toHaveURL(AT_A_TABLE);
  const table = page.url();

  await page.goBack();
  await expect(link(page, /Big Two · Your turn/)).toContainText("With 3 bots");
  await expectAccessible(page);
  await link(page, /Your turn/).click();
  await expect(page).toHaveURL(table);
});

test("a request whose answer is lost is sent again, and takes effect once", async ({
  page,
  platform,
}) => {
  let sent = 0;
  await page.route("**/PlayBots", async (route) => {
    sent += 1;
    if (sent > 2) return route.continue();
    await route.fetch({ url: `${platform.secureUrl}/cardhall.v1.MatchService/PlayBots` });
    await route.abort();
  });
  await page.goto("/play/khanhoo");
  await page.getByRole("radio", { name: "Easy" }).check();
  await button(page, "Deal the cards").click();
  await expect(page).toHaveURL(AT_A_TABLE);

  const { matches } = await call(page, "MatchService/ListMatches", {
    filter: "MATCH_FILTER_UNFINISHED",
  });
  expect([sent, matches.length]).toEqual([3, 1]);
  expect(matches[0].table.occupants[1].botLevel).toBe("easy");
});

test("settings take effect at once, in every tab, and are kept", async ({ page, context }) => {
  const other = await context.newPage();
  await other.goto("/play/big-two");
  await expect(heading(other)).toHaveText("Big Two");

  await page.goto("/settings");
  await page.getByRole("radio", { name: "Dark" }).check();
  await page.getByRole("radio", { name: "Reduced" }).check();
  await page.getByRole("switch", { name: "Four-colour suits" }).check();
  await page.getByRole("radio", { name: "繁體中文" }).check();
  await expect(heading(page)).toHaveText("設定");
  await expect(heading(other)).toHaveText("大老二");

  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(16, 23, 20)");
  await expect(page.locator("html")).toHaveAttribute("data-suits", "four");
  await expect(page.locator("html")).toHaveAttribute("data-motion", "reduced");
});

test("a keyboard alone starts a match, and the focus follows each page", async ({ page }) => {
  const tabTo = async (name: RegExp) => {
    const focused = () =>
      page.evaluate(() => document.activeElement?.closest("a, button")?.textContent ?? "");
    for (let presses = 0; !name.test(await focused()); presses += 1) {
      expect(presses).toBeLessThan(30);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  };
  await page.goto("/");
  await link(page, /Ramchi/).waitFor();
  await tabTo(/Ramchi/);
  await expect(page).toHaveTitle("Ramchi against bots · Cardhall");
  await expect(page.getByRole("main")).toBeFocused();
  await tabTo(/Deal the cards/);
  await expect(page).toHaveURL(AT_A_TABLE);
});

test("a wrong address or game says so, and leads on", async ({ page }) => {
  await page.goto("/play/snap");
  await expect(heading(page)).toHaveText("There is no such game here");
  await page.goto("/table");
  await expect(heading(page)).toHaveText("There is no such page");
  await link(page, "Go to the front page").click();
  await expect(heading(page)).toHaveText("Pull up a chair");
});

test("a page whose files an upgrade has replaced loads the new ones", async ({ page, faults }) => {
  await page.goto("/");
  let isOutdated = true;
  page.on("request", (request) => {
    if (request.isNavigationRequest()) isOutdated = false;
  });
  await page.route("**/assets/HistoryPage-*", (route) =>
    isOutdated ? route.fulfill({ status: 404 }) : route.continue(),
  );
  await link(page, "History").click();
  await expect(heading(page)).toHaveText("Your matches");
  expect([...new Set(faults.splice(0))]).toEqual([expect.stringContaining("HistoryPage")]);
});

test("ten hidden tabs in a lobby stall nothing, and keep up", async ({ page, context }) => {
  await takeName(page, "Tabs");
  const invite = await host(page, "big-two");
  const tabs = [];
  for (let count = 0; count < 10; count += 1) {
    const tab = await context.newPage();
    // Playwright shows every tab, so each is told that it is hidden.
    await tab.addInitScript(() => Object.defineProperty(document, "hidden", { value: true }));
    await tab.goto(invite);
    await expect(tab.getByText("Waiting for 3 more players.")).toBeVisible();
    tabs.push(tab);
  }
  await button(page, "Add a bot").click();
  for (const tab of tabs) await expect(tab.getByText("Waiting for 2 more players.")).toBeVisible();
});

test("a secure address has the worker, manifest and icons for installing", async ({
  page,
  context,
  platform,
}) => {
  await page.goto(platform.secureUrl);
  await page.evaluate(() => navigator.serviceWorker.ready);
  const browser = await context.newCDPSession(page);
  const { errors, data = "" } = await browser.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  const manifest = JSON.parse(data);
  expect(manifest).toMatchObject({ name: "Cardhall", start_url: "/", display: "standalone" });
  for (const { src, type } of manifest.icons) {
    const icon = await page.request.get(platform.secureUrl + src);
    expect(icon.headers()["content-type"]).toContain(type);
  }
});

test("a lobby and an installed page come back after the server restarts", async ({
  page,
  newPlayer,
  platform,
}) => {
  await host(page, "khanhoo");
  const installed = await newPlayer();
  await installed.goto(platform.secureUrl);
  await installed.evaluate(() => navigator.serviceWorker.ready);

  await platform.kill("SIGTERM");
  try {
    await expect(page.getByText("Reconnecting…")).toBeVisible();
    await button(page, "Add a bot").click();
    await installed.reload();
    await expect(installed.getByText("The server can’t be reached.")).toBeVisible();
  } finally {
    await platform.start();
  }
  await expect(page.getByText("Waiting for 1 more player.")).toBeVisible();
  await expect(page.getByText("Reconnecting…")).toBeHidden();
  await expect(heading(installed)).toHaveText("Pull up a chair");
});
