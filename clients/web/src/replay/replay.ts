import type { Step } from "@api/play_pb";
import type { Update } from "@api/table_pb";
import { batch, signal } from "@preact/signals";
import { Feed } from "../table/feed";

const STEP_MS = 1100;
const END_OF_DEAL_MS = 3000;

/** A position in a finished match, which it shows by feeding its steps to the table. */
export class Replay {
  readonly feed = new Feed();
  readonly steps = signal<readonly Update[]>([]);
  readonly position = signal(0);
  readonly playing = signal(false);
  #timer?: ReturnType<typeof setTimeout>;

  constructor(position = 0) {
    this.position.value = position;
  }

  /** Every point of view has the same steps, so the position stays. */
  load(steps: readonly Step[]) {
    batch(() => {
      this.steps.value = steps.flatMap(({ update }) => update ?? []);
      this.#show(this.position.peek(), { animate: false });
    });
  }

  goTo(position: number) {
    this.pause();
    if (this.#within(position) === this.position.peek()) return;
    this.#show(position, { animate: position === this.position.peek() + 1 });
  }

  step(by: number) {
    this.goTo(this.position.peek() + by);
  }

  playOrPause() {
    if (this.playing.peek()) return this.pause();
    this.playing.value = true;
    if (!this.#isAtEnd) return this.#advance();
    this.#show(0, { animate: false });
    this.#timer = setTimeout(() => this.#advance(), STEP_MS);
  }

  pause() {
    clearTimeout(this.#timer);
    this.playing.value = false;
  }

  get #isAtEnd(): boolean {
    return this.position.peek() >= this.steps.peek().length - 1;
  }

  #within(position: number): number {
    return Math.max(0, Math.min(position, this.steps.peek().length - 1));
  }

  #advance() {
    this.#show(this.position.peek() + 1, { animate: true });
    if (this.#isAtEnd) return this.pause();
    const endsDeal = this.feed.latest.peek()?.events.some(({ kind }) => kind === "deal_ended");
    this.#timer = setTimeout(() => this.#advance(), endsDeal ? END_OF_DEAL_MS : STEP_MS);
  }

  #show(wanted: number, { animate }: { animate: boolean }) {
    const position = this.#within(wanted);
    const steps = this.steps.peek();
    const update = steps[position];
    if (!update) return;
    this.position.value = position;
    if (animate) return this.feed.push(update);
    const past = steps.slice(0, position + 1);
    const start = past.findLastIndex(({ events }) => events.some((e) => e.kind === "deal_started"));
    const events = past.slice(Math.max(start, 0)).flatMap((step) => step.events);
    this.feed.push({ ...update, reset: true, events });
  }
}
