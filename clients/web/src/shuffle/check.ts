/** Holds a match's record against what this browser was shown. It needs no game's rules. */

import type { Record as MatchRecord, Shuffle } from "@api/record_pb";
import type { Evidence, SeenDeal } from "./evidence";
import { t } from "./messages";
import { commitmentOf, firstDealer, inOrder, isCard, seedOf, shuffle } from "./scheme";

const KNOWN_FORMAT = 1;

export type Outcome = "passed" | "unchecked" | "failed";

export interface Finding {
  outcome: Outcome;
  /** A sentence for the player. */
  text: string;
}

export interface Report {
  /** The worst of the findings. */
  outcome: Outcome;
  findings: Finding[];
}

const passed = (text: string): Finding => ({ outcome: "passed", text });
const unchecked = (text: string): Finding => ({ outcome: "unchecked", text });
const failed = (text: string): Finding => ({ outcome: "failed", text });

export function checkShuffle(tableId: string, record: MatchRecord, seen: Evidence): Report {
  const findings = [checkCommitment(tableId, record, seen)];
  if (findings[0]?.outcome !== "failed") {
    const seed = seedOf(record);
    findings.push(
      checkRandomness(record, seen),
      checkOrders(record.shuffles, seed),
      checkDeals(record, seed, seen),
    );
  }
  const has = (outcome: Outcome) => findings.some((each) => each.outcome === outcome);
  return { outcome: (["failed", "unchecked"] as const).find(has) ?? "passed", findings };
}

function checkCommitment(tableId: string, record: MatchRecord, seen: Evidence): Finding {
  const isSecret = /^([0-9a-f]{2})+$/.test(record.secret);
  if (record.table !== tableId) return failed(t.otherTable);
  if (!isSecret || record.commitment !== seen.commitment) return failed(t.commitmentBroken);
  if (commitmentOf(record) !== seen.commitment) return failed(t.commitmentBroken);
  const settings = ({ game, rulesVersion, options }: Evidence | MatchRecord, seats: number) =>
    JSON.stringify([game, rulesVersion, Object.entries(options).sort(), seats]);
  if (settings(record, record.occupants.length) !== settings(seen, seen.bots.length)) {
    return failed(t.otherSettings);
  }
  return seen.seenBeforeDeal ? passed(t.commitmentKept) : unchecked(t.commitmentSeenLate);
}

function checkRandomness({ randomness }: MatchRecord, seen: Evidence): Finding {
  // The server could use such entries to try seed after seed, once it has the players'.
  const botsAdded = seen.bots.some((isBot, seat) => isBot && randomness[seat]);
  if (botsAdded || randomness.length !== seen.bots.length) return failed(t.strangeRandomness);
  if (seen.seat === undefined) return unchecked(t.onlyWatched);
  if (seen.randomness && randomness[seen.seat] === seen.randomness) return passed(t.randomnessUsed);
  return seen.seated ? failed(t.randomnessLeftOut) : unchecked(t.noRandomnessAdded);
}

function checkOrders(shuffles: readonly Shuffle[], seed: Uint8Array): Finding {
  const known = shuffles.filter(({ cards }) => cards.split(" ").every(isCard));
  for (const { deal, number, cards } of known) {
    const fair = shuffle(seed, deal, number, cards.split(" "));
    if (fair.join(" ") !== cards) return failed(t.wrongOrder(deal));
  }
  if (known.length < shuffles.length) return unchecked(t.unknownCards);
  return known.length ? passed(t.ordersRight(known.length)) : unchecked(t.nothingShuffled);
}

function checkDeals(record: MatchRecord, seed: Uint8Array, { deals, seat }: Evidence): Finding {
  if (record.format !== KNOWN_FORMAT) return unchecked(t.newerRecord);
  const pileOf = (deal: number, number: number) =>
    record.shuffles.find((each) => each.deal === deal && each.number === number)?.cards.split(" ");

  let hands = 0;
  for (const [key, deal] of Object.entries(deals)) {
    const number = Number(key);
    const pile = pileOf(number, 0);
    if (!deal.sizes) continue;
    const restockStands = deal.restocked && record.takeBacks.length === 0;
    if (!pile || (restockStands && !pileOf(number, 1))) return failed(t.missingShuffle(number));
    if (number === 1 && deal.dealer !== firstDealer(seed, record.occupants.length)) {
      return failed(t.wrongDealer);
    }
    if (seat === undefined || !deal.hand || !pile.every(isCard)) continue;
    const due = handDue(pile, deal, seat);
    if (inOrder(due).join() !== inOrder(deal.hand).join()) return failed(t.wrongHand(number));
    hands += 1;
  }

  if (seat === undefined) return unchecked(t.noHands);
  if (Object.values(deals).some((deal) => !deal.sizes)) return unchecked(t.unknownDealing);
  const missed = record.shuffles.filter(({ deal, number }) => number === 0 && !deals[deal]);
  if (missed.length) return unchecked(t.dealsMissed(hands, missed.length));
  return hands ? passed(t.handsRight(hands)) : unchecked(t.noHands);
}

/** Each seat in play takes one block, lowest seat first. Any extra cards lie under the last block. */
function handDue(pile: string[], { sizes = [], hand = [] }: SeenDeal, seat: number): string[] {
  const before = sizes.slice(0, seat).filter(Boolean);
  const inPlay = [...before, hand.length, ...sizes.slice(seat + 1).filter(Boolean)];
  const block = Math.min(...inPlay);
  const start = before.length * block;
  const extrasStart = before.reduce((sum, size) => sum + size - block, inPlay.length * block);
  return [
    ...pile.slice(start, start + block),
    ...pile.slice(extrasStart, extrasStart + hand.length - block),
  ];
}
