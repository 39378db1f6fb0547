import type { Event } from "@api/cards_pb";
import type { Change } from "../feed";
import { type Scene, sceneAfter } from "./scene";

/** One thing to show. A change is shown as one step for each of its events. */
export interface Step {
  change: Change;
  scene: Scene;
  event?: Event;
  /** How long it stays before the next. */
  ms: number;
  /** It is the change's last. */
  settles?: boolean;
  /** Set on the step that shows a deal's summary: the events that closed the deal. */
  summary?: readonly Event[];
}

interface Manner {
  animated: boolean;
  /** Payments change the seats' totals. */
  totalsAreChips: boolean;
}

/** `before` is what is on the table when the change comes. */
export function stepsOf(change: Change, before: Scene, manner: Manner): Step[] {
  const { animated, totalsAreChips } = manner;
  const events = change.events.filter((event) => event.kind !== "chat");
  const steps: Step[] = [];
  let scene = before;
  let start = 0;
  for (const [index, event] of events.entries()) {
    const rest = events.slice(index);
    const end = rest.findIndex((later) => later.kind === "deal_ended");
    const goal = end < 0 ? change.update : (rest[end]?.end ?? scene);
    const movesLater = rest.slice(1, end < 0 ? undefined : end + 1).some(movesAnything);
    if (animated) {
      scene = movesLater ? sceneAfter(scene, event, goal, totalsAreChips) : goal;
      steps.push({ change, scene, event, ms: duration(event, rest[1]) });
    }
    if (end === 0 && !change.update.reset) {
      steps.push({ change, scene: goal, ms: 0, summary: events.slice(start, index + 1) });
    }
    if (end === 0 || event.kind === "deal_started") start = index;
  }
  const last = steps.at(-1)?.event ? steps.pop() : undefined;
  const event = animated ? last?.event : events.at(-1);
  return [...steps, { change, scene: change.update, event, ms: last?.ms ?? 0, settles: true }];
}

function movesAnything(event: Event): boolean {
  return event.movements.length > 0 || event.payments.length > 0;
}

function duration(event: Event, next: Event | undefined): number {
  if (event.kind === "deal_ended") return 1100;
  if (event.kind === "scored") return event.payments.length ? 150 : 0;
  if (event.kind === "dealt") return 750;
  if (next?.kind === "dealt") return 60;
  if (event.movements.length) return event.sets.length ? 600 : 450;
  if (event.payments.length)
    return next?.kind === event.kind ? 120 : event.cards.length ? 1100 : 550;
  return 350;
}
