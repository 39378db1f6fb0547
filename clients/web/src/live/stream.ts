import type { Update } from "@api/table_pb";
import { signal } from "@preact/signals";
import { backoffMs, me, untilSilent } from "../api";
import { language } from "../i18n";
import { type Connection, EXTRAS } from "../table/model";
import { isWorthRetrying, tables } from "./calls";
import { mayStream, visible } from "./tabs";
import { sleepUnthrottled } from "./timer";

const POLL_MS = 1500;
const UNNOTICED_GAP_MS = 700;

/** `rejoined` marks the first whole update of each stream that the player is looking at. */
type Receive = (update: Update, rejoined: boolean) => void;

/** Delivers each of a table's updates once and in order, through any number of broken streams. */
export class TableStream {
  readonly connection = signal<Connection>("connecting");
  /** The seats whose players are connected, while that is known. */
  readonly present = signal<readonly number[] | undefined>(undefined);

  /** A change of language drops the cursor, so that the log is told again in the new one. */
  #cursor = { value: "", language: "" };
  #latest?: Update;
  #attempt = new AbortController();
  #failures = 0;
  #gapTimer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly tableId: string,
    private readonly receive: Receive,
  ) {}

  /** Resolves at the table's result, or when `stop` is aborted. It rejects if it is refused. */
  async run(stop: AbortSignal): Promise<void> {
    const reopen = () => this.reopen();
    const subscriptions = [mayStream.subscribe(reopen), language.subscribe(reopen)];
    stop.addEventListener("abort", reopen);
    // A stream seldom outlives a change of network, and its silence takes long to notice.
    for (const change of ["online", "offline"]) addEventListener(change, reopen, { signal: stop });
    try {
      while (!stop.aborted && !this.#latest?.result) await this.#tryOnce();
    } finally {
      for (const unsubscribe of subscriptions) unsubscribe();
      clearTimeout(this.#gapTimer);
    }
  }

  reopen() {
    this.#attempt.abort();
  }

  async #tryOnce() {
    this.#attempt = new AbortController();
    const { signal } = this.#attempt;
    let failure: unknown;
    try {
      this.#expectAnswer();
      if (!mayStream.peek()) return await this.#poll(signal);
      await this.#watch(signal, { keepOpen: true });
    } catch (error) {
      if (!signal.aborted && !isWorthRetrying(error)) throw error;
      failure = error;
    }
    if (signal.aborted || this.#latest?.result) return;
    this.#expectAnswer();
    this.#failures += 1;
    await sleepUnthrottled(backoffMs(this.#failures, failure), signal);
  }

  async #watch(stop: AbortSignal, { keepOpen }: { keepOpen: boolean }) {
    const { tableId } = this;
    const spoken = language.peek();
    const cursor = this.#cursor.language === spoken ? this.#cursor.value : "";
    const request = {
      tableId,
      cursor,
      suggestion: true,
      extras: { ...EXTRAS, presence: keepOpen },
    };
    const headers = { "cardhall-table": encodeURIComponent(tableId) };
    const open = (signal: AbortSignal) => tables.watch(request, { signal, headers });

    let rejoined = keepOpen;
    for await (const { update, presence } of untilSilent(open, stop)) {
      if (stop.aborted) return;
      if (presence) this.present.value = presence.seats;
      if (!update) continue;
      if (hasBeenSeated(update)) {
        this.#cursor.value = "";
        return this.reopen();
      }
      this.#cursor = { value: update.cursor, language: spoken };
      this.receive(update, rejoined && !!update.table);
      if (!update.table) continue;
      this.#latest = update;
      this.#answered();
      rejoined = false;
      if (update.result || !keepOpen) return;
    }
  }

  /** Looks at the table, and opens a stream only for as long as it takes to catch up. */
  async #poll(stop: AbortSignal) {
    this.present.value = undefined;
    const { update } = await tables.getView({ tableId: this.tableId }, { signal: stop });
    this.#answered();
    if (!this.#latest || (update && isNews(update, this.#latest))) {
      await this.#watch(stop, { keepOpen: false });
    }
    if (!this.#latest?.result) await sleepUnthrottled(POLL_MS, stop);
  }

  /** Says "reconnecting" unless the server answers soon, so that a routine reopening isn't seen. */
  #expectAnswer() {
    this.#gapTimer ??= setTimeout(() => {
      if (this.#latest || this.#failures) this.connection.value = "reconnecting";
    }, UNNOTICED_GAP_MS);
  }

  #answered() {
    clearTimeout(this.#gapTimer);
    this.#gapTimer = undefined;
    this.#failures = 0;
    this.connection.value = "live";
  }
}

/** A spectator's stream stays one when the host lets them in, so they need a new stream. */
function hasBeenSeated({ table, seat }: Update): boolean {
  return seat === undefined && !!table?.occupants.some((each) => each.playerId === me.peek()?.id);
}

/** A hidden tab waits for what concerns its player: others would see each stream come and go. */
function isNews(now: Update, before: Update): boolean {
  const own = ({ seat, prompt, table }: Update) => [seat, prompt?.id, table?.status].join();
  return own(now) !== own(before) || (visible.peek() && now.cursor !== before.cursor);
}
