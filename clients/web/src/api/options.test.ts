import { GameSchema } from "@api/games_pb";
import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { changedOptions, optionValues, withOption } from "./options";

const presets = { usual: { options: { bombs: "false" } }, north: { options: { bombs: "true" } } };
const game = create(GameSchema, {
  options: [
    { name: "deals", defaultValue: "1" },
    { name: "bombs", defaultValue: "false" },
    { name: "style", defaultValue: "usual", presets },
  ],
});

test("a style sets other options, and one that is set wins over it", () => {
  expect(optionValues(game, { style: "north" }).bombs).toBe("true");
  expect(optionValues(game, { style: "north", bombs: "false" }).bombs).toBe("false");
});

test("only what makes a difference is sent", () => {
  const north = { style: "north" };
  expect(changedOptions(game, { ...north, deals: "1", bombs: "true", gone: "1" })).toEqual(north);
  expect(changedOptions(game, { ...north, bombs: "false" })).toEqual({ ...north, bombs: "false" });
});

test("choosing a style replaces what it sets, and keeps the rest", () => {
  const chosen = withOption(game, { deals: "3", bombs: "false" }, "style", "north");
  expect(chosen).toEqual({ deals: "3", style: "north" });
});
