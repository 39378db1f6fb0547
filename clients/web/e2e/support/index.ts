import AxeBuilder from "@axe-core/playwright";
import {
  type BrowserContext,
  type BrowserContextOptions,
  test as base,
  expect,
  type Page,
} from "@playwright/test";
import { Platform } from "./platform";

export { CARDHALL, Platform } from "./platform";
export { expect };

interface Fixtures {
  /** Opens a page in another browser, with no login: another player, or a second device. */
  newPlayer: (options?: BrowserContextOptions) => Promise<Page>;
  /** Fails the test if a page throws, or breaks the content security policy. */
  faults: string[];
}

function watchForFaults(context: BrowserContext, faults: string[]) {
  context.on("weberror", (fault) => faults.push(String(fault.error())));
  context.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
}

export const test = base.extend<Fixtures, { platform: Platform }>({
  platform: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it
    async ({}, use) => {
      const platform = new Platform();
      try {
        await platform.start();
        await use(platform);
      } finally {
        await platform.remove();
      }
    },
    { scope: "worker", timeout: 120_000 },
  ],

  baseURL: ({ platform }, use) => use(platform.url),

  faults: [
    async ({ context }, use) => {
      const faults: string[] = [];
      watchForFaults(context, faults);
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],

  newPlayer: async ({ browser, faults }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async (options) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      watchForFaults(context, faults);
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

/** axe finds no fault against WCAG 2.2 AA, and the page doesn't scroll sideways. */
export async function expectAccessible(page: Page) {
  await page.waitForFunction(() =>
    document
      .getAnimations()
      .every(
        (each) =>
          each.playState !== "running" || Number(each.effect?.getComputedTiming().endTime) > 2000,
      ),
  );
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations } = await new AxeBuilder({ page }).withTags(tags).setLegacyMode().analyze();
  const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
  expect(found).toEqual([]);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width).toBeLessThanOrEqual(page.viewportSize()?.width ?? 0);
}

/** Makes a call as the page's player, who must have a login, in Connect's JSON. */
export async function call(page: Page, method: string, request: object = {}) {
  const answer = await page.evaluate(
    async ([method, body]) => {
      const read = (name: string) => JSON.parse(localStorage.getItem(`cardhall.${name}`) ?? "null");
      const { token } = read("logins")[read("server")];
      const headers = { "content-type": "application/json", authorization: `Bearer ${token}` };
      const response = await fetch(`/cardhall.v1.${method}`, { method: "POST", headers, body });
      return { ok: response.ok, body: await response.json() };
    },
    [method, JSON.stringify(request)],
  );
  if (!answer.ok) throw new Error(`${method}: ${JSON.stringify(answer.body)}`);
  return answer.body;
}
