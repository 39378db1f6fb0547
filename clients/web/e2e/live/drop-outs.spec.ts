import { expect } from "../support";
import { hide, show } from "./hiding";
import { button, hand, Match, mainButton, reconnecting, SHORT } from "./match";
import { test } from "./network";

test.use({ reducedMotion: "reduce" });

test("a move made with no network is sent when it is back", async ({ page, platform, network }) => {
  const match = await Match.start(page, platform, SHORT, network.url);
  await match.toMyTurn();
  await match.prepareMove();
  await match.expectMove(async () => {
    network.goDown();
    await expect(reconnecting(page)).toBeVisible();
    await mainButton(page).click();
    await expect(page.getByText(/^Sent: /)).toBeVisible();
    network.comeBack();
  });
  await expect(reconnecting(page)).toBeHidden();
  await match.finish();
});

test("a move whose answer is lost is made once", async ({ page, platform, network }) => {
  const match = await Match.start(page, platform, SHORT, network.url);
  await match.toMyTurn();
  await match.prepareMove();
  network.loseAnswers();
  await match.expectMove(() => mainButton(page).click());
  await match.friend.moveWhileAsked(); // so that a second copy would find a prompt open
  network.comeBack();
  await match.finish();
});

test("a reload sends a move that hadn't arrived", async ({ page, platform }) => {
  const match = await Match.start(page, platform);
  await match.toMyTurn();
  await match.prepareMove();
  await page.route("**/SubmitMove", () => {}, { times: 1 }); // it goes nowhere
  await match.expectMove(async () => {
    await Promise.all([page.waitForRequest("**/SubmitMove"), mainButton(page).click()]);
    await page.reload();
  });
  expect(match.sent.size).toBe(1);
  await match.finish();
});

test("a reload doesn't repeat a move that had arrived", async ({ page, platform }) => {
  const match = await Match.start(page, platform);
  await match.toMyTurn();
  await match.prepareMove();
  const withholdAnswer = { times: 1 };
  await page.route(
    "**/SubmitMove",
    async (route) => {
      await route.fetch({ url: route.request().url().replace(platform.url, platform.secureUrl) });
    },
    withholdAnswer,
  );
  await match.expectMove(() => mainButton(page).click());
  const { sequence } = await match.friend.moveWhileAsked();
  const [repeat] = await Promise.all([page.waitForResponse("**/SubmitMove"), page.reload()]);
  expect(repeat.ok()).toBe(true);
  expect((await match.friend.view()).sequence).toBe(sequence);
  await match.finish();
});

test("a stream that dies silently is replaced", async ({ page, platform, network }) => {
  await page.clock.install();
  const match = await Match.start(page, platform, SHORT, network.url);
  await match.toFriendsTurn();
  network.silenceStreams();
  await match.friend.moveWhileAsked();
  await page.clock.fastForward("00:31"); // three heartbeats
  await expect(button(page, "Hint")).toBeEnabled();

  // A move that the stream doesn't show gives it away sooner.
  network.silenceStreams();
  await match.move();
  await expect(page.getByText(/^Sent: /)).toBeHidden();
  await match.finish();
});

test("a killed server loses neither the seat nor a move", async ({ page, platform }) => {
  const match = await Match.start(page, platform);
  await match.toMyTurn();
  await match.move();
  await match.toMyTurn();
  await match.prepareMove();
  await match.expectMove(async () => {
    await platform.kill();
    try {
      await expect(reconnecting(page)).toBeVisible();
      await mainButton(page).click();
    } finally {
      await platform.start();
    }
  });
  await expect(reconnecting(page)).toBeHidden();
  await match.finish();
});

test("a phone that was locked for long takes its seat back", async ({
  page,
  platform,
  network,
}) => {
  const timed = { ...SHORT, turnSeconds: 1, botPauseMs: 1000, options: { rounds: "10" } };
  const { friend } = await Match.start(page, platform, timed, network.url);
  const isAway = async () => {
    const { table, seat = 0 } = await friend.view();
    return table?.occupants[1 - seat]?.away;
  };
  await hide(page);
  network.goDown();
  await expect.poll(isAway, { timeout: 60_000 }).toBe(true);

  network.comeBack();
  await show(page);
  await expect.poll(() => friend.eventKinds()).toContain("returned");
  await expect(hand(page)).toBeVisible();
});

test("a player who left comes back only by choice", async ({ page, platform }) => {
  const match = await Match.start(page, platform, { ...SHORT, botPauseMs: 5000 });
  const address = page.url();
  await match.toFriendsTurn();
  await button(page, "Menu").click();
  await button(page, "Leave the table").click();
  await expect(page.getByText("A bot will play your seat.")).toBeVisible();
  await button(page, "Leave the table").click();
  await expect(page).toHaveURL("/");

  await page.goto(address);
  await expect(page.getByText("A bot is playing for you.")).toBeVisible();
  expect(await match.friend.eventKinds()).not.toContain("returned");
  await button(page, "Take my seat back").click();
  await expect(page.getByText("A bot is playing for you.")).toBeHidden();
  await match.finish();
});
