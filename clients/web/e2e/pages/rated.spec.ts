import { execFileSync } from "node:child_process";
import { CARDHALL, call, expect, expectAccessible, test } from "../support";
import { AT_A_TABLE, button, heading, link, playOut, takeName } from "./steps";

test("the queue keeps a place over a reload, gives it up on Back, and seats two players", async ({
  page,
  newPlayer,
}) => {
  const other = await newPlayer();
  for (const each of [page, other]) {
    await each.goto("/queue/khanhoo");
    await each.getByRole("radio", { name: "2" }).check();
    await each.getByRole("switch").uncheck();
  }
  await button(page, "Find a match").click();
  await expect(heading(page)).toHaveText("Looking for players");
  await expectAccessible(page);
  const left = page.waitForResponse("**/LeaveQueue");
  await page.goBack();
  await left;
  await page.goForward();
  await expect(heading(page)).toHaveText("You are not in the queue");

  await button(other, "Find a match").click();
  await expect(heading(other)).toHaveText("Looking for players");
  await other.reload();
  await expect(other.getByText("1 player waiting for a table of 2")).toBeVisible();
  await link(page, "Queue again").click();
  await page.getByRole("radio", { name: "2" }).check();
  await button(page, "Find a match").click();
  await expect(page).toHaveURL(AT_A_TABLE);
  await expect(other).toHaveURL(page.url());
});

test("a rated match reaches the history, the leaderboard and a file that verifies", async ({
  page,
}) => {
  const name = await takeName(page, "Rae");
  const ticket = { requestId: "queue", game: "big-two", botsAfterSeconds: 0, noPauses: true };
  await call(page, "QueueService/JoinQueue", ticket);
  const unfinished = async () =>
    (await call(page, "MatchService/ListMatches", { filter: "MATCH_FILTER_UNFINISHED" })).matches;
  await expect.poll(unfinished).toBeDefined();
  const tableId = (await unfinished())[0].table.id;
  await playOut([page], tableId);
  const { rating } = (await call(page, "PlayerService/GetMe")).ratings[0];

  await link(page, "History").click();
  const row = page.getByRole("listitem").filter({ hasText: "With 3 bots" });
  await expect(row).toContainText(`Rating ${rating}`);
  await expect(row.getByRole("link", { name: /^Big Two/ })).toHaveAttribute(
    "href",
    `/table/${tableId}/replay`,
  );
  await expectAccessible(page);

  const download = page.waitForEvent("download");
  await button(page, "Export the record").click();
  const said = execFileSync(CARDHALL, ["verify", "--json", await (await download).path()]);
  expect(JSON.parse(String(said))).toMatchObject({ verified: true });

  await link(page, "Leaders").click();
  await expect(page.getByRole("listitem").filter({ hasText: name })).toContainText(String(rating));
  await expectAccessible(page);
});
