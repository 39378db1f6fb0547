/** The scheme of docs/shuffle.md. An address that is not secure has no `crypto.subtle`. */

import type { Record as MatchRecord } from "@api/record_pb";
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";

const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
const CARDS = [...RANKS.flatMap((rank) => [..."DCHS"].map((suit) => rank + suit)), "JK"];
const WORDS = 2 ** 32;

export const isCard = (text: string) => CARDS.includes(text);

export function inOrder(cards: readonly string[]): string[] {
  return [...cards].sort((a, b) => CARDS.indexOf(a) - CARDS.indexOf(b));
}

export function commitmentOf(record: MatchRecord): string {
  const options = Object.keys(record.options)
    .sort()
    .map((name) => `${name}=${record.options[name]}`);
  const { table, game, rulesVersion, occupants, secret } = record;
  const lines = [table, game, rulesVersion, occupants.length, options.join(","), secret];
  return bytesToHex(sha256(utf8ToBytes(["cardhall-commitment-1", ...lines].join("\n"))));
}

export function seedOf({ secret, table, randomness }: MatchRecord): Uint8Array {
  const lines = ["cardhall-seed-1", table, ...randomness];
  return hmac(sha256, hexToBytes(secret), utf8ToBytes(lines.join("\n")));
}

export function firstDealer(seed: Uint8Array, seats: number): number {
  return numberBelow(seats, randomWords(seed, "dealer"));
}

/** The order that the seed gives these cards, top first. */
export function shuffle(seed: Uint8Array, deal: number, number: number, cards: readonly string[]) {
  const words = randomWords(seed, `shuffle:${deal}:${number}`);
  const pile = inOrder(cards);
  for (let i = pile.length - 1; i > 0; i--) {
    const j = numberBelow(i + 1, words);
    [pile[i], pile[j]] = [pile[j] as string, pile[i] as string];
  }
  return pile;
}

function* randomWords(seed: Uint8Array, label: string): Generator<number, never> {
  for (let n = 0; ; n++) {
    const block = hmac(sha256, seed, utf8ToBytes(`${label}:${n}`));
    const view = new DataView(block.buffer, block.byteOffset);
    for (let offset = 0; offset < block.length; offset += 4) yield view.getUint32(offset);
  }
}

function numberBelow(bound: number, words: Generator<number, never>): number {
  for (;;) {
    const word = words.next().value;
    if (word < WORDS - (WORDS % bound)) return word % bound;
  }
}
