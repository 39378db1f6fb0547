import { timestampFromMs } from "@bufbuild/protobuf/wkt";
import { expect, test } from "vitest";
import { nearestLanguage } from "../i18n";
import { preferences } from "../preferences";
import { codeIn, tournamentPath } from "./lobby/lobbies";
import { ago, duration } from "./wording";

preferences.language.value = "en";

test("a time is said in the largest unit that fits", () => {
  const said = [90, 120, 3600, 259_200].map(duration);
  expect(said).toEqual(["90 seconds", "2 minutes", "1 hour", "3 days"]);
});

test("a server's clock that runs ahead puts nothing in the future", () => {
  const now = 1e12;
  const said = [5000, -59_000, -150_000].map((offset) => ago(timestampFromMs(now + offset), now));
  expect(said).toEqual(["now", "now", "2 minutes ago"]);
});

test("a pasted invite link gives its code", () => {
  expect(codeIn("Come and play! http://10.0.0.2:8080/join/CF2H9K?from=chat")).toBe("CF2H9K");
  expect(codeIn(" cf2-h9k ")).toBe("cf2-h9k");
});

test("the browser's first language that the client speaks is used", () => {
  const wanted = [["zh-CN"], ["fr", "yue-HK", "en"], ["en-US", "zh-TW"], ["fr"], []];
  expect(wanted.map(nearestLanguage)).toEqual(["zh-Hant", "zh-Hant", "en", "en", "en"]);
});

test("a tournament's code is told from a lobby's by its length", () => {
  expect(tournamentPath(codeIn("http://hall/tournament/CF2H9KAB/tables"))).toBe(
    "/tournament/CF2H9KAB",
  );
  expect(tournamentPath("cf2h 9k-ab")).toBe("/tournament/CF2H9KAB");
  expect(tournamentPath("cf-2h-9k")).toBeUndefined();
});
