import "./CardFan.css";

/** Each suit is drawn in a square of 20, around the origin. */
const SUITS = [
  [
    "spades",
    "M0-10C3-5 9-2 9 3a4.3 4.3 0 01-8 2.2C1.2 8 2 9 3.5 10h-7C-2 9-1.2 8-1 5.2A4.3 4.3 0 01-9 3C-9-2-3-5 0-10z",
  ],
  ["hearts", "M0 10C-3 5-9.5 1-9.5-4A4.9 4.9 0 010-5.5 4.9 4.9 0 019.5-4C9.5 1 3 5 0 10z"],
  [
    "clubs",
    "M-3-2a4.5 4.5 0 116 0 4.5 4.5 0 11-2 6.5C1.2 7.5 2 9 3.5 10h-7C-2 9-1.2 7.5-1 4.5A4.5 4.5 0 11-3-2z",
  ],
  ["diamonds", "M0-10Q3.5-4.5 8 0 3.5 4.5 0 10-3.5 4.5-8 0-3.5-4.5 0-10z"],
] as const;

const DEGREES_APART = 15;

interface Props {
  /** What each card has in its corner. An empty one lies face down. */
  indices: readonly string[];
  /** The first card's suit, as any whole number. The others follow in turn. */
  suit?: number;
}

/** A few cards held in a fan, for decoration. */
export function CardFan({ indices, suit = 0 }: Props) {
  const width = 44 + 32 * indices.length;
  return (
    <svg class="card-fan" viewBox={`${-width / 2} -48 ${width} 108`} aria-hidden="true">
      {indices.map((index, place) => {
        const [name, path] = SUITS[(suit + place) % SUITS.length] ?? SUITS[0];
        const angle = (place - (indices.length - 1) / 2) * DEGREES_APART;
        return (
          <g key={place} transform={`rotate(${angle} 0 75)`} class={`card-fan-${name}`}>
            <rect class="card-fan-paper" x="-30" y="-43" width="60" height="86" rx="6" />
            {index ? (
              <>
                <text x="-20" y="-26">
                  {index}
                </text>
                <path d={path} transform="translate(-20 -16) scale(.55)" />
                <path d={path} transform="translate(5 14) scale(1.7)" />
              </>
            ) : (
              <rect class="card-fan-back" x="-26" y="-39" width="52" height="78" rx="3" />
            )}
          </g>
        );
      })}
    </svg>
  );
}
