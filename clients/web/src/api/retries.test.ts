import { Code, ConnectError } from "@connectrpc/connect";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { untilSilent } from "./follow";
import { isTransient } from "./refusals";
import { struggling, withRetries } from "./retries";

function refusal(code: Code, reason = "", retryAfterMs = 0) {
  const metadata = { "cardhall-reason": reason, "cardhall-retry-after-ms": String(retryAfterMs) };
  return new ConnectError("refused", code, metadata);
}

/** The times at which a call was tried, if it fails so often in this way, and what came of it. */
async function attempts(error: Error, failures: number) {
  const start = Date.now();
  const times: number[] = [];
  const outcome = withRetries(async () => {
    if (times.push(Date.now() - start) <= failures) throw error;
    return "done";
  }).catch((thrown) => thrown);
  await vi.runAllTimersAsync();
  return { times, outcome: await outcome };
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.spyOn(Math, "random").mockReturnValue(0);
});
afterEach(() => vi.useRealTimers());

test.each([
  [Code.Unavailable, "ENGINE_AWAY", true],
  [Code.ResourceExhausted, "RATE_LIMITED", true],
  [Code.Unknown, "", true],
  [Code.DeadlineExceeded, "", true],
  [Code.Internal, "SERVER_FAULT", false],
  [Code.ResourceExhausted, "TOO_MANY_TRIES", false],
  [Code.FailedPrecondition, "STALE_PROMPT", false],
])("code %i with reason '%s' is retried: %s", (code, reason, retried) => {
  expect(isTransient(refusal(code, reason))).toBe(retried);
});

test("the wait doubles from 50 ms up to a second", async () => {
  expect(await attempts(refusal(Code.Unavailable), 7)).toEqual({
    times: [0, 50, 150, 350, 750, 1550, 2550, 3550],
    outcome: "done",
  });
});

test("a rate limit is waited out", async () => {
  const { times } = await attempts(refusal(Code.ResourceExhausted, "RATE_LIMITED", 4000), 1);
  expect(times).toEqual([0, 4000]);
});

test("it gives up after a minute, and says meanwhile that it is struggling", async () => {
  const seen: number[] = [];
  const unsubscribe = struggling.subscribe((count) => seen.push(count));
  const error = refusal(Code.Unavailable);
  const { times, outcome } = await attempts(error, Number.POSITIVE_INFINITY);
  unsubscribe();
  expect([outcome, times.at(-1), seen]).toEqual([error, 60_550, [0, 1, 0]]);
});

test("a stream is given up after three heartbeats' silence", async () => {
  async function* open(signal: AbortSignal) {
    yield { heartbeat: { intervalMs: 2000 } };
    await new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  }
  const start = Date.now();
  const stream = untilSilent(open, new AbortController().signal)[Symbol.asyncIterator]();
  await stream.next();
  const ending = stream.next().catch((error) => error);
  await vi.runAllTimersAsync();
  expect([isTransient(await ending), Date.now() - start]).toEqual([true, 6000]);
});
