// Holds a match's record to what one seat saw.

import type { Event, MatchRecord, Reservation } from "./messages.js";
import { commitmentOf, firstDealer, seedOf, shuffled, sorted } from "./shuffle.js";

export interface Evidence {
  place: Reservation;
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

/** Throws at the first thing that is wrong. */
export function checkShuffle({ place, randomness, events, record }: Evidence): void {
  expect(record.table === place.tableId, "the record is another table's");
  expect(commitmentOf(record) === place.commitment, "the secret doesn't fit the commitment");
  expect(record.randomness.length === record.occupants.length, "the seed isn't from these seats");
  expect(record.randomness[place.seat] === randomness, "the seed lacks this seat's randomness");

  const seed = seedOf(record);
  for (const { deal, number, cards } of record.shuffles) {
    const fair = shuffled(seed, deal, number, cards.split(" ")).join(" ");
    expect(cards === fair, `shuffle ${number} of deal ${deal} is not the seed's`);
  }

  const deals = dealsIn(events);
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

/** By number. After a reset a deal is told again, and the later telling wins. */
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
  const hasExtra = record.game === "khanhoo" && seat === (deal.dealer + 1) % seats;
  const size = deal.hand.length - Number(hasExtra);
  const block = seatsInPlay(record, deal).indexOf(seat);
  const hand = pile.slice(block * size, (block + 1) * size);
  return hasExtra ? [...hand, pile[seats * size]!] : hand;
}

function expect(holds: boolean, problem: string): void {
  if (!holds) throw new Error(`the shuffle check failed: ${problem}`);
}
