// Plays at the table as a newcomer would: by the hint and the gold button. English only.

import { expect, type Page } from "@playwright/test";

/** Does the next thing that the table asks for. Returns false once the match is over. */
export async function playOn(page: Page): Promise<boolean> {
  const standings = page.getByRole("region", { name: "Final standings" });
  const dismiss = page
    .getByRole("dialog")
    .getByRole("button", { name: /^(Start playing|Continue|Confirm)$/ });
  const ready = page.locator("[data-main][aria-disabled=false]");
  const hint = page.getByRole("button", { name: /^(Hint|Next)$/, disabled: false });
  await expect(standings.or(dismiss).or(hint).first()).toBeVisible({ timeout: 30_000 });
  if (await standings.isVisible()) return false;

  // The prompt may go at any moment, since the table answers for a player who has no choice.
  const briefly = { timeout: 2000 };
  try {
    if (await dismiss.isVisible()) {
      await dismiss.click(briefly);
      return true;
    }
    if ((await page.locator("[data-forced]").count()) === 0) {
      await hint.click(briefly);
      await page.locator("[data-hinted], [data-forced]").waitFor(briefly);
    }
    await ready.click(briefly);
  } catch (error) {
    if ((error as Error).name !== "TimeoutError") throw error;
  }
  return true;
}

export async function playToTheEnd(page: Page): Promise<void> {
  while (await playOn(page));
}
