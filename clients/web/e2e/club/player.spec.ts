import { type Friend, fresh } from "../live/friend";
import { heading, link, newName } from "../pages/steps";
import { expect, expectAccessible, test } from "../support";
import { gather } from "./night";

async function playRated(friend: Friend) {
  await friend.queue.joinQueue({
    ...fresh(),
    game: "ramchi",
    noBots: true,
    noPauses: true,
  });
  for await (const { ticket } of friend.queue.watchTicket({})) {
    friend.tableId = ticket?.reservation?.tableId ?? "";
    if (friend.tableId) break;
  }
  await friend.sit();
  await friend.playToTheEnd();
}

test("a player's page has their results, rating and opponents, and is reached by name", async ({
  page,
  platform,
}) => {
  const [ann, bo] = [newName("Ann"), newName("Bo")];
  const friends = await gather(platform, [ann, bo, ""]);
  const ratings = [];
  for (const matches of [1, 2]) {
    await Promise.all(friends.map(playRated));
    const rating = async () => (await friends[0].players.getMe({})).ratings[0];
    await expect.poll(async () => (await rating())?.matches).toBe(matches);
    ratings.push((await rating())?.rating);
  }

  await page.goto("/leaders/ramchi");
  await link(page, ann).click();
  const matches = page.getByRole("listitem").filter({ hasText: "With" });
  await expect(async () => {
    await page.reload(); // a match reaches the archive a moment after its end
    await expect(matches).toHaveCount(2, { timeout: 3000 });
  }).toPass();
  await expect(heading(page)).toHaveText(ann);
  const plot = page.getByRole("img", { name: `from ${ratings[0]} to ${ratings[1]}` });
  await expect(plot.locator("circle")).toHaveCount(2);
  await expect(link(page, /\d ahead, \d behind/).filter({ hasText: bo })).toBeVisible();
  await expectAccessible(page);

  await matches.first().getByRole("link", { name: bo }).click();
  await expect(heading(page)).toHaveText(bo);
  await page.goto("/player/nobody");
  await expect(heading(page)).toHaveText("There is no such player");
});
