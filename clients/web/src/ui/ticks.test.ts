import { expect, test } from "vitest";
import { ticks } from "./ticks";

test.each([
  [1483, 1622, [1450, 1500, 1550, 1600, 1650]],
  [0, 1, [0, 0.5, 1]],
  [-0.25, 0.3, [-0.4, -0.2, 0, 0.2, 0.4]],
  [7, 7, [6, 6.5, 7, 7.5, 8]],
])("an axis from %d to %d has round numbers that enclose it", (least, most, expected) => {
  expect(ticks(least, most)).toEqual(expected);
});
