import { expect, test } from "vitest";
import { paginate } from "./layout";

const entrants = (length: number) => Array.from({ length }, (_, place) => place);

test.each([
  [0, []],
  [12, [[12]]],
  [13, [[7, 6]]],
  [
    25,
    [
      [7, 7],
      [7, 4],
    ],
  ],
  [100, Array(5).fill([10, 10])],
])("%d entrants are shared out evenly", (count, lengths) => {
  const pages = paginate(entrants(count));
  expect(pages.map((page) => page.map((column) => column.length))).toEqual(lengths);
  expect(pages.flat(2)).toEqual(entrants(count));
});
