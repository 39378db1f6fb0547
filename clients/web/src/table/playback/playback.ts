import type { Event } from "@api/cards_pb";
import type { Game } from "@api/games_pb";
import { batch, signal } from "@preact/signals";
import { reducedMotion } from "../../preferences";
import type { Change } from "../feed";
import type { Scene } from "./scene";
import { type Step, stepsOf } from "./steps";

/** A table whose cards have moved in no more events than this has only just been dealt. */
const DEALING_EVENTS = 3;

/** Shows a table's changes one step at a time, and hurries when it falls behind. */
export class Playback {
  readonly step = signal<Step | undefined>(undefined);
  /** The last change that has been shown to its end. */
  readonly settled = signal<Change | undefined>(undefined);
  /** The last event worth a caption. */
  readonly caption = signal<Event | undefined>(undefined);
  readonly lastSummary = signal<readonly Event[] | undefined>(undefined);
  /** The steps still to come. */
  readonly backlog = signal<readonly Step[]>([]);
  /** Called just before a step is drawn, while the last one can still be measured. */
  onStep: (step: Step) => void = () => {};
  private queue: Step[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** `pauses` says whether to wait at each deal's summary until `resume` is called. */
  constructor(
    private readonly game: Pick<Game, "totalUnit">,
    private readonly pauses: () => boolean,
  ) {}

  add(change: Change): void {
    const before: Scene = (this.queue.at(-1) ?? this.step.peek())?.scene ?? {};
    const isFresh = !before.view && !change.update.result && this.pauses();
    const moving = change.events.filter((event) => event.movements.length).length;
    const follows = !change.jump || (isFresh && moving > 0 && moving <= DEALING_EVENTS);
    const animated = follows && !reducedMotion.peek() && !globalThis.document?.hidden;
    if (!animated) this.dropAnimation();
    this.queue.push(
      ...stepsOf(change, before, { animated, totalsAreChips: this.game.totalUnit === "chips" }),
    );
    this.advance();
  }

  /** Goes straight to the next summary, or to the present. */
  skip(): void {
    this.dropAnimation();
    this.advance();
  }

  /** Goes on from a summary. */
  resume(): void {
    if (this.step.peek()?.summary) this.advance(true);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private dropAnimation(): void {
    this.stop();
    this.queue = this.queue.map((step) => ({ ...step, ms: 0 }));
  }

  private advance(resuming = false): void {
    batch(() => {
      let isPaused = !resuming && Boolean(this.step.peek()?.summary) && this.pauses();
      while (!isPaused && this.timer === undefined) {
        const step = this.queue.shift();
        if (!step) break;
        this.show(step);
        isPaused = Boolean(step.summary) && this.pauses();
      }
      this.backlog.value = [...this.queue];
    });
  }

  private show(step: Step): void {
    this.onStep(step);
    this.step.value = step;
    if (step.settles) this.settled.value = step.change;
    if (step.summary) this.lastSummary.value = step.summary;
    const { event } = step;
    if (event && event.kind !== "dealt" && event.kind !== "scored") this.caption.value = event;
    if (!step.ms) return;
    const changesBehind = this.queue.filter((later) => later.settles && later.ms).length;
    const hurry = Math.max(1, changesBehind * 0.7);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.advance();
    }, step.ms / hurry);
  }
}
