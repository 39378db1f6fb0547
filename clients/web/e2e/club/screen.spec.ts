import { Friend, fresh } from "../live/friend";
import { test } from "../live/network";
import { button, heading, link, newName } from "../pages/steps";
import { expect, expectAccessible } from "../support";
import { enter, gather, organise, QUICK } from "./night";

test.use({ viewport: { width: 1280, height: 720 }, isMobile: false, colorScheme: "dark" });

test("the big screen shows everyone, page by page, and outlasts a lost connection", async ({
  page,
  platform,
  network,
}) => {
  const organiser = await Friend.arrive(platform);
  const code = await organise(organiser, { ...QUICK, rounds: 3 });
  const names = Array.from({ length: 26 }, () => newName("Player"));
  const friends = await gather(platform, names);
  await enter(friends.slice(0, 12), code);
  await page.clock.install();
  await page.goto(`${network.url}/tournament/${code}/screen`);
  const rows = page.getByRole("listitem");
  await expect(rows).toHaveText(names.slice(0, 12));

  network.goDown();
  await expect(page.getByText("Reconnecting…")).toBeVisible();
  await enter(friends.slice(12), code);
  await organiser.tournaments.updateTournament({ ...fresh(), code, name: "Grand open" });
  network.comeBack();
  await expect(heading(page)).toHaveText("Grand open");
  await expect(rows).toHaveText(names.slice(0, 14));
  await expect(rows.last()).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole("img", { name: "QR code" })).toBeInViewport({ ratio: 1 });
  await page.clock.runFor(10_000);
  await expect(rows).toHaveText(names.slice(14));
  await button(page, "Stay on this page").click();
  await expectAccessible(page);
});

test("a wrong code gets a page that says so, and a way on", async ({ page }) => {
  await page.goto("/join/2222-2222");
  await expect(heading(page)).toHaveText("There is no such tournament");
  await expect(link(page, "Enter a code")).toHaveAttribute("href", "/join");
});
