/**
 * Which tabs may hold a stream open. Over HTTP/1.1 a browser has six connections to a server for
 * all its tabs, and once streams hold them all, nothing else loads. So only the three visible tabs
 * that were used last have a stream, and the others poll.
 */

import { computed, effect, signal } from "@preact/signals";
import { randomId } from "../api";
import { stored } from "../storage";

const MOST_STREAMS = 3;

const thisTab = randomId();

/** Newest first. A tab that crashed needs no clearing up, since newer ones push it out. */
const holders = stored<string[]>("streaming-tabs", []);

export const visible = signal(!document.hidden);
document.addEventListener("visibilitychange", () => {
  visible.value = !document.hidden;
});

export const mayStream = computed(() => visible.value && holders.value.includes(thisTab));

function otherHolders(): string[] {
  holders.refresh();
  return holders.peek().filter((tab) => tab !== thisTab);
}

function claim() {
  if (visible.peek()) holders.value = [thisTab, ...otherHolders()].slice(0, MOST_STREAMS);
}

function release() {
  holders.value = otherHolders();
}

/** Competes for a stream until `stop` is aborted. */
export function wantStream(stop: AbortSignal) {
  const onVisibility = visible.subscribe((shown) => (shown ? claim() : release()));
  const onFreePlace = effect(() => {
    if (!mayStream.value && holders.value.length < MOST_STREAMS) claim();
  });
  for (const use of ["focus", "pointerdown", "keydown"]) {
    addEventListener(use, () => mayStream.peek() || claim(), { signal: stop });
  }
  stop.addEventListener("abort", () => {
    onVisibility();
    onFreePlace();
    release();
  });
}
