import { expect, test } from "vitest";
import { layOut } from "./layout";

test.each([
  [308, 568],
  [348, 640],
  [452, 360],
  [670, 1024],
  [1200, 900],
])("any hand fits a width of %i on a screen %i high, and can be tapped", (width, height) => {
  for (let count = 1; count <= 45; count++) {
    const threes = Array.from({ length: Math.ceil(count / 3) }, (_, i) =>
      Math.min(3, count - 3 * i),
    );
    for (const groups of [[count], threes]) {
      const { places, cardWidth } = layOut(groups, width, height);
      expect(places).toHaveLength(count);
      for (const [index, { x, y }] of places.entries()) {
        const next = places[index + 1];
        expect(x).toBeGreaterThan(-0.01);
        expect(x + cardWidth).toBeLessThan(width + 0.01);
        if (next) expect(next.y === y ? next.x - x : next.y - y).toBeGreaterThan(24);
      }
    }
  }
});

test("a row is broken between groups", () => {
  const rows = layOut([3, 3, 3, 3, 3], 348, 640).places.map(({ y }) => y);
  expect(rows.filter((y) => y === rows[0])).toHaveLength(9);
});
