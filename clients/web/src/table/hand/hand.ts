import type { HandOrder, Zone } from "@api/cards_pb";
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { stored } from "../../storage";
import { arranged, type CardKey, keyedGroups, keysOf, movedTo } from "./order";

/** The name of the chosen order, by game. */
const sortings = stored<Record<string, string>>("hand-orders", {});

/** The player's cards, in the order that they want. */
export class Hand {
  /** Set once the player has moved a card, until they sort again or the deal ends. */
  readonly ownOrder = signal<CardKey[] | undefined>(undefined);
  /** Set while cards are being moved by taps. `lifted` is the card that awaits its place. */
  readonly ordering = signal<{ lifted?: CardKey } | undefined>(undefined);

  readonly sorting = computed(() => {
    const orders = this.orders.value;
    return orders.find((order) => order.name === sortings.value[this.gameId]) ?? orders[0];
  });

  readonly groups = computed(() => {
    const own = this.ownOrder.value;
    const wanted = own ? [own] : keyedGroups(this.sorting.value?.groups ?? []);
    return arranged(keysOf(this.zone.value?.cards ?? []), wanted);
  });

  readonly keys = computed(() => this.groups.value.flat());

  constructor(
    private readonly gameId: string,
    readonly zone: ReadonlySignal<Zone | undefined>,
    private readonly orders: ReadonlySignal<readonly HandOrder[]>,
  ) {}

  /** Gives up the player's own order, or else goes on to the next way of sorting. */
  sort(): void {
    const orders = this.orders.value;
    const index = orders.findIndex((order) => order.name === this.sorting.value?.name);
    const next = orders[(index + 1) % orders.length];
    if (this.ownOrder.value) this.ownOrder.value = undefined;
    else if (next) sortings.value = { ...sortings.value, [this.gameId]: next.name };
  }

  move(key: CardKey, place: CardKey): void {
    if (key !== place) this.ownOrder.value = movedTo(this.keys.value, key, place);
  }

  /** The first tap lifts a card, and the second says where it goes. */
  tapToOrder(key: CardKey): void {
    const lifted = this.ordering.value?.lifted;
    if (lifted) this.move(lifted, key);
    this.ordering.value = { lifted: lifted ? undefined : key };
  }
}
