import { signal } from "@preact/signals";
import { isTransient, reasonOf, retryAfterMs } from "./refusals";

const FIRST_WAIT_MS = 50;
const LONGEST_WAIT_MS = 1000;
const KEEP_TRYING_MS = 60_000;
const QUIET_FAILURES = 4;

/** How many calls and streams have been failing for long enough to tell the player. */
export const struggling = signal(0);

/** The wait after some failures in a row, from 1: it doubles, less up to half at random. */
export function backoffMs(failures: number, error?: unknown): number {
  const wait = Math.min(FIRST_WAIT_MS * 2 ** (failures - 1), LONGEST_WAIT_MS);
  return Math.max(wait * (1 - Math.random() / 2), retryAfterMs(error));
}

/** Resolves after the time, or as soon as `stop` is aborted. */
export function sleep(ms: number, stop?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      stop?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, stop?.aborted ? 0 : ms);
    stop?.addEventListener("abort", wake);
  });
}

/** Counts one caller's failures in a row, and keeps `struggling` up to date. */
export class Failures {
  #count = 0;
  #reported = false;

  /** Notes a failure, and waits until it is time to try again. */
  backOff(error: unknown, stop?: AbortSignal): Promise<void> {
    this.#count += 1;
    this.#report(this.#count > QUIET_FAILURES && reasonOf(error) !== "RATE_LIMITED");
    return sleep(backoffMs(this.#count, error), stop);
  }

  clear() {
    this.#count = 0;
    this.#report(false);
  }

  #report(failing: boolean) {
    struggling.value = struggling.peek() + Number(failing) - Number(this.#reported);
    this.#reported = failing;
  }
}

/** Repeats an attempt while it fails in a way that may pass, for up to a minute. */
export async function withRetries<T>(attempt: () => Promise<T>, stop?: AbortSignal): Promise<T> {
  const deadline = Date.now() + KEEP_TRYING_MS;
  const failures = new Failures();
  try {
    for (;;) {
      try {
        return await attempt();
      } catch (error) {
        const late = Date.now() + retryAfterMs(error) > deadline;
        if (stop?.aborted || late || !isTransient(error)) throw error;
        await failures.backOff(error, stop);
      }
    }
  } finally {
    failures.clear();
  }
}
