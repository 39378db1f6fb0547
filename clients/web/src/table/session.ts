import type { Event } from "@api/cards_pb";
import { computed, effect, type Signal, signal, untracked } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Hand } from "./hand/hand";
import type { CardKey } from "./hand/order";
import type { TableProps } from "./model";
import { toggled } from "./move/draft";
import { forcedMove, isForced } from "./move/forced";
import { LATE_TAP_MS, Turn } from "./move/turn";
import { Playback } from "./playback/playback";
import { playSound } from "./playback/sound";
import { muted, passesWhenForced } from "./settings";

export type SheetName =
  "help" | "log" | "menu" | "players" | "summary" | "leave" | "host" | "end" | "join";

/** All that the table's components share. */
export class Session {
  readonly playback: Playback;
  readonly hand: Hand;
  readonly picks = signal<CardKey[]>([]);
  readonly turn = signal<Turn | undefined>(undefined);
  readonly sheet = signal<SheetName | undefined>(undefined);

  /** The present, which the cards on screen may lag behind. */
  readonly update = computed(() => this.props.value.feed.latest.value?.update);
  readonly scene = computed(() => this.playback.step.value?.scene ?? {});
  readonly occupants = computed(() => this.update.value?.table?.occupants ?? []);
  readonly names = computed(() => this.occupants.value.map((occupant) => occupant.name));
  readonly game = computed(() => this.props.value.game);
  readonly actions = computed(() => this.props.value.actions);

  /** The table, while the viewer plays at one among friends: one that has a host. */
  readonly hostedTable = computed(() => {
    const { table, result } = this.update.value ?? {};
    return table?.hostId && !result && this.actions.value ? table : undefined;
  });

  readonly isHost = computed(() => {
    const viewer = this.occupants.value[this.update.value?.seat ?? -1];
    return Boolean(viewer) && this.hostedTable.value?.hostId === viewer?.playerId;
  });

  /** The seats being asked, once the screen has caught up with them. */
  readonly asked = computed(() => {
    const step = this.playback.step.value;
    return step?.settles ? step.change.update.asked : [];
  });

  /** The open prompt, once the screen has shown all that led to it. */
  private readonly prompt = computed(() => {
    const prompt = this.update.value?.prompt;
    const isReached = prompt?.id === this.playback.settled.value?.update.prompt?.id;
    return isReached && this.actions.value ? prompt : undefined;
  });

  private turnEndedAt = -Infinity;

  constructor(readonly props: Signal<TableProps>) {
    this.playback = new Playback(props.peek().game, () => !props.peek().controls);
    this.hand = new Hand(
      props.peek().game.id,
      computed(() => this.scene.value.privateView?.zones[0]),
      computed(() => this.playback.step.value?.change.update.handOrders ?? []),
    );
  }

  /** Follows the feed, until the function that it returns is called. */
  start(): () => void {
    const { feed } = this.props.peek();
    const present = feed.latest.peek();
    if (present) this.playback.add({ ...present, jump: true });
    const promptKey = computed(
      () => this.prompt.value && this.prompt.value.id + this.prompt.value.text,
    );
    const forcedId = computed(() => this.update.value && forcedMove(this.update.value)?.promptId);
    const deal = computed(() => this.scene.value.view?.deal);
    const stops = [
      feed.listen((change) => this.playback.add(change)),
      effect(() => (promptKey.value ? untracked(() => this.beginTurn()) : undefined)),
      effect(() => (forcedId.value && passesWhenForced.value ? this.declineSoon() : undefined)),
      deal.subscribe(() => {
        this.hand.ownOrder.value = undefined;
        this.picks.value = [];
      }),
      this.hand.keys.subscribe((held) => {
        this.picks.value = this.picks.peek().filter((key) => held.includes(key));
      }),
      () => this.playback.stop(),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }

  tapCard(key: CardKey): void {
    const turn = this.turn.value;
    if (this.hand.ordering.value) this.hand.tapToOrder(key);
    else if (!turn) this.picks.value = toggled(this.picks.value, key);
    else if (!turn.sent.value) turn.draft.toggle(key);
  }

  isMuted(event: Event): boolean {
    const speaker = this.occupants.value[event.seat ?? -1];
    return event.kind === "chat" && muted.value.includes(speaker?.playerId ?? "");
  }

  private beginTurn(): (() => void) | undefined {
    const [prompt, actions] = [this.prompt.value, this.actions.value];
    if (!prompt || !actions) return undefined;
    const turn = new Turn(prompt, this.picks, () => this.hand.keys.value, actions);
    const wait = this.turnEndedAt + LATE_TAP_MS - performance.now();
    turn.accepting.value = wait <= 0;
    const timer = setTimeout(() => (turn.accepting.value = true), wait);
    if (!isForced(prompt) && wait <= 0) playSound("turn");
    this.turn.value = turn;
    return () => {
      clearTimeout(timer);
      turn.previews.close();
      this.turn.value = undefined;
      this.turnEndedAt = performance.now();
    };
  }

  private declineSoon(): (() => void) | undefined {
    const update = this.update.peek();
    const forced = update && forcedMove(update);
    if (!forced) return undefined;
    const timer = setTimeout(() => {
      const turn = this.turn.peek();
      if (turn) void turn.send(forced.answer, { keepPicks: true });
      // If this fails, the prompt is still there for the player when the screen catches up.
      else
        this.actions
          .peek()
          ?.submit(forced.promptId, forced.answer.move)
          .catch(() => {});
    }, forced.pauseMs);
    return () => clearTimeout(timer);
  }

  /** A bot holds the viewer's seat. */
  get isAway(): boolean {
    return this.occupants.value[this.update.value?.seat ?? -1]?.away ?? false;
  }
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("This component must be inside a Table.");
  return session;
}
