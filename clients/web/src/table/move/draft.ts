import { type Choice, type Move, MoveSchema, type Prompt } from "@api/cards_pb";
import { create } from "@bufbuild/protobuf";
import { batch, type Signal, signal } from "@preact/signals";
import { type CardKey, cardOf, keyedGroups } from "../hand/order";

export const takesGroups = (choice: Choice) => choice.groupSizes.length > 0;
export const takesCards = (choice: Choice) => choice.maxCards > 0 && !takesGroups(choice);
export const takesAmount = (choice: Choice) => choice.maxAmount > 0;

/** The parts of a move that the player has put together so far, for one prompt. */
export class Draft {
  /** The choice whose groups or amount are being set. The others are out of sight meanwhile. */
  readonly opened = signal<Choice | undefined>(undefined);
  readonly groups = signal<CardKey[][]>([]);
  /** The group that the next card goes to. */
  readonly activeGroup = signal(0);
  readonly amount = signal(0);
  readonly target = signal(0);
  readonly modifier = signal("");

  /** `picks` outlives the prompt, so that a player can pick cards while they wait. */
  constructor(
    private readonly prompt: Prompt,
    readonly picks: Signal<CardKey[]>,
  ) {
    const [only, second] = prompt.choices;
    if (only && !second && (takesGroups(only) || takesAmount(only))) this.open(only);
  }

  get isGrouping(): boolean {
    return this.groups.value.length > 0;
  }

  open(choice: Choice | undefined): void {
    batch(() => {
      this.opened.value = choice;
      this.groups.value = choice?.groupSizes.map(() => []) ?? [];
      this.activeGroup.value = 0;
      this.amount.value = choice?.minAmount ?? 0;
      this.modifier.value = "";
    });
  }

  clear(): void {
    this.open(this.opened.value);
    this.setPicks([]);
  }

  /** A tap on a card of the hand. */
  toggle(key: CardKey): void {
    if (this.isGrouping) {
      if (this.groupOf(key) < 0) this.place(key, this.activeGroup.value);
      else this.remove(key);
      return;
    }
    const most = Math.max(0, ...this.prompt.choices.filter(takesCards).map((c) => c.maxCards));
    const picks = this.picks.value;
    this.setPicks(most === 1 && !picks.includes(key) ? [key] : toggled(picks, key));
  }

  setPicks(keys: CardKey[]): void {
    batch(() => {
      this.picks.value = keys;
      this.target.value = 0;
      this.modifier.value = "";
    });
  }

  groupOf(key: CardKey): number {
    return this.groups.value.findIndex((group) => group.includes(key));
  }

  /** Puts a card in a group, at the place of the card `at` if given. In a full group they swap. */
  place(key: CardKey, group: number, at?: CardKey): void {
    const sizes = this.opened.value?.groupSizes ?? [];
    const groups = this.groups.value.map((each) => [...each]);
    const [from, to] = [groups[this.groupOf(key)], groups[group]];
    if (!to) return;
    const isFull = to !== from && to.length === sizes[group];
    if (isFull && !at) return;
    const index = at ? to.indexOf(at) : to.length;
    from?.splice(from.indexOf(key), 1, ...(isFull && at ? [at] : []));
    to.splice(index, isFull ? 1 : 0, key);
    this.setGroups(groups, group);
  }

  remove(key: CardKey): void {
    const groups = this.groups.value.map((group) => group.filter((each) => each !== key));
    this.setGroups(groups, this.groupOf(key));
  }

  /** Takes on a whole move, such as a hint. */
  fill(move: Move): void {
    const choice = this.prompt.choices.find((each) => each.verb === move.verb);
    if (!choice) return;
    const groups = keyedGroups(move.groups);
    batch(() => {
      this.open(takesGroups(choice) || takesAmount(choice) ? choice : undefined);
      this.setPicks(takesCards(choice) ? groups.flat() : []);
      const bySize = choice.groupSizes.map((size) => {
        const index = groups.findIndex((group) => group.length === size);
        return index < 0 ? [] : groups.splice(index, 1).flat();
      });
      this.setGroups(bySize, 0);
      this.amount.value = move.amount;
      this.target.value = move.target;
      this.modifier.value = move.modifier;
    });
  }

  keysFor(choice: Choice): CardKey[][] {
    if (takesCards(choice)) return [this.picks.value];
    if (!takesGroups(choice)) return [];
    return choice.upTo ? this.groups.value.filter((group) => group.length) : this.groups.value;
  }

  moveFor(choice: Choice): Move {
    return create(MoveSchema, {
      verb: choice.verb,
      groups: this.keysFor(choice).map((keys) => ({ cards: keys.map(cardOf) })),
      amount: takesAmount(choice) ? this.amount.value : 0,
      target: choice.targets.length ? this.target.value : 0,
      modifier: choice.modifiers.includes(this.modifier.value) ? this.modifier.value : "",
    });
  }

  /** The active group becomes `preferred` if that has room, or else the first that has. */
  private setGroups(groups: CardKey[][], preferred: number): void {
    const sizes = this.opened.value?.groupSizes ?? [];
    const hasRoom = groups.map((group, index) => group.length !== sizes[index]);
    batch(() => {
      this.groups.value = groups;
      this.activeGroup.value = hasRoom[preferred] ? preferred : hasRoom.indexOf(true);
    });
  }
}

export function toggled(keys: readonly CardKey[], key: CardKey): CardKey[] {
  return keys.includes(key) ? keys.filter((each) => each !== key) : [...keys, key];
}
