import { expect, test } from "vitest";
import { countdown, share } from "./wording";

test("a table's points are a fraction where there is a character for it", () => {
  expect([1, 2 / 3, 1 / 3, 0, 5 / 6, 3 / 7].map(share)).toEqual(["1", "⅔", "⅓", "0", "⅚", ".43"]);
});

test("a countdown shows hours only when there are any", () => {
  expect([0, 65, 3845, 86_400].map(countdown)).toEqual(["0:00", "1:05", "1:04:05", "24:00:00"]);
});
