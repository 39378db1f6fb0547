/** Steps that several tests take on the way to what they test. */

import { randomInt } from "node:crypto";
import type { Page } from "@playwright/test";
import { call, expect } from "../support";

export const AT_A_TABLE = /\/table\/[a-z0-9]+$/;

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name });
export const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name });
export const heading = (page: Page) => page.getByRole("heading", { level: 1 });

/** Names are unique on a server, which the tests share. */
export function newName(stem: string): string {
  return `${stem} ${randomInt(1e9)}`;
}

export async function takeName(page: Page, stem: string): Promise<string> {
  const name = newName(stem);
  await page.goto("/account");
  await page.getByLabel("Name", { exact: true }).fill(name);
  await button(page, "Save the name").click();
  await expect(page.getByRole("banner")).toContainText(name);
  return name;
}

/** Opens a lobby, and gives its invite link. */
export async function host(page: Page, game: string, players?: number): Promise<string> {
  await page.goto(`/host/${game}`);
  if (players)
    await page
      .getByRole("radio", { name: String(players) })
      .first()
      .check();
  await button(page, "Open the table").click();
  return page.getByRole("textbox", { name: "Invite link" }).inputValue();
}

export async function accept(page: Page, invite: string) {
  await page.goto(invite);
  await button(page, "Take a seat").click();
}

/** Plays a table to its end by the server's suggestions, without showing it. */
export async function playOut(pages: Page[], tableId: string) {
  for (const page of pages) {
    const { commitment } = (await call(page, "MatchService/GetMatch", { tableId })).match.table;
    await call(page, "TableService/TakeSeat", { requestId: "sit", tableId, commitment });
  }
  for (;;) {
    for (const page of pages) {
      const { update } = await call(page, "TableService/GetView", { tableId, suggestion: true });
      if (update.result) {
        const ended = async () =>
          (await call(page, "MatchService/GetMatch", { tableId })).match.endTime;
        return expect.poll(ended).toBeTruthy();
      }
      if (!update.prompt) continue;
      const { id, suggestion } = update.prompt;
      const move = { text: suggestion.text };
      await call(page, "TableService/SubmitMove", { requestId: id, promptId: id, tableId, move });
    }
  }
}
