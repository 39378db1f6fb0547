import { expect, expectAccessible, test } from "../support";

test("a style is picked in one step, adjusted, and explained at the table", async ({ page }) => {
  await page.goto("/play/big-two");
  await page.getByLabel("Style").selectOption("Taiwan");
  await expect(page.getByRole("listitem").filter({ hasText: "Runs: 23456 high" })).toBeVisible();
  await page.getByText("House rules").click();
  await expect(page.getByRole("switch", { name: "Bombs" })).toBeChecked();
  await page.getByRole("switch", { name: "A pass locks you out" }).uncheck();
  await expectAccessible(page);

  await page.getByRole("radio", { name: "3", exact: true }).check();
  await page.getByRole("button", { name: "Deal the cards" }).click();
  const rules = page.getByRole("dialog").getByRole("listitem");
  await expect(rules.filter({ hasText: "Each player gets 17 cards" })).toBeVisible();
  await expect(rules.filter({ hasText: "A flush is no play" })).toBeVisible();
  await expect(rules.filter({ hasText: "you may play when the turn comes back" })).toBeVisible();
  await expectAccessible(page);
});
