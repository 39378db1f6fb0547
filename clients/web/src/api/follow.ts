import { Code, ConnectError } from "@connectrpc/connect";
import { isTransient } from "./refusals";
import { Failures, sleep } from "./retries";

const FIRST_MESSAGE_MS = 15_000;
const HIDDEN_POLL_MS = 2000;
const MISSED_HEARTBEATS = 3;

interface Beating {
  heartbeat?: { intervalMs: number };
}

type Open<Message> = (signal: AbortSignal) => AsyncIterable<Message>;

/**
 * Follows a stream whose every opening tells the whole present, such as a lobby's, until `stop` is
 * aborted. It opens the stream again after a failure or a silence, and throws any other refusal.
 *
 * Over HTTP/1.1 a browser has six connections to a server for all its tabs. So a hidden tab holds
 * no stream: it opens one every few seconds, and closes it after the first message.
 */
export async function follow<Message extends Beating>(
  open: Open<Message>,
  receive: (message: Message) => void,
  stop: AbortSignal,
): Promise<void> {
  const failures = new Failures();
  while (!stop.aborted) {
    const attempt = new AbortController();
    const end = () => attempt.abort();
    stop.addEventListener("abort", end, { signal: attempt.signal });
    document.addEventListener("visibilitychange", end, { signal: attempt.signal });
    try {
      for await (const message of untilSilent(open, attempt.signal)) {
        failures.clear();
        receive(message);
        if (document.hidden || stop.aborted) break;
      }
      if (document.hidden) await sleep(HIDDEN_POLL_MS, attempt.signal);
      else await failures.backOff(undefined, attempt.signal);
    } catch (error) {
      if (attempt.signal.aborted) continue;
      if (!isTransient(error)) {
        failures.clear();
        throw error;
      }
      await failures.backOff(error, attempt.signal);
    } finally {
      end();
    }
  }
  failures.clear();
}

/** One opening of a stream. It fails if the server falls silent, and closes when its reader stops. */
export async function* untilSilent<Message extends Beating>(
  open: Open<Message>,
  stop: AbortSignal,
): AsyncIterable<Message> {
  if (stop.aborted) return;
  const stream = new AbortController();
  stop.addEventListener("abort", () => stream.abort(), { signal: stream.signal });
  const giveUp = () => stream.abort(new ConnectError("the stream fell silent", Code.Unavailable));
  let patienceMs = FIRST_MESSAGE_MS;
  let timer = setTimeout(giveUp, patienceMs);
  try {
    for await (const message of open(stream.signal)) {
      if (message.heartbeat) patienceMs = MISSED_HEARTBEATS * message.heartbeat.intervalMs;
      clearTimeout(timer);
      timer = setTimeout(giveUp, patienceMs);
      yield message;
    }
  } finally {
    clearTimeout(timer);
    stream.abort();
  }
}
