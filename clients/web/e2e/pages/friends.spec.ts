import { call, expect, expectAccessible, test } from "../support";
import { AT_A_TABLE, accept, button, heading, host, link, newName, playOut } from "./steps";

test("a late-comer may watch, is turned away, asks again and is let in", async ({
  page,
  newPlayer,
}) => {
  await page.goto("/host/big-two");
  await page.getByRole("switch", { name: "Friends may watch" }).check();
  await button(page, "Open the table").click();
  const invite = await page.getByRole("textbox", { name: "Invite link" }).inputValue();
  await button(page, "Start with bots").click();
  await expect(page).toHaveURL(AT_A_TABLE);
  const tableId = page.url().split("/").pop();

  const friend = await newPlayer();
  async function askAndBeTold(allow: boolean) {
    await button(friend, "Ask for the seat").click();
    await expect(heading(friend)).toContainText("Waiting for");
    const { id: playerId } = (await call(friend, "PlayerService/GetMe")).player;
    await call(page, "TableService/AnswerJoin", {
      requestId: `${allow}`,
      tableId,
      playerId,
      allow,
    });
  }

  await friend.goto("/join");
  await friend.getByLabel("Invite code").fill(invite.slice(-6));
  await friend.getByLabel("Your name").fill(newName("Late"));
  await button(friend, "Take a seat").click();
  await expect(heading(friend)).toHaveText("The match has begun");
  await expect(link(friend, "Watch")).toHaveAttribute("href", `/table/${tableId}`);
  await expectAccessible(friend);
  await askAndBeTold(false);
  await expect(heading(friend)).toHaveText("No seat this time");

  await accept(friend, invite);
  await askAndBeTold(true);
  await expect(friend).toHaveURL(page.url());
});

test("a slow game's lobby outlives its pages, and heads the front page once full", async ({
  page,
  newPlayer,
}) => {
  await page.goto("/host/khanhoo");
  await page.getByRole("radio", { name: "2" }).first().check();
  await page.getByRole("switch", { name: "Hints" }).uncheck();
  await page.getByText("House rules").click();
  await page.getByLabel("Time for each move").selectOption("3 days");
  await button(page, "Open the table").click();
  const invite = await page.getByRole("textbox", { name: "Invite link" }).inputValue();
  await host(page, "ramchi");
  await page.goto("about:blank");

  const friend = await newPlayer();
  await accept(friend, invite);
  for (const words of ["3 days a move", "No hints", "your seat is kept"]) {
    await expect(friend.getByText(words)).toBeVisible();
  }
  await page.goto("/");
  await expect(link(page, /Ready to start|· Lobby/)).toHaveText([/Khanhoo · Ready/, /Ramchi/]);
  await link(page, "Ready to start").click();
  await button(page, "Start the match").click();
  await expect(friend).toHaveURL(AT_A_TABLE);
});

test("a rematch changes its rules, lets a friend in and keeps the score", async ({
  page,
  newPlayer,
}) => {
  await host(page, "ramchi"); // for a login
  const options = { deals: "1", rounds: "1" };
  const settings = { game: "end320", players: 2, options, botPauseMs: 0 };
  const playing = { requestId: "play", settings, botLevel: "easy" };
  const { tableId } = (await call(page, "MatchService/PlayBots", playing)).reservation;
  await playOut([page], tableId);

  await page.goto(`/table/${tableId}`);
  await link(page, "Change rules or players").click();
  await expect(page.getByRole("table", { name: "Running score after 1 match" })).toBeVisible();
  await expectAccessible(page);
  await button(page, "Change").click();
  await page.getByRole("radio", { name: "3" }).first().check();
  await button(page, "Save").click();
  await expect(page.getByText("Free seat")).toBeVisible();
  const friend = await newPlayer();
  await accept(friend, await page.getByRole("textbox", { name: "Invite link" }).inputValue());
  await expect(friend.getByText("Rounds: 1")).toBeVisible();
  const { lobbies } = await call(friend, "LobbyService/ListMyLobbies");

  await Promise.all([page.goto("/history"), friend.goto("/history")]);
  await call(page, "LobbyService/StartLobby", { requestId: "start", code: lobbies[0].code });
  await playOut([page, friend], lobbies[0].tableId);
  await friend.goto(`/table/${lobbies[0].tableId}`);
  const score = friend.getByRole("table", { name: "Running score after 2 matches" });
  await expect(score.getByRole("rowheader")).toHaveCount(3);
});
