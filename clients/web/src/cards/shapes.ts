// The cards' drawings, on a card 100 wide and 140 high.

import type { Suit } from "./card";

/** Filled, 20 across, and centred on the origin. */
export const SUITS: Record<Suit, string> = {
  C: "M0-10a4.7 4.7 0 013.7 7.6A4.7 4.7 0 111.2 4Q1.5 8 4 10h-8q2.5-2 2.8-6a4.7 4.7 0 11-2.5-6.4A4.7 4.7 0 010-10z",
  D: "M0-10.5Q3.5-4.5 8.5 0 3.5 4.5 0 10.5-3.5 4.5-8.5 0-3.5-4.5 0-10.5z",
  H: "M0 9.8C-3 5-9.6 1-9.6-4.2c0-6 8-7.3 9.6-1 1.6-6.3 9.6-5 9.6 1C9.6 1 3 5 0 9.8z",
  S: "M0-10.5C3-6 9.2-2.7 9.2 2.2c0 4.8-6 5.8-8.2 2Q1.3 8 3.8 10h-7.6Q-1.3 8-1 4.2c-2.2 3.8-8.2 2.8-8.2-2C-9.2-2.7-3-6 0-10.5z",
};

export const STAR = "M0-10l2.9 6.5 7.1.8-5.3 4.8 1.5 7L0 5.5-6.2 9.1l1.5-7-5.3-4.8 7.1-.8z";

/** Stroked, 18 wide and 26 high. They are drawn, so that no font can change their width. */
export const RANKS: Record<string, string> = {
  A: "M0 26L9 0l9 26M3.2 18h11.6",
  2: "M1 7C1 2.5 4.5 0 9 0s8 2.8 8 7c0 7-12 11-16 19h17",
  3: "M2 0h14L8 10.5c5.5-.5 9.5 2.5 9.5 7.5S14 26 9 26c-4 0-7-1.5-8.5-4.5",
  4: "M13.5 26V0L0 18.5h18.5",
  5: "M16 0H3.5L2 12c2-1.5 4.3-2.2 7-2.2 5 0 8.5 3.2 8.5 8S14 26 9 26c-4 0-6.8-1.5-8.3-4.3",
  6: "M13 0C6 3 .8 10 .8 17.8a8.2 8.2 0 1016.4 0 8.2 8.2 0 10-16.4 0",
  7: "M.5 0h17C12 8 8 16 6.5 26",
  8: "M2.2 5.9a6.8 5.9 0 1013.6 0 6.8 5.9 0 10-13.6 0M.8 18.9a8.2 7.1 0 1016.4 0 8.2 7.1 0 10-16.4 0",
  9: "M5 26c7-3 12.2-10 12.2-17.8a8.2 8.2 0 10-16.4 0 8.2 8.2 0 1016.4 0",
  10: "M-3 3l3.2-3v26M8.5 7a6 7 0 0112 0v12a6 7 0 01-12 0z",
  J: "M8 0h7v18.5c0 5-2.5 7.5-7 7.5-3.5 0-6-2-6.5-5.5",
  Q: "M0 10a9 10 0 0118 0v6a9 10 0 01-18 0zM10 18l9 10",
  K: "M1.5 0v26M17 0L1.5 16M7.5 10.5L18 26",
};

type Point = readonly [x: number, y: number];

const sides = (...rows: number[]) =>
  rows.flatMap((y): Point[] => [
    [39.5, y],
    [60.5, y],
  ]);
const centre = (...rows: number[]) => rows.map((y): Point => [50, y]);

/** Where each number's pips lie. */
export const PIPS: Record<string, readonly Point[]> = {
  2: centre(34, 106),
  3: centre(30, 70, 110),
  4: sides(32, 108),
  5: [...sides(32, 108), ...centre(70)],
  6: sides(30, 70, 110),
  7: [...sides(28, 70, 112), ...centre(49)],
  8: [...sides(28, 70, 112), ...centre(49, 91)],
  9: [...sides(23, 53, 87, 117), ...centre(70)],
  10: [...sides(21, 57, 83, 119), ...centre(39, 101)],
};
