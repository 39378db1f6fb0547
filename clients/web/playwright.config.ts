import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";
import { INSECURE_HOST } from "./e2e/support/platform";

const folders = (process.env.PATH ?? "").split(delimiter);

/** The first of these programs that the system has. With none, Playwright uses its own Chromium. */
function browser(...names: string[]) {
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const args = [
    `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`,
    "--no-proxy-server",
    "--disable-gpu",
  ];
  return { launchOptions: { executablePath: paths.find(existsSync), args } };
}

const FULL = ["chromium", "chromium-browser"];

export default defineConfig({
  testDir: "e2e",
  workers: 1,
  forbidOnly: true,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    viewport: { width: 360, height: 640 },
    hasTouch: true,
    isMobile: true,
    locale: "en-GB",
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
  },
  // The headless shell is much lighter, but it refuses to show notifications.
  projects: [
    { name: "shell", grepInvert: /notification/, use: browser("chromium-headless-shell", ...FULL) },
    { name: "full", grep: /notification/, use: browser(...FULL) },
  ],
});
