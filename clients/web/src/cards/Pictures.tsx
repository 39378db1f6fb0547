// The court cards and the joker. Each figure stands to the right of its corner's index.

import type { Suit } from "./card";
import { SUITS } from "./shapes";

function Face() {
  return (
    <>
      <path class="art-skin" d="M50 27h22v11a11 12 0 01-22 0z" />
      <path class="art-line" d="M55.5 34v1.5M66.5 34v1.5M58.5 43q2.5 1.8 5 0" />
    </>
  );
}

function King() {
  return (
    <>
      <path class="art-grey" d="M47 26h28l3 19q-4 4-8 1H52q-4 3-8-1z" />
      <Face />
      <path class="art-grey" d="M50 38q4 4 11 1.5 7 2.5 11-1.5 1 13-11 20-12-7-11-20z" />
      <path class="art-line" d="M58 45h6" />
      <path class="art-gold" d="M47 28l-3-18 9 8 8-11 8 11 9-8-3 18z" />
      <circle cx="61" cy="21.5" r="2.6" />
    </>
  );
}

function Queen() {
  return (
    <>
      <path class="art-dark" d="M47 31a14 12 0 0128 0q0 10 5 18-7 6-14 1H56q-7 5-14-1 5-8 5-18z" />
      <path class="art-skin" d="M56 46h10l3 6-8 7-8-7z" />
      <Face />
      <path class="art-dark" d="M49 34q9-2 12-7 3 5 12 7v-9H49z" />
      <path class="art-gold" d="M50 24l-3-11 8 5 6-8 6 8 8-5-3 11q-11-4-22 0z" />
      <path class="art-beads" d="M47 11v0M61 8v0M75 11v0" />
    </>
  );
}

function Jack() {
  return (
    <>
      <path class="art-gold" d="M48 26h26l2 17q-3 4-7 2H53q-4 2-7-2z" />
      <path class="art-white" d="M50 48h22l-3 9-8-5-8 5z" />
      <Face />
      <path class="art-gold" d="M66 20q4-13 20-12-3 12-16 15z" />
      <path d="M48 29q-9-8 2-12 14-5 24 2 5 4 0 10z" />
      <path class="art-gold" d="M48 26h26v3.5H48z" />
    </>
  );
}

const FIGURES = { K: King, Q: Queen, J: Jack };

export function Court({ rank, suit }: { rank: keyof typeof FIGURES; suit: Suit }) {
  const Figure = FIGURES[rank];
  const half = (
    <>
      <path d="M33 70q0-19 19-21h18q19 2 19 21z" />
      <path class="art-gold" d="M47 50l5-1 9 13 9-13 5 1-11 20h-6z" />
      <path class="art-white" d={SUITS[suit]} transform="translate(79.5 61.5) scale(.42)" />
      <path class="art-white" d={SUITS[suit]} transform="translate(42.5 61.5) scale(.42)" />
      <Figure />
    </>
  );
  return (
    <>
      {half}
      <g transform="rotate(180 50 70)">{half}</g>
      <rect class="art-gold" x="10" y="68" width="80" height="4" rx="2" />
    </>
  );
}

export function Jester() {
  return (
    <g transform="translate(-34 12) scale(1.4)">
      <path class="art-gold" d="M52 46h18l9 12-10-2-2 10-6-8-6 8-2-10-10 2z" />
      <Face />
      <path class="art-gold" d="M54 28q0-13 7-22 7 9 7 22z" />
      <path d="M50 30q0-9-6-7 2-11 11-5 5 4 6 10 1-6 6-10 9-6 11 5-6-2-6 7z" />
      <path class="art-beads" d="M61 5v0M44 26v0M78 26v0M55 68v0M67 68v0" />
    </g>
  );
}
