import { useMemo } from "preact/hooks";
import { cardName, colourOf, JOKER, parts } from "./card";
import { t } from "./messages";
import { Court, Jester } from "./Pictures";
import { PIPS, RANKS, STAR, SUITS } from "./shapes";
import "./Card.css";

interface Props {
  card: string;
  /** What a wild counts as. Its rank is shown in place of the wild's suit. */
  standsFor?: string;
}

/** A card, as wide as the CSS variable `--card-width`. Whatever holds it gives its name. */
export function Card({ card, standsFor = card }: Props) {
  const face = useMemo(() => <Face card={card} standsFor={standsFor} />, [card, standsFor]);
  return (
    <span class={`playing-card ${colourOf(card)}`} data-card={card}>
      {face}
    </span>
  );
}

export function CardBack() {
  return <span class="playing-card card-back" />;
}

interface RowProps {
  cards: readonly string[];
  standsFor?: readonly string[];
  /** Shows only each card's corner, which takes far less room. */
  corners?: boolean;
}

/** Overlapping cards, named for a screen reader. */
export function CardRow({ cards, standsFor = [], corners }: RowProps) {
  const names = cards.map((card, index) => {
    const other = standsFor[index] ?? card;
    return other === card ? cardName(card) : t.standsFor(cardName(card), cardName(other));
  });
  return (
    <span class={`card-row ${corners ? "corners" : ""}`} role="img" aria-label={names.join(", ")}>
      {cards.map((card, index) => (
        <Card key={index} card={card} standsFor={standsFor[index]} />
      ))}
    </span>
  );
}

function Face({ card, standsFor }: Required<Props>) {
  return (
    <svg viewBox="0 0 100 140" aria-hidden="true">
      <Index card={card} standsFor={standsFor} />
      <g class="card-art">
        <g transform="rotate(180 50 70)">
          <Index card={card} standsFor={card} />
        </g>
        <Art card={card} />
      </g>
    </svg>
  );
}

function Index({ card, standsFor }: Required<Props>) {
  const { rank, suit } = parts(card);
  const isJoker = card === JOKER;
  return (
    <>
      {isJoker ? (
        <path d={STAR} transform="translate(17 21) scale(1.3)" />
      ) : (
        <path class="card-rank" d={RANKS[rank]} transform="translate(8 8)" />
      )}
      {standsFor === card ? (
        <path d={isJoker ? STAR : SUITS[suit]} transform="translate(17 51) scale(1.1)" />
      ) : (
        <g class="card-wild">
          <rect x="3" y="39" width="28" height="27" rx="5" />
          <path
            class="card-rank"
            d={RANKS[parts(standsFor).rank]}
            transform="translate(10.7 43.4) scale(.7)"
          />
        </g>
      )}
    </>
  );
}

function Art({ card }: { card: string }) {
  const { rank, suit } = parts(card);
  if (card === JOKER) return <Jester />;
  if (rank === "J" || rank === "Q" || rank === "K") return <Court rank={rank} suit={suit} />;
  if (rank === "A") return <path d={SUITS[suit]} transform="translate(50 72) scale(2.2)" />;
  return (
    <>
      {PIPS[rank]?.map(([x, y]) => (
        <path
          key={`${x} ${y}`}
          d={SUITS[suit]}
          transform={`translate(${x} ${y}) scale(${y > 70 ? -0.9 : 0.9})`}
        />
      ))}
    </>
  );
}
