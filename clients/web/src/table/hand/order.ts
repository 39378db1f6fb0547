import type { HandOrder } from "@api/cards_pb";

/** Tells the copies of a card apart: "9H.0" and "9H.1". */
export type CardKey = string;

export function keysOf(cards: readonly string[]): CardKey[] {
  const copies = new Map<string, number>();
  return cards.map((card) => {
    const copy = copies.get(card) ?? 0;
    copies.set(card, copy + 1);
    return `${card}.${copy}`;
  });
}

export function cardOf(key: CardKey): string {
  return key.slice(0, key.indexOf("."));
}

/** Groups of cards as groups of keys, with no key used twice. */
export function keyedGroups(groups: HandOrder["groups"]): CardKey[][] {
  const keys = keysOf(groups.flatMap((group) => group.cards));
  return groups.map((group) => keys.splice(0, group.cards.length));
}

/** The held cards in a wanted order, which may be out of date. Cards that it lacks come last. */
export function arranged(held: readonly CardKey[], wanted: readonly CardKey[][]): CardKey[][] {
  const placed = new Set(wanted.flat());
  return [
    ...wanted.map((group) => group.filter((key) => held.includes(key))),
    held.filter((key) => !placed.has(key)),
  ].filter((group) => group.length);
}

/** Puts a card where another lies, and shifts those between. */
export function movedTo(keys: readonly CardKey[], key: CardKey, place: CardKey): CardKey[] {
  const others = keys.filter((each) => each !== key);
  others.splice(keys.indexOf(place), 0, key);
  return others;
}
