import type { Page } from "@playwright/test";
import { call, expect, expectAccessible, Platform, test } from "../support";
import { AT_A_TABLE, button, heading, link, takeName } from "./steps";

const PASSWORD = "correct horse";

const inSheet = (page: Page, name: string) =>
  page.getByRole("dialog").getByRole("button", { name, exact: true });

async function setPassword(page: Page) {
  await button(page, /^Set a password/).click();
  await page.getByLabel("New password").fill(PASSWORD);
  await inSheet(page, "Save the password").click();
  await expect(button(page, "Change your password")).toBeVisible();
}

async function logIn(page: Page, name: string, password: string) {
  await page.getByRole("dialog").getByLabel("Name").fill(name);
  await page.getByRole("dialog").getByLabel("Password").fill(password);
  await inSheet(page, "Log in").click();
}

test("an account is kept by a password, used on a second device, and deleted", async ({
  page,
  newPlayer,
}) => {
  const name = await takeName(page, "Zoë");
  await setPassword(page);

  const tablet = await newPlayer();
  await tablet.goto("/account");
  await tablet.getByLabel("Name", { exact: true }).fill(name);
  await button(tablet, "Save the name").click();
  await expect(tablet.getByLabel("Name", { exact: true })).toHaveAttribute("aria-invalid", "true");
  await button(tablet, "Log in to your account").click();
  await logIn(tablet, name, "wrong horse");
  await expect(tablet.getByRole("dialog").getByRole("alert")).toBeVisible();
  await expectAccessible(tablet);
  await logIn(tablet, name, PASSWORD);
  await expect(tablet.getByRole("banner")).toContainText(name);

  // A new password ends the first device's login. It asks, and then carries on where it was.
  await button(tablet, "Change your password").click();
  await tablet.getByLabel("Current password").fill(PASSWORD);
  await tablet.getByLabel("New password").fill("battery staple");
  await inSheet(tablet, "Save the password").click();
  await expect(tablet.getByRole("dialog")).toBeHidden();
  await link(page, "History").click();
  await expect(page.getByText("Your login has ended.")).toBeVisible();
  await logIn(page, name, "battery staple");
  await expect(page.getByText("Matches that you finish")).toBeVisible();

  await button(tablet, "Delete the account").click();
  await tablet.getByLabel("Current password").fill("battery staple");
  await inSheet(tablet, "Delete the account").click();
  await expect(tablet.getByText("You need no account to play.")).toBeVisible();
  await page.reload();
  await button(page, "Carry on as a new guest").click();
  await expect(page.getByText("Matches that you finish")).toBeVisible();
  await expect(page.getByRole("banner")).not.toContainText(name);
});

test("tabs that open together are one guest, and log out together", async ({ page, context }) => {
  const other = await context.newPage();
  await Promise.all([page, other].map((tab) => tab.goto("/history")));
  for (const tab of [page, other]) await tab.getByText("Matches that you finish").waitFor();
  const name = await takeName(page, "Tam");
  await expect(other.getByRole("banner")).toContainText(name);

  await link(other, "Cardhall").click();
  await button(page, "Log out").click();
  await inSheet(page, "Log out").click();
  await expect(link(other, "Account")).toHaveText("Account");
});

test("a guest whose token has stopped working becomes a new one", async ({ page }) => {
  const name = await takeName(page, "Gus");
  await call(page, "PlayerService/LogOut", { requestId: "out" });
  await page.goto("/play/ramchi");
  await button(page, "Deal the cards").click();
  await expect(page).toHaveURL(AT_A_TABLE);
  expect((await call(page, "PlayerService/GetMe")).player.name).not.toBe(name);
});

test("a login code leaves the address, and logs in only if the server honours it", async ({
  page,
  platform,
}) => {
  const url = `${platform.secureUrl}/cardhall.v1.PlayerService/CreateGuest`;
  const guest = await (await page.request.post(url, { data: { requestId: "terminal" } })).json();
  // Only `cardhall web` gives out codes, so its answer is supplied here.
  await page.route("**/local-login", (route) =>
    route.request().headers()["cardhall-login-code"] === "fresh"
      ? route.fulfill({ json: { token: guest.token } })
      : route.continue(),
  );
  for (const code of ["fresh", "used"]) {
    const redeemed = page.waitForResponse("**/local-login");
    await page.goto(`/#login=${code}`);
    await redeemed;
    await expect(page.getByRole("banner")).toContainText(guest.player.name);
    await expect(page).toHaveURL("/");
  }
});

test("a private server asks for its join password, and then goes on", async ({ page }) => {
  test.slow();
  const club = new Platform({ CARDHALL_JOIN_PASSWORD: "open sesame" });
  try {
    await club.start();
    await page.goto(`${club.url}/host/khanhoo`);
    await button(page, "Open the table").click();
    await page.getByLabel("Join password").waitFor();
    await page.keyboard.press("Escape");
    await expect(page.getByText("You need a password to go on.")).toBeVisible();

    await button(page, "Open the table").click();
    await page.getByLabel("Join password").fill("open barley");
    await button(page, "Come in").click();
    await expect(page.getByRole("alert")).toContainText("join password");
    await expectAccessible(page);
    await page.getByLabel("Join password").fill("open sesame");
    await button(page, "Come in").click();
    await expect(page.getByText("Waiting for 2 more players.")).toBeVisible();
    await expect(heading(page)).toHaveText("Khanhoo");
  } finally {
    await club.remove();
  }
});
