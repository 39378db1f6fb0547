import { Failures, sleep } from "../api/retries";
import { stored } from "../storage";

const LEAST_GAP_MS = 10_000;

const reloadedAt = stored("reloaded-at", 0);

/**
 * A part of the client fails to load when an upgrade has replaced its file, or the server is away.
 * Either way the page is reloaded at the same address, which brings the names of the new files.
 */
export function reloadWhenOutdated() {
  addEventListener("vite:preloadError", reloadOnceServerAnswers, { once: true });
}

async function reloadOnceServerAnswers() {
  // If the new files are broken too, this keeps the page from reloading without a pause.
  if (Date.now() - reloadedAt.peek() < LEAST_GAP_MS) await sleep(LEAST_GAP_MS);
  const failures = new Failures();
  while (!(await serverAnswers())) await failures.backOff(undefined);
  reloadedAt.value = Date.now();
  location.reload();
}

function serverAnswers(): Promise<boolean> {
  return fetch("/", { cache: "no-store" }).then(
    (response) => response.ok,
    () => false,
  );
}
