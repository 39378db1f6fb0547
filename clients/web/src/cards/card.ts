import { t } from "./messages";

export type Suit = "C" | "D" | "H" | "S";

export const JOKER = "JK";

/** A card as the API writes it: "10H" has the rank "10" and the suit "H". */
export function parts(card: string): { rank: string; suit: Suit } {
  return { rank: card.slice(0, -1), suit: card.slice(-1) as Suit };
}

/** The class that gives a card its colour. */
export function colourOf(card: string): string {
  return `suit-${card === JOKER ? JOKER : parts(card).suit}`;
}

/** "Ace of spades" */
export function cardName(card: string): string {
  if (card === JOKER) return t.joker;
  const { rank, suit } = parts(card);
  const isLetter = rank === "A" || rank === "J" || rank === "Q" || rank === "K";
  return t.card(isLetter ? t[rank] : rank, t[suit]);
}

export interface Piece {
  text: string;
  /** The card that the text names, if it does. */
  card?: string;
}

/** English sentences write "10H", and Chinese ones "♥10". */
const CARD = "\\b(?:(?:10|[2-9AJQK])[CDHS]|JK)\\b|[♣♦♥♠](?:10|[2-9AJQK])";

function cardWritten(text: string): string {
  const suit = "CDHS"["♣♦♥♠".indexOf(text.charAt(0))];
  return suit ? text.slice(1) + suit : text;
}

/** Splits a sentence at the cards that it names. Players' names stay whole, whatever they hold. */
export function pieces(text: string, names: readonly string[] = []): Piece[] {
  const kept = names
    .filter((name) => new RegExp(CARD).test(name))
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return text.split(new RegExp(`(${[...kept, CARD].join("|")})`)).map((piece, index) => {
    const isCard = index % 2 === 1 && !names.includes(piece);
    return { text: piece, card: isCard ? cardWritten(piece) : undefined };
  });
}

/** A sentence as a screen reader should say it. */
export function spoken(text: string, names: readonly string[] = []): string {
  return pieces(text, names)
    .map((piece) => (piece.card ? cardName(piece.card) : piece.text))
    .join("");
}
