import { readFileSync } from "node:fs";
import { button, heading, link, newName } from "../pages/steps";
import { expect, expectAccessible, test } from "../support";
import { enter, gather, organise, playRound, QUICK, standingsRow } from "./night";

test("a season counts each player's best nights, and leads to their page", async ({
  page,
  platform,
}) => {
  const season = newName("Winter 1/2 & 50%?");
  const name = newName("Ann");
  const friends = await gather(platform, [name, newName("Bo")]);
  const [ann] = friends;

  await page.goto("/tournaments");
  await button(page, "New season").click();
  await page.getByLabel("Name of the season").fill(season);
  await button(page, "Make the season").click();
  await expect(heading(page)).toHaveText(season);
  await button(page, "Organisers").click();
  await page.getByLabel("Another organiser").fill(name);
  await button(page, "Make an organiser").click();
  await expect(button(page, `Dismiss: ${name}`)).toBeVisible();
  await page.keyboard.press("Escape");

  for (const night of ["First", "Second"]) {
    const code = await organise(ann, { ...QUICK, name: night, rounds: 1, season });
    await enter(friends, code);
    await playRound(ann, friends, code);
  }
  await page.reload();
  await expect(standingsRow(page, name)).toContainText(/Night 1.*Night 2/);
  await expect(standingsRow(page, name)).not.toContainText("not counted");
  await button(page, "Change").click();
  await page.getByLabel("Best nights to count").fill("1");
  await button(page, "Save").click();
  await expect(standingsRow(page, name).getByText("not counted")).toHaveCount(1);
  await expectAccessible(page);
  const download = page.waitForEvent("download");
  await button(page, "Download CSV").click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain(`,${name},`);

  await link(page, name).click();
  await expect(heading(page)).toHaveText(name);
  await expect(page.getByText("Only public matches are shown.")).toBeVisible();
  await expect(page.getByText("There are no finished matches to show yet.")).toBeVisible();
});
