import type { Event } from "@api/cards_pb";
import type { Update } from "@api/table_pb";
import { batch, signal } from "@preact/signals";

/** A whole update, with every event since the last whole one. */
export interface Change {
  update: Update;
  events: readonly Event[];
  /** It doesn't simply follow the last change, so there is nothing to animate. */
  jump: boolean;
  /** When it came, by `performance.now()`. The clock counts from here. */
  time: number;
}

/** Takes a table's updates in order, and keeps the present and the log. */
export class Feed {
  readonly latest = signal<Change | undefined>(undefined);
  readonly log = signal<readonly Event[]>([]);
  private missed: Event[] = [];
  private jump = false;
  private readonly listeners = new Set<(change: Change) => void>();

  /** Give it every update, whole or not. To step back in a replay, push one with `reset`. */
  push(update: Update): void {
    if (update.reset) this.missed = [];
    this.missed.push(...update.events);
    this.jump ||= update.reset || !update.table;
    batch(() => {
      this.log.value = update.reset ? update.events : [...this.log.value, ...update.events];
      if (!update.table) return;
      const change = { update, events: this.missed, jump: this.jump, time: performance.now() };
      this.missed = [];
      this.jump = false;
      this.latest.value = change;
      for (const listener of this.listeners) listener(change);
    });
  }

  /** Calls `listener` with each later change, and returns a function that stops it. */
  listen(listener: (change: Change) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}
