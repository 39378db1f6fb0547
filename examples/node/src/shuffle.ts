// The scheme of docs/shuffle.md.

import { createHash, createHmac } from "node:crypto";
import type { MatchRecord } from "./messages.js";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const ORDER = [...RANKS.flatMap((rank) => [..."DCHS"].map((suit) => rank + suit)), "JK"];
const WORD_RANGE = 2 ** 32;

export function isCard(text: string): boolean {
  return ORDER.includes(text);
}

export function sorted(cards: string[]): string[] {
  return cards.toSorted((a, b) => ORDER.indexOf(a) - ORDER.indexOf(b));
}

export function commitmentOf(record: MatchRecord): string {
  const { table, game, rulesVersion, occupants, options, secret } = record;
  const rules = Object.keys(options)
    .sort()
    .map((name) => `${name}=${options[name]}`);
  const lines = [table, game, rulesVersion, occupants.length, rules.join(","), secret];
  return createHash("sha256")
    .update(["cardhall-commitment-1", ...lines].join("\n"))
    .digest("hex");
}

export function seedOf({ secret, table, randomness }: MatchRecord): Buffer {
  return hmac(Buffer.from(secret, "hex"), ["cardhall-seed-1", table, ...randomness].join("\n"));
}

export function firstDealer(seed: Buffer, seats: number): number {
  return below(seats, words(seed, "dealer"));
}

/** Top card first. */
export function shuffled(seed: Buffer, deal: number, number: number, cards: string[]): string[] {
  const stream = words(seed, `shuffle:${deal}:${number}`);
  const pile = sorted(cards);
  for (let i = pile.length - 1; i > 0; i--) {
    const j = below(i + 1, stream);
    [pile[i], pile[j]] = [pile[j]!, pile[i]!];
  }
  return pile;
}

function hmac(key: Buffer, text: string): Buffer {
  return createHmac("sha256", key).update(text).digest();
}

function* words(seed: Buffer, label: string): Generator<number, never> {
  for (let n = 0; ; n++) {
    const block = hmac(seed, `${label}:${n}`);
    for (let offset = 0; offset < block.length; offset += 4) yield block.readUInt32BE(offset);
  }
}

function below(bound: number, stream: Generator<number, never>): number {
  for (;;) {
    const word = stream.next().value;
    if (word < WORD_RANGE - (WORD_RANGE % bound)) return word % bound;
  }
}
