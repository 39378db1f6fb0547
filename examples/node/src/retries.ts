// The published policy for retries and heartbeats.

import { setTimeout as sleep } from "node:timers/promises";
import { status, type ServiceError } from "@grpc/grpc-js";
import type { PlayResponse } from "./messages.js";

const PATIENCE_MS = 60_000;
const FIRST_WAIT_MS = 50;
const LONGEST_WAIT_MS = 1000;
const FIRST_SILENCE_MS = 15_000;
const BROKEN_CODES = [
  status.UNAVAILABLE,
  status.DEADLINE_EXCEEDED,
  status.CANCELLED,
  status.INTERNAL,
  status.UNKNOWN,
];

/** The server said no, with a stable reason. */
export class Refusal extends Error {
  constructor(
    readonly code: status,
    readonly reason: string,
    message: string,
    readonly retryAfterMs = 0,
  ) {
    super(`${message} (${reason})`);
  }
}

/** The connection failed, so a request may or may not have arrived. */
export class Broken extends Error {}

export function explain(error: ServiceError): Error {
  const [reason] = error.metadata?.get("cardhall-reason") ?? [];
  const [wait = 0] = error.metadata?.get("cardhall-retry-after-ms") ?? [];
  if (reason) return new Refusal(error.code, String(reason), error.details, Number(wait));
  return BROKEN_CODES.includes(error.code) ? new Broken(error.message) : error;
}

function willPass(error: unknown): boolean {
  if (!(error instanceof Refusal)) return error instanceof Broken;
  return error.code === status.UNAVAILABLE || error.reason === "RATE_LIMITED";
}

export class Backoff {
  private failures = 0;
  private waitedMs = 0;

  succeeded(): void {
    this.failures = this.waitedMs = 0;
  }

  async waitOrThrow(error: unknown): Promise<void> {
    if (!willPass(error) || this.waitedMs > PATIENCE_MS) throw error;
    const longest = Math.min(FIRST_WAIT_MS * 2 ** this.failures++, LONGEST_WAIT_MS);
    const asked = error instanceof Refusal ? error.retryAfterMs : 0;
    const wait = asked + (longest * (1 + Math.random())) / 2;
    this.waitedMs += wait;
    await sleep(wait);
  }
}

type Beating = Pick<PlayResponse, "heartbeat"> & Partial<Pick<PlayResponse, "ending">>;
type Stream<Message> = AsyncIterable<Message> & { cancel(): void };

/** A stream's messages. Whenever it breaks or misses three heartbeats, `open` is called again. */
export async function* reopening<Message extends Beating>(
  open: () => Stream<Message>,
): AsyncGenerator<Message, never> {
  const backoff = new Backoff();
  for (;;) {
    const stream = open();
    let silenceMs = FIRST_SILENCE_MS;
    let watchdog = setTimeout(() => stream.cancel(), silenceMs);
    let failure: Error = new Broken("the server hung up");
    try {
      for await (const message of stream) {
        if (message.ending) {
          const { code, reason, message: text, retryAfterMs } = message.ending;
          failure = new Refusal(code, reason, text, retryAfterMs);
          break;
        }
        backoff.succeeded();
        if (message.heartbeat) silenceMs = 3 * message.heartbeat.intervalMs;
        clearTimeout(watchdog);
        yield message;
        watchdog = setTimeout(() => stream.cancel(), silenceMs);
      }
    } catch (error) {
      failure = explain(error as ServiceError);
    } finally {
      clearTimeout(watchdog);
      stream.cancel();
    }
    await backoff.waitOrThrow(failure);
  }
}
