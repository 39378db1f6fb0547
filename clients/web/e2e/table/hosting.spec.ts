import { expect, type Page } from "@playwright/test";
import { expectAccessible } from "../support";
import { layoutFaults } from "./faults";
import { type OfflineTable, test } from "./offline";

test.use({ reducedMotion: "reduce" });

const POSITION = { game: "big-two", seats: 5, skip: [{ until: "play" }] };
const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name });

/** Sends the present again, with changes to the table and to the update. */
async function change(page: Page, offline: OfflineTable, table: object, update: object = {}) {
  await expect(page.locator(".hand-card").first()).toBeVisible();
  const present = (await offline.ask({ call: "present" })).result as { table: object };
  const whole = { ...present.table, ...table };
  await offline.push([{ ...present, reset: false, events: [], table: whole, ...update }]);
}

test("the host answers a late-comer, and ends the match only when sure", async ({ page, open }) => {
  const offline = await open(POSITION);
  await change(page, offline, { hostId: "Ann", joinRequests: [{ playerId: "z", name: "Zoe" }] });
  await expect(page.getByRole("alert")).toHaveText("Zoe asks to join");
  await expect.poll(() => page.evaluate(layoutFaults)).toEqual([]);
  for (const name of ["Answer", /seat of Bot 1/, "Menu", "Host's controls"]) {
    await button(page, name).tap();
  }
  await expectAccessible(page);
  await button(page, "End the match").tap();
  await expect(page.getByRole("dialog", { name: "End the match" })).toBeVisible();
  expect(offline.sent).toEqual(['answerJoin "z" true 4']);
  await button(page, "End the match").tap();
  await expect.poll(() => offline.sent.at(-1)).toBe("endMatch");
});

test("another player can pause, and sees a slow clock and that hints are off", async ({
  page,
  open,
}) => {
  const offline = await open(POSITION);
  const settings = { noHints: true, turnSeconds: 259_200 };
  await change(page, offline, { hostId: "Dee", settings }, { timeLeftMs: 259_200_000 });
  await expect(page.getByRole("img", { name: "To play, 3 days left" })).toHaveText("3d");
  await expect(button(page, "Hints off")).toBeDisabled();
  await button(page, "Menu").tap();
  await expect(button(page, "Pause the table")).toBeVisible();
  await expect(button(page, /Host's controls|Take back/)).toHaveCount(0);
  await button(page, "Pause the table").tap();

  await change(page, offline, { hostId: "Dee", paused: true }, { prompt: null, timeLeftMs: null });
  await button(page, "Carry on").tap();
  await expect.poll(() => offline.sent).toEqual(["pause", "resume"]);
});
