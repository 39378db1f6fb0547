import { call, expect, expectAccessible, test } from "../support";
import { button, hand, Match } from "./match";

test.use({ reducedMotion: "reduce" });

test("a player goes over their moves, each on the table as it stood", async ({
  page,
  platform,
}) => {
  const match = await Match.start(page, platform);
  const dealt = await hand(page).ariaSnapshot();
  for (let moves = 0; moves < 2; moves++) {
    await match.toMyTurn();
    await match.move();
  }
  await match.finish();

  await page.getByRole("link", { name: "Review" }).click();
  await expect(page.getByRole("img", { name: /Your chance of winning went/ })).toBeVisible();
  const { tableId } = match.friend;
  const { moves } = (await call(page, "ReviewService/ReviewMatch", { tableId })).review;
  await page.getByText(`All ${moves.length} choices`).click();
  await expectAccessible(page);

  // The second move is a discard, so the hand is as dealt until the third.
  await page.getByRole("link", { name: "move 2" }).last().click();
  const verdict = page.getByRole("region", { name: "Review" });
  await expect(verdict).toContainText(`${(100 * (moves[1].chance ?? 0)).toFixed(1)}%`);
  await expect.poll(() => hand(page).ariaSnapshot()).toBe(dealt);
  await expectAccessible(page);
  await button(page, "Next move").click();
  await expect(verdict).toContainText(`3 / ${moves.length}`);
  await expect.poll(() => hand(page).ariaSnapshot()).not.toBe(dealt);

  await page.goto("/history");
  await page.getByRole("link", { name: "Review your moves" }).click();
  await expect(page.getByRole("heading", { name: "Review of EnD320" })).toBeVisible();
});
