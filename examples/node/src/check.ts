// Checks a match's record against what one seat saw.

import { isDeepStrictEqual } from "node:util";
import type { Event, MatchRecord, Reservation, Table } from "./messages.js";
import { commitmentOf, firstDealer, isCard, seedOf, shuffled, sorted } from "./shuffle.js";

export interface Evidence {
  place: Reservation;
  /** The table as it was first shown. */
  table?: Table;
  randomness: string;
  events: Event[];
  record: MatchRecord;
}

interface Deal {
  dealer: number;
  hand: string[];
  anted: number[];
  restocks: number;
}

const RECORD_FORMAT = 1;
const RULES_VERSION = 1;
// The games and options whose dealing this file knows.
const KNOWN_OPTIONS = new Map([
  [
    "big-two",
    "deals packs must_open_with_lowest pass_locks_out heavy_penalties style suit_order runs " +
      "flushes triples same_kind bombs deal_all winner_leads guard_last_card",
  ],
  ["khanhoo", "target"],
  ["ramchi", "chips deals four_of_a_kind"],
  ["end320", "rounds jokers end_hand chips ante deals draw_cards aces_double_add_on may_stand"],
  ["woodward", "buy_before_laying_down main_stake round_ante buy_price"],
]);
const SUIT_ORDERS = new Map([
  ["taiwan", "cdhs"],
  ["pusoy_dos", "cshd"],
]);

/**
 * Throws at the first thing that is wrong. If the match uses something newer than this client,
 * the hands can't be checked, and the answer names that thing.
 */
export function checkShuffle(evidence: Evidence): string | undefined {
  checkSeed(evidence);
  const unknown = unknownPartOf(evidence.record);
  if (!unknown) checkHands(evidence);
  return unknown;
}

/** These checks need no rules, so a server can't avoid them by claiming to be newer. */
function checkSeed({ place, table, randomness, record }: Evidence): void {
  expect(record.table === place.tableId, "the record is another table's");
  expect(commitmentOf(record) === place.commitment, "the secret doesn't fit the commitment");
  expect(!table || hasSettingsOf(table, record), "the record's settings are not those shown");
  expect(record.randomness.length === record.occupants.length, "the seed isn't from these seats");
  expect(record.randomness[place.seat] === randomness, "the seed lacks this seat's randomness");

  const seed = seedOf(record);
  for (const { deal, number, cards } of record.shuffles) {
    if (!cards.split(" ").every(isCard)) continue; // a newer game may have other cards
    const fair = shuffled(seed, deal, number, cards.split(" ")).join(" ");
    expect(cards === fair, `shuffle ${number} of deal ${deal} is not the seed's`);
  }
}

function hasSettingsOf({ settings, rulesVersion }: Table, record: MatchRecord): boolean {
  const shown = [settings?.game, settings?.players, settings?.options, rulesVersion];
  const recorded = [record.game, record.occupants.length, record.options, record.rulesVersion];
  return isDeepStrictEqual(shown, recorded);
}

function unknownPartOf({ format, game, rulesVersion, options }: MatchRecord): string | undefined {
  const known = KNOWN_OPTIONS.get(game)?.split(" ");
  if (format !== RECORD_FORMAT) return `record format ${format}`;
  if (!known) return `the game ${game}`;
  if (rulesVersion !== RULES_VERSION) return `version ${rulesVersion} of the rules`;
  const option = Object.keys(options).find((name) => !known.includes(name));
  return option === undefined ? undefined : `the option ${option}`;
}

function checkHands({ place, events, record }: Evidence): void {
  const seed = seedOf(record);
  const deals = dealsIn(events);
  const allKnown = record.shuffles.every(({ cards }) => cards.split(" ").every(isCard));
  expect(allKnown, "a shuffle holds something that is no card");
  const allSeen = deals.has(1) && record.shuffles.every((each) => deals.has(each.deal));
  expect(allSeen, "a deal was never shown to this seat");
  for (const [number, deal] of deals) {
    const fairDealer = number > 1 || deal.dealer === firstDealer(seed, record.occupants.length);
    expect(fairDealer, "the first dealer is not the seed's");
    const piles = record.shuffles.filter((each) => each.deal === number);
    const complete = piles.length > deal.restocks && piles.every((each, n) => each.number === n);
    expect(complete, `a shuffle of deal ${number} is missing`);
    if (!seatsInPlay(record, deal).includes(place.seat)) continue;
    const due = handDue(record, piles[0]!.cards.split(" "), deal, place.seat);
    const same = due.length > 0 && sorted(due).join() === sorted(deal.hand).join();
    expect(same, `the hand of deal ${number} is not the shuffle's`);
  }
}

/** By number. After a reset the server sends a deal's events again, and the later ones count. */
function dealsIn(events: Event[]): Map<number, Deal> {
  const deals = new Map<number, Deal>();
  let deal: Deal | undefined;
  for (const { kind, seat = 0, amount, cards } of events) {
    if (kind === "deal_started") {
      deal = { dealer: seat, hand: [], anted: [], restocks: 0 };
      deals.set(amount, deal);
    }
    if (deal && kind === "dealt") deal.hand = cards;
    if (deal && kind === "anted") deal.anted.push(seat);
    if (deal && kind === "reshuffled") deal.restocks++;
  }
  return deals;
}

/** EnD320 skips the seats that are out of chips, and they pay no ante. */
function seatsInPlay(record: MatchRecord, deal: Deal): number[] {
  const seats = [...record.occupants.keys()];
  return record.game === "end320" ? seats.filter((seat) => deal.anted.includes(seat)) : seats;
}

function handDue(record: MatchRecord, pile: string[], deal: Deal, seat: number): string[] {
  const seats = record.occupants.length;
  const hasExtra =
    (record.game === "khanhoo" && seat === (deal.dealer + 1) % seats) ||
    seat === holderOfSpare(record, pile);
  const size = deal.hand.length - Number(hasExtra);
  const block = seatsInPlay(record, deal).indexOf(seat);
  const hand = pile.slice(block * size, (block + 1) * size);
  return hasExtra ? [...hand, pile[seats * size]!] : hand;
}

/** When three players of Big Two share the pack, the holder of the lowest card gets the 52nd. */
function holderOfSpare({ game, occupants, options }: MatchRecord, pile: string[]): number | undefined {
  const { style = "standard", deal_all = String(style !== "standard") } = options;
  if (game !== "big-two" || deal_all !== "true" || occupants.length !== 3) return undefined;
  if (pile.length !== 52) return undefined;
  const suits = options.suit_order ?? SUIT_ORDERS.get(style) ?? "dchs";
  const threes = [...suits.toUpperCase()].map((suit) => pile.indexOf(`3${suit}`));
  return Math.floor(threes.find((place) => place < 51)! / 17);
}

function expect(holds: boolean, problem: string): void {
  if (!holds) throw new Error(`the shuffle check failed: ${problem}`);
}
