import { cardName, colourOf, JOKER, parts, pieces } from "./card";
import { STAR, SUITS } from "./shapes";
import "./Card.css";

/** A sentence from the server, with each card that it names drawn small. */
export function CardText({ text, names }: { text: string; names?: readonly string[] }) {
  return (
    <>
      {pieces(text, names).map((piece, index) =>
        piece.card ? <InlineCard key={index} card={piece.card} /> : piece.text,
      )}
    </>
  );
}

function InlineCard({ card }: { card: string }) {
  const { rank, suit } = parts(card);
  return (
    <span class={`inline-card ${colourOf(card)}`} role="img" aria-label={cardName(card)}>
      {card === JOKER ? JOKER : rank}
      <svg viewBox="-11 -11 22 22" aria-hidden="true">
        <path d={card === JOKER ? STAR : SUITS[suit]} />
      </svg>
    </span>
  );
}
