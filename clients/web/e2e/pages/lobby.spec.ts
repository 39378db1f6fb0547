import { fromBinary } from "@bufbuild/protobuf";
import { CreateLobbyRequestSchema } from "../../src/generated/cardhall/v1/lobbies_pb";
import { call, expect, expectAccessible, test } from "../support";
import {
  AT_A_TABLE,
  accept,
  button,
  heading,
  host,
  link,
  newName,
  playOut,
  takeName,
} from "./steps";

test("a host sends only the changed rules, and a friend is seated in one tap", async ({
  page,
  newPlayer,
}) => {
  await page.goto("/host/big-two");
  await page.getByText("House rules").click();
  await page.getByRole("spinbutton", { name: "Deals" }).fill("3");
  await page.getByRole("switch", { name: "Heavy penalties" }).check();
  await page.getByRole("switch", { name: "Heavy penalties" }).uncheck();
  const sent = page.waitForRequest("**/CreateLobby");
  await button(page, "Open the table").click();
  const { settings } = fromBinary(
    CreateLobbyRequestSchema,
    (await sent).postDataBuffer() ?? Buffer.of(),
  );
  expect([settings?.options, settings?.turnSeconds]).toEqual([{ deals: "3" }, undefined]);

  await button(page, "Copy the link").click();
  await expect(page.getByText("The link is copied.")).toBeVisible();
  await expect(page.getByRole("img", { name: /QR code/ })).toBeVisible();
  await expectAccessible(page);

  const friend = await newPlayer();
  const name = newName("<b>Bo</b>");
  await friend.goto(await page.getByRole("textbox", { name: "Invite link" }).inputValue());
  await friend.getByLabel("Your name").fill(name);
  await expectAccessible(friend);
  await button(friend, "Take a seat").click();
  await expect(friend.getByText("Deals: 3")).toBeVisible();
  await expect(page.getByText(name)).toBeVisible();

  await button(page, "Change").click();
  await page.getByRole("radio", { name: "5" }).check();
  await expectAccessible(page);
  await button(page, "Save").click();
  await friend.reload();
  await expect(friend.getByText("Waiting for 3 more players.")).toBeVisible();

  await button(page, "Start with bots").click();
  await expect(page).toHaveURL(AT_A_TABLE);
  await expect(friend).toHaveURL(page.url());
});

test("a code may be typed loosely, and a wrong one is named", async ({ page, newPlayer }) => {
  const code = (await host(page, "khanhoo")).slice(-6);
  const friend = await newPlayer();
  await friend.goto("/join");
  await friend.getByLabel("Invite code").fill("CCC");
  await button(friend, "Take a seat").click();
  await expect(friend.getByRole("alert")).toContainText("wrong or has expired");

  await friend
    .getByLabel("Invite code")
    .fill(` ${code.slice(0, 3)}-${code.slice(3)}`.toLowerCase());
  await friend.keyboard.press("Enter");
  await expect(page.getByText("Waiting for 1 more player.")).toBeVisible();
  await button(friend, "Leave").click();
  await expect(page.getByText("Waiting for 2 more players.")).toBeVisible();

  await link(page, "Cardhall").click();
  await link(page, /Khanhoo · Lobby/).click();
  await expect(page).toHaveURL(`/join/${code}`);
});

test("a wrong, full or closed invite says so, as does being removed", async ({
  page,
  newPlayer,
}) => {
  const friend = await newPlayer();
  await friend.goto("/join/CCCCCC");
  await expect(heading(friend)).toHaveText("This invite is wrong or has expired");
  await expect(link(friend, "Enter another code")).toBeVisible();
  await expectAccessible(friend);

  const invite = await host(page, "khanhoo", 2);
  await button(page, "Add a bot").click();
  await expect(page.getByText("Every seat is filled.")).toBeVisible();
  await accept(friend, invite);
  await expect(heading(friend)).toHaveText("This table is full");

  await button(page, "Remove Bot").click();
  await expect(page.getByText("Free seat")).toBeVisible();
  await button(friend, "Try again").click();
  await expect(friend.getByText("Waiting for the host to start.")).toBeVisible();

  await button(page, /^Remove/).click();
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await expect(heading(friend)).toHaveText("The host has removed you");

  await button(page, "Leave").click();
  await button(page, "Close the table").click();
  await expect(page).toHaveURL("/");
  await friend.reload();
  await expect(heading(friend)).toHaveText("This table has closed");
});

test("a public table is listed to join, and then to watch", async ({ page, newPlayer }) => {
  const name = await takeName(page, "Pat");
  await page.goto("/host/woodward");
  await page.getByRole("switch", { name: "Public table" }).check();
  await expect(page.getByLabel("Your name")).toBeHidden();
  await button(page, "Open the table").click();

  const stranger = await newPlayer();
  await stranger.goto("/lobbies?game=woodward");
  await expect(link(stranger, name)).toContainText("3 free seats");
  await expectAccessible(stranger);
  await button(page, "Start with bots").click();
  await expect(page).toHaveURL(AT_A_TABLE);
  await link(stranger, new RegExp(`${name}.* and 3 bots`)).click();
  await expect(stranger).toHaveURL(page.url());
});

test("a request for a rematch shows on the front page, and leads to a new table", async ({
  page,
  newPlayer,
}) => {
  const friend = await newPlayer();
  const name = await takeName(page, "Ann");
  await takeName(friend, "Cy");
  const settings = { game: "end320", players: 2, options: { deals: "1", rounds: "1" } };
  const opening = { requestId: "open", settings, startWhenFull: true };
  const { code, tableId } = (await call(page, "LobbyService/CreateLobby", opening)).lobby;
  await call(friend, "LobbyService/JoinLobby", { requestId: "join", code });
  await playOut([page, friend], tableId);

  await friend.goto("/");
  await page.goto(`/rematch/${tableId}`);
  await expect(heading(page)).toHaveText("EnD320 rematch");
  await expect(friend.getByText(new RegExp(`${name}.* asks for a rematch`))).toBeVisible();
  await link(friend, "Accept").click();
  await expect(page).toHaveURL(AT_A_TABLE);
  await expect(friend).toHaveURL(page.url());
  expect(page.url()).not.toContain(tableId);
});
