import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { hand } from "../live/match";
import { AT_A_TABLE, button, heading, link, newName, playOut } from "../pages/steps";
import { call, expect, expectAccessible, test } from "../support";
import { enter, gather, playTable, QUICK, sitDown, standingsRow } from "./night";

const dialog = (page: Page) => page.getByRole("dialog");
const confirm = (page: Page, name: string) => dialog(page).getByRole("button", { name }).click();
const tab = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Parts" }).getByRole("link", { name }).click();

test("a night is made, entered by its code, played, corrected and exported", async ({
  page: organiser,
  newPlayer,
  platform,
}) => {
  await organiser.goto("/tournaments/new");
  await organiser.getByLabel("Name of the tournament").fill("<b>Friday</b>");
  await organiser.getByLabel("Game", { exact: true }).selectOption("end320");
  await organiser.getByRole("radio", { name: "2", exact: true }).first().check();
  await organiser.getByText("House rules").click();
  await organiser.getByLabel("Deals in the match").fill("1");
  await organiser.getByLabel("Rounds", { exact: true }).fill("2");
  await organiser.getByLabel("Number of rounds").fill("2");
  await organiser.getByLabel("The next round starts").selectOption("When I say");
  await organiser.getByRole("switch", { name: "I am playing too" }).uncheck();
  await expectAccessible(organiser);
  await button(organiser, "Open the tournament").click();
  await expect(heading(organiser)).toHaveText("<b>Friday</b>");
  const invite = await organiser.getByRole("textbox", { name: "Invite link" }).inputValue();
  expect(invite).toBe(organiser.url());
  const code = invite.slice(-8);

  const player = await newPlayer();
  const name = newName("陳大文");
  await player.clock.install();
  await player.goto("/join");
  await player.getByLabel("Invite code").fill(`${code.slice(0, 4)} ${code.slice(4)}`.toLowerCase());
  await button(player, "Go to the tournament").click();
  await expect(player).toHaveURL(invite);
  // The last page, which has a field for the name too, stays until this one has loaded.
  await button(player, "Enter the tournament").waitFor();
  await player.getByLabel("Your name").fill(name);
  await button(player, "Enter the tournament").click();
  await expect(player.getByText("You’re in")).toBeVisible();
  const rivalName = newName("Rival");
  const [rival] = await gather(platform, [rivalName]);
  await enter([rival], code);

  // The player's screen goes to the table, and comes back, with no tap.
  await button(organiser, "Start round 1 with 2 players").click();
  await sitDown(rival, code);
  await expect(player).toHaveURL(`/table/${rival.tableId}`);
  await button(player, "Start playing").click();
  await expect(hand(player).getByRole("button").first()).toBeVisible();
  await expect(button(player, "Hints off")).toBeDisabled();
  await Promise.all([rival.playToTheEnd(), playOut([player], rival.tableId)]);
  await expect(async () => {
    await player.clock.fastForward(5000);
    await expect(player).toHaveURL(invite, { timeout: 200 });
  }).toPass({ timeout: 20_000, intervals: [0] });

  await tab(organiser, "Tables");
  await button(organiser, "Correct").click();
  await dialog(organiser).getByLabel("Why").fill("A <i>misdeal</i>");
  await dialog(organiser).getByRole("group", { name }).getByLabel("Place").selectOption("1st");
  const rivals = dialog(organiser).getByRole("group", { name: rivalName });
  await rivals.getByLabel("Place").selectOption("2nd");
  await expectAccessible(organiser);
  await confirm(organiser, "Save the correction");
  await expect(player.getByText("You are 1st, with 1.00 points.")).toBeVisible();
  await expect(player.getByText("A <i>misdeal</i>")).toBeVisible();
  await expectAccessible(player);

  // The next round finds them even in a replay, after a reload.
  await standingsRow(player, name)
    .getByRole("link", { name: /Round 1: 1 · Corrected/ })
    .click();
  await expect(player).toHaveURL(new RegExp(`/table/${rival.tableId}/replay`));
  await player.reload();
  await button(organiser, "Start round 2").click();
  await sitDown(rival, code);
  await expect(player).toHaveURL(`/table/${rival.tableId}`);
  await expect(hand(player).getByRole("button").first()).toBeVisible();

  await button(organiser, "End the table").click();
  await confirm(organiser, "End the table");
  await expect(link(player, "Review")).toHaveAttribute("href", `/table/${rival.tableId}/review`);
  await button(player, "Stay here").click();
  await link(player, "Standings").click();
  await expect(player.getByText("Finished")).toBeVisible();
  const download = player.waitForEvent("download");
  await button(player, "Download CSV").click();
  const csv = readFileSync(await (await download).path(), "utf8");
  expect(csv).toMatch(/^\ufeffrank,name,points/);
  expect(csv).toContain(`,${name},`);
});

test("an organiser who plays has every control, and can share them", async ({ page, platform }) => {
  const names = [newName("Ann"), newName("Bo")] as const;
  const [ann, bo] = await gather(platform, names);
  await page.goto("/tournaments");
  await expect(page.getByText("Tournaments that you organise or enter")).toBeVisible();
  const settings = { ...QUICK, rounds: 1 };
  const made = await call(page, "TournamentService/CreateTournament", { requestId: "a", settings });
  const { code } = made.tournament;
  await enter([ann, bo], code);
  await page.reload();
  await link(page, /Open for entries.*Organiser/).click();
  await tab(page, "Organise");

  await button(page, "Play too").click();
  await button(page, "Add a round").click();
  await expect(button(page, "Add a round")).toContainText("That makes 3.");
  await button(page, "Name and settings").click();
  await page.getByLabel("Name of the tournament").fill("Renamed");
  await confirm(page, "Save");
  await expect(heading(page)).toHaveText("Renamed");

  await button(page, /^Players/).click();
  await button(page, `Remove: ${names[1]}`).click();
  await confirm(page, "Remove");
  await button(page, `Remove: ${names[0]}`).waitFor(); // the list is back, in the question's place
  await expect(button(page, `Remove: ${names[1]}`)).toHaveCount(0);
  await confirm(page, "Close");

  await button(page, /^Organisers/).click();
  await page.getByLabel("Another organiser").fill("nobody at all");
  await confirm(page, "Make an organiser");
  await expect(dialog(page).getByRole("alert")).toContainText(/no player|nobody/i);
  await page.getByLabel("Another organiser").fill(names[0]);
  await confirm(page, "Make an organiser");
  await expect(button(page, `Dismiss: ${names[0]}`)).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  // Back leaves the table for the controls, and doesn't bounce to it again.
  await button(page, "Start round 1 with 2 players").click();
  await expect(page).toHaveURL(AT_A_TABLE);
  const playing = playTable(ann, code);
  await button(page, "Start playing").click();
  await page.goBack();
  await expect(link(page, "Go to your table")).toBeVisible();
  await button(page, /^Pause/).click();
  await expect(button(page, /^Carry on/)).toBeVisible();
  await button(page, /^End the tournament/).click();
  await confirm(page, "End the tournament");
  await Promise.all([playing, playOut([page], ann.tableId)]);
  await expect(page.getByText("Finished")).toBeVisible();
  await expect(page).toHaveURL(`/tournament/${code}/organise`);
});
