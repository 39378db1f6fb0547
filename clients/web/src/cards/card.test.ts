import { expect, test } from "vitest";
import { spoken } from "./card";

test("cards in a sentence are named, in either language's notation", () => {
  expect(spoken("Ann plays 10H JK.")).toBe("Ann plays 10 of hearts Joker.");
  expect(spoken("棄掉 ♠A。")).toBe("棄掉 Ace of spades。");
});

test("a name that looks like a card stays as it is", () => {
  const names = ["AS", "Mr (3D)"];
  expect(spoken("AS beats Mr (3D) with 3D.", names)).toBe("AS beats Mr (3D) with 3 of diamonds.");
});
