import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Locator, Page } from "@playwright/test";
import { CARDHALL, call, expect, expectAccessible, test } from "../support";
import { playToTheEnd } from "../table/play";
import { Friend, fresh, type Settings } from "./friend";
import { button, hand, Match, mainButton, SHORT, standings } from "./match";

test.use({ reducedMotion: "reduce" });

const GAMES: Settings[] = [
  { game: "big-two", players: 4 },
  { game: "khanhoo", players: 3, options: { target: "1" } },
  { game: "ramchi", players: 3, options: { deals: "2" } },
  { game: "end320", players: 4, options: { deals: "2", rounds: "2" } },
  { game: "woodward", players: 2 },
];

for (const settings of GAMES) {
  test(`${settings.game} is played to its end, with no other host`, async ({ page, platform }) => {
    test.setTimeout(600_000); // Woodward Special has no short match
    const origins = new Set<string>();
    page.context().on("request", (request) => origins.add(new URL(request.url()).origin));
    const match = await Match.start(page, platform, settings);
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await match.finish();
    expect([...origins]).toEqual([platform.url]);
  });
}

test("a browser and a terminal share a table, and both verify it", async ({ page, platform }) => {
  await page.goto("/history");
  await page.waitForFunction(() => localStorage.getItem("cardhall.logins"));
  const request = { ...fresh(), settings: SHORT, startWhenFull: true };
  const { lobby } = await call(page, "LobbyService/CreateLobby", request);
  await page.goto(`/join/${lobby.code}`);

  const flags = ["--server", platform.grpcAddress, "--plain", "--autoplay"];
  const env = { ...process.env, CARDHALL_HOME: join(platform.folder, "terminal") };
  const terminal = promisify(execFile)(CARDHALL, ["join", lobby.code, ...flags], { env });
  try {
    await page.waitForURL(`/table/${lobby.tableId}`, { timeout: 60_000 });
    await playToTheEnd(page);
    const { stdout, stderr } = await terminal;
    expect(stdout + stderr).toContain("Shuffle verified");
    await expect(button(page, "Shuffle verified")).toBeVisible();
  } finally {
    terminal.child.kill();
  }
});

async function tabTo(page: Page, target: Locator) {
  await expect(target).toBeVisible();
  const isFocused = () => target.evaluate((element) => element === document.activeElement);
  for (let presses = 0; presses < 40 && !(await isFocused()); presses++) {
    await page.keyboard.press("Tab");
  }
  await expect(target).toBeFocused();
}

async function pressByKeyboard(page: Page, target: Locator) {
  await tabTo(page, target);
  await page.keyboard.press("Enter");
}

test("a match is played by keyboard alone", async ({ page, platform }) => {
  const friend = await Friend.arrive(platform);
  await page.goto(`/join/${await friend.host(SHORT)}`);
  await pressByKeyboard(page, button(page, "Take a seat"));
  await page.waitForURL("/table/*");
  await friend.sit();
  await pressByKeyboard(page, button(page, "Start playing"));
  await expect(hand(page).getByRole("button").first()).toBeVisible();

  for (let now = await friend.moveWhileAsked(); !now.result; now = await friend.moveWhileAsked()) {
    const verb = now.view?.phase === "discarding" ? /^discard/i : /^check/i;
    const send = page.getByRole("group", { name: "Your move" }).getByRole("button", { name: verb });
    await expect(send).toBeVisible();
    if (now.view?.phase === "discarding") {
      await tabTo(page, hand(page).locator("[tabindex='0']"));
      await page.keyboard.press("ArrowRight");
      await page.keyboard.press("Space");
      await expect(hand(page).getByRole("button", { pressed: true })).toHaveCount(1);
    }
    await expect(mainButton(page)).toBeVisible();
    await pressByKeyboard(page, send);
    await expect.poll(async () => (await friend.view()).sequence).toBeGreaterThan(now.sequence);
  }
  await pressByKeyboard(page, button(page, "Continue"));
  await pressByKeyboard(page, button(page, "Shuffle verified"));
  await expect(page.getByRole("dialog")).toContainText("This browser’s own randomness went into");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expectAccessible(page);
});

test("names and chat stay text", async ({ page, platform }) => {
  const [name, words] = ["<b>Eve</b>", '<img src="/x"> **hi** {0} &amp;'];
  const friend = await Friend.arrive(platform);
  await friend.players.updateMe({ ...fresh(), name });
  await page.goto(`/join/${await friend.host(SHORT)}`);
  await button(page, "Take a seat").click();
  await button(page, "Start playing").click();
  await friend.sit();
  await friend.tables.sendChat({ ...fresh(), tableId: friend.tableId, text: words });

  await button(page, /^Log and chat/).click();
  await page.getByRole("textbox", { name: "Message" }).fill("<i>hello</i>");
  await button(page, "Send").click();
  for (const text of [name, words, "<i>hello</i>"]) {
    await expect(page.getByRole("log")).toContainText(text);
  }
  const markup = page.locator("img, b:text-is('Eve'), i:text-is('hello')");
  await expect(markup).toHaveCount(0);

  await button(page, "Close").click();
  await Promise.all([friend.playToTheEnd(), playToTheEnd(page)]);
  await friend.lobbies.joinRematch({ ...fresh(), tableId: friend.tableId });
  await expect(standings(page)).toContainText(`${name} wants to play again.`, {
    useInnerText: true,
  });
  await expect(markup).toHaveCount(0);
});

test("a spectator sees no hand, and is told what can't be checked", async ({
  page,
  platform,
  newPlayer,
}) => {
  const match = await Match.start(page, platform);
  const spectator = await newPlayer();
  await spectator.goto(page.url());
  await expect(spectator.getByText("Deal 1 · Watching")).toBeVisible();
  await expect(hand(spectator)).toHaveCount(0);
  await expect(spectator.getByText("offline")).toHaveCount(1); // the friend has no stream open

  await match.finish();
  await playToTheEnd(spectator);
  await expect(spectator.getByRole("link", { name: "Play again" })).toHaveCount(0);
  await button(spectator, "Can’t fully check the shuffle").click();
  await expect(spectator.getByRole("dialog")).toContainText("You only watched");
});

test("a rematch is offered, and leads to a new table", async ({ page, platform }) => {
  const match = await Match.start(page, platform);
  await match.finish();
  await expect(page.getByRole("link", { name: "Play again" })).toBeVisible();
  const { friend } = match;
  const { lobby } = await friend.lobbies.joinRematch({ ...fresh(), tableId: friend.tableId });
  await page.getByRole("link", { name: "Join the rematch" }).click();
  await page.waitForURL(`/table/${lobby?.tableId}`);
  friend.tableId = lobby?.tableId ?? "";
  await friend.sit();
  match.sent.clear();
  await match.finish();
});

test("a table that doesn't exist has a page that says so", async ({ page }) => {
  for (const address of ["/table/nothing", "/table/%E7%89%8C/replay"]) {
    await page.goto(address);
    await expect(page.getByRole("heading", { name: "No such table" })).toBeVisible();
  }
});
