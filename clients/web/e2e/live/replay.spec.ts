import { execFileSync } from "node:child_process";
import { GetRecordResponseSchema } from "@api/play_pb";
import { toBinary } from "@bufbuild/protobuf";
import { CARDHALL, expect, expectAccessible, test } from "../support";
import { button, hand, Match } from "./match";

test.use({ reducedMotion: "reduce" });

test("a finished match is stepped through, and exported", async ({ page, platform }) => {
  const match = await Match.start(page, platform);
  const table = page.url();
  const dealt = await hand(page).ariaSnapshot();
  await page.goto(`${table}/replay`);
  await expect(page.getByRole("heading", { name: "This match isn’t over" })).toBeVisible();
  await page.getByRole("link", { name: "Go to the table" }).click();
  // A check and a discard, so that the hand has changed however the rest goes.
  for (let moves = 0; moves < 2; moves++) {
    await match.toMyTurn();
    await match.move();
  }
  await match.finish();
  const { tableId } = match.friend;
  const { steps } = await match.friend.tables.listSteps({ tableId, seat: 0 });

  await page.getByRole("link", { name: "Replay" }).click();
  const slider = page.getByRole("slider", { name: "Step" });
  const expectStep = (step: number) =>
    expect(slider).toHaveAttribute("aria-valuetext", `${step} of ${steps.length}`);
  await expectStep(1);
  expect(await hand(page).ariaSnapshot()).toBe(dealt);
  await expectAccessible(page);

  await page.keyboard.press("End");
  await expectStep(steps.length);
  await expect.poll(() => hand(page).ariaSnapshot()).not.toBe(dealt);
  await page.keyboard.press("ArrowLeft");
  await expectStep(steps.length - 1);
  await button(page, "Play").click();
  await expectStep(steps.length);
  await expect(button(page, "Play")).toBeVisible();
  await slider.fill("1");
  await expect.poll(() => hand(page).ariaSnapshot()).toBe(dealt);

  // The friend's first card is seen with all hands open and from their seat, but not by a spectator.
  const theirs = steps[0]?.update?.privateView?.zones[0]?.cards.find((card) => card !== "JK");
  const card = page.locator(`[data-card="${theirs}"]`);
  await expect(card.first()).toBeVisible();
  await page.getByLabel("Show").selectOption("spectator");
  await expect(card).toHaveCount(0);
  await page.getByLabel("Show").selectOption("0");
  await expect(card.first()).toBeVisible();

  await button(page, "Step forward").click();
  await expect(page).toHaveURL(`${table}/replay?view=0&step=2`);
  await page.reload();
  await expectStep(2);
  await expect(page.getByLabel("Show")).toHaveValue("0");

  await button(page, "Menu").click();
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Export the match").click(),
  ]);
  const said = execFileSync(CARDHALL, ["verify", "--json", await file.path()], {
    encoding: "utf8",
  });
  expect(JSON.parse(said).verified).toBe(true);
});

test("a record that was tampered with is not verified", async ({ page, platform }) => {
  const match = await Match.start(page, platform);
  await match.finish();
  const answer = await match.friend.tables.getRecord({ tableId: match.friend.tableId });
  for (const each of answer.record?.shuffles ?? []) {
    each.cards = each.cards.split(" ").reverse().join(" ");
  }
  const body = Buffer.from(toBinary(GetRecordResponseSchema, answer));
  await page.route("**/GetRecord", (route) =>
    route.fulfill({ body, contentType: "application/proto" }),
  );
  await page.reload();
  await button(page, "Shuffle NOT verified").click();
  await expect(page.getByRole("dialog")).toContainText("A shuffle in deal 1 is not in the order");
});
