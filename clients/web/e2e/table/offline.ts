// A table with no server: the real rules answer through a pipe, so any position can be reached at once.

import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { test as base, expect, type Page } from "@playwright/test";
import { build } from "vite";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const PYTHON = process.env.CARDHALL_PYTHON ?? here("../../../../.venv/bin/python");
const ORIGIN = "http://table.test";
const NAMES = ["Ann", "brisk-marten-40213", "小明", "Dee", "Bot 1", "Femi", "Gus", "Hana"];

export interface Position {
  game: string;
  seats: number;
  options?: Record<string, string>;
  seed?: string;
  names?: string[];
  language?: "en" | "zh-Hant";
  /** Arguments for `OfflineMatch.skip`, each applied in turn. */
  skip?: { until: string; prefer?: string; avoid?: string }[];
  /** Show the first-time guide. */
  isNew?: boolean;
}

export interface OfflineTable {
  /** The verbs of the moves that the page has sent, and its other requests. */
  sent: string[];
  ask(request: object): Promise<{ result?: unknown; error?: string }>;
  /** Gives the page updates, in protobuf's JSON form. */
  push(updates: unknown): Promise<void>;
  close(): void;
}

export async function buildPage(outDir: string): Promise<void> {
  const configFile = here("../../vite.config.ts");
  await build({ configFile, root: here("."), logLevel: "error", build: { outDir } });
}

export async function openTable(
  page: Page,
  built: string,
  position: Position,
): Promise<OfflineTable> {
  const {
    game,
    seats,
    options = {},
    seed = "a",
    names = NAMES,
    language = "en",
    skip = [],
    isNew,
  } = position;
  const setup = JSON.stringify({ game, seats, options, seed, language, names });
  const rules = spawn(PYTHON, [here("offline_match.py"), setup], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const answers = createInterface(rules.stdout)[Symbol.asyncIterator]();
  const table: OfflineTable = {
    sent: [],
    async ask(request: { call?: string; move?: { verb: string }; what?: string }) {
      if (request.what) return { result: table.sent.push(request.what) };
      if (request.call === "submit") table.sent.push(request.move?.verb ?? "");
      rules.stdin.write(`${JSON.stringify(request)}\n`);
      return JSON.parse((await answers.next()).value);
    },
    push: (updates) => page.evaluate(`push(${JSON.stringify(updates)})`),
    close: () => rules.kill(),
  };
  for (const step of skip) {
    const { error } = await table.ask({ call: "skip", ...step });
    if (error) {
      table.close();
      throw new Error(error);
    }
  }

  await page.exposeFunction("askRules", (request: object) => table.ask(request));
  await page.addInitScript((saved) => Object.assign(localStorage, saved) && undefined, {
    "cardhall.language": `"${language}"`,
    "cardhall.guides-seen": JSON.stringify(isNew ? [] : [game]),
  });
  await page.route(`${ORIGIN}/**`, (route) => {
    const path = join(built, new URL(route.request().url()).pathname);
    return route.fulfill(existsSync(path) ? { path } : { status: 404 });
  });
  await page.goto(`${ORIGIN}/index.html`);
  return table;
}

type Fixtures = { open: (position: Position) => Promise<OfflineTable> };

export const test = base.extend<Fixtures, { built: string }>({
  built: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it
    async ({}, use) => {
      const folder = await mkdtemp(join(tmpdir(), "cardhall-table-"));
      await buildPage(folder);
      await use(folder);
      await rm(folder, { recursive: true });
    },
    { scope: "worker" },
  ],
  open: async ({ page, built }, use) => {
    let table: OfflineTable | undefined;
    const faults: Error[] = [];
    page.on("pageerror", (fault) => faults.push(fault));
    await use(async (position) => (table = await openTable(page, built, position)));
    table?.close();
    expect(faults).toEqual([]);
  },
});
