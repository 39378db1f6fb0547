import type { Page } from "@playwright/test";

/**
 * Playwright keeps every page visible, so this tells the page that it is hidden. It also holds the
 * page's timers back for a minute, which is the worst that a browser does to a hidden tab.
 */
export function hide(page: Page) {
  return page.evaluate(() => {
    const onTime = window.setTimeout;
    const late = (run: () => void, ms = 0) => onTime(run, document.hidden ? ms + 60_000 : ms);
    Object.assign(window, { setTimeout: late });
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
}

export function show(page: Page) {
  return page.evaluate(() => {
    Reflect.deleteProperty(document, "hidden");
    document.dispatchEvent(new Event("visibilitychange"));
  });
}
