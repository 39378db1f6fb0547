import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { type Record as MatchRecord, RecordSchema, TakeBackSchema } from "@api/record_pb";
import { type Occupant, type Update, UpdateSchema } from "@api/table_pb";
import { create, fromJson, type JsonValue } from "@bufbuild/protobuf";
import { bytesToHex } from "@noble/hashes/utils.js";
import { describe, expect, test } from "vitest";
import { checkShuffle } from "./check";
import { chooseRandomness, type Evidence, noteChange, savedEvidence } from "./evidence";
import { t } from "./messages";
import { commitmentOf, firstDealer, seedOf, shuffle } from "./scheme";

const MATCHES = {
  "three-deals": { game: "big-two", seats: 4, options: { deals: "3" } },
  "two-packs": { game: "big-two", seats: 7, options: {} },
  "extra-card": { game: "khanhoo", seats: 3, options: { target: "30" } },
  "last-card": { game: "big-two", seats: 3, options: { deal_all: "true", deals: "4" } },
  upcard: { game: "ramchi", seats: 3, options: { deals: "2" } },
  "out-of-chips": { game: "end320", seats: 4, options: { chips: "10", rounds: "10" } },
  "growing-hands": { game: "woodward", seats: 3, options: {} },
};
type Name = keyof typeof MATCHES;

const played: Record<Name, { record: JsonValue; updates: JsonValue[][] }> = JSON.parse(
  execFileSync(
    ".venv/bin/python",
    ["-m", "tests.support.played_matches", JSON.stringify(MATCHES)],
    {
      cwd: fileURLToPath(new URL("../../../..", import.meta.url)),
      encoding: "utf8",
      maxBuffer: 2 ** 26,
    },
  ),
);

const note = (update: Update) => noteChange({ update, events: update.events });

/** What a browser holds at the end of a match, having been sent `change` of a seat's updates. */
function witness(name: Name, seat: number, change = (updates: Update[]) => updates) {
  const record = fromJson(RecordSchema, played[name].record);
  savedEvidence(name).write(null);
  change(played[name].updates[seat].map((each) => fromJson(UpdateSchema, each))).forEach(note);
  const noted = savedEvidence(name).read() as Evidence;
  const seen: Evidence = { ...noted, randomness: `from-seat-${seat}`, seated: true };
  return { record, seen, check: () => checkShuffle(name, record, seen) };
}

function problems(report: ReturnType<typeof checkShuffle>) {
  const others = report.findings.filter(({ outcome }) => outcome !== "passed");
  return [report.outcome, ...others.map(({ text }) => text)];
}

test("the scheme gives the documented test vectors", () => {
  const record = create(RecordSchema, {
    secret: bytesToHex(Uint8Array.from({ length: 32 }, (_, n) => n)),
    table: "t1",
    game: "end320",
    rulesVersion: 1,
    occupants: [{}, {}, {}],
    options: { rounds: "2", deals: "5", may_stand: "false" },
    randomness: ["a1b2", "", "Zz9"],
  });
  const seed = seedOf(record);
  expect(commitmentOf(record)).toBe(
    "965721752d84728a0f2430d44fe65b191b29cd4ec59c3dfb3206a47977313ccd",
  );
  expect(bytesToHex(seed)).toBe("39a4a5279203798a1b4a79b2c697b11c0814dd48cfec2f68580c8872261e88ef");
  expect(firstDealer(seed, 3)).toBe(0);
  expect(shuffle(seed, 2, 1, "JK KS 5H 5H 5D AC".split(" ")).join(" ")).toBe("JK 5H 5H AC 5D KS");
});

describe("an honest match", () => {
  test.each(Object.keys(MATCHES) as Name[])("is verified from every seat: %s", (name) => {
    for (let seat = 0; seat < MATCHES[name].seats; seat++) {
      expect(problems(witness(name, seat).check())).toEqual(["passed"]);
    }
  });

  test("counts its shuffles and the hands that were checked", () => {
    const { findings } = witness("three-deals", 2).check();
    expect(findings.slice(2).map(({ text }) => text)).toEqual([t.ordersRight(3), t.handsRight(3)]);
  });

  test("may have an extra card, a seat that is dealt nothing, and a new stock", () => {
    const deals = (name: Name) =>
      [0, 1, 2].flatMap((seat) => Object.values(witness(name, seat).seen.deals));
    expect(new Set(deals("extra-card").map(({ hand }) => hand?.length)).size).toBe(2);
    expect(deals("out-of-chips").some(({ hand }) => !hand)).toBe(true);
    expect(deals("out-of-chips").some(({ restocked }) => restocked)).toBe(true);
  });

  test("is verified when a reload has each deal told twice", () => {
    const twice = (updates: Update[]) => updates.flatMap((update) => [update, update]);
    expect(witness("three-deals", 1, twice).check().outcome).toBe("passed");
  });

  test("is verified when a new stock was taken back", () => {
    const { record, seen, check } = witness("three-deals", 1);
    seen.deals[2].restocked = true;
    record.takeBacks = [create(TakeBackSchema, { moves: ["1 pass"] })];
    expect(check().outcome).toBe("passed");
  });

  test.each([
    { seated: true, outcome: "passed" },
    { seated: false, outcome: "failed" },
  ])("has a late-comer's randomness only if they sat before the deal: %o", (latecomer) => {
    const takeOver = (updates: Update[]) => {
      const [bot, ...later] = updates.map(({ table }) => table?.occupants[3] as Occupant);
      bot.botLevel = "easy";
      for (const each of later)
        Object.assign(each, { tookOverFrom: "Bot", seated: latecomer.seated });
      return updates;
    };
    expect(witness("three-deals", 1, takeOver).check().outcome).toBe(latecomer.outcome);
  });

  test("has one randomness, however often the seat is taken", () => {
    witness("upcard", 0);
    const first = chooseRandomness("upcard");
    expect(first).toMatch(/^[0-9a-f]{32}$/);
    expect(chooseRandomness("upcard")).toBe(first);
  });
});

describe("a false match", () => {
  const swapTopCards = (record: MatchRecord, position: number) => {
    const [first, second, ...rest] = record.shuffles[position].cards.split(" ");
    record.shuffles[position].cards = [second, first, ...rest].join(" ");
  };
  const tamperings: [string, (record: MatchRecord, seen: Evidence) => unknown, string][] = [
    ["another table's record", (r) => (r.table = "other"), t.otherTable],
    ["another secret", (r) => (r.secret = "00".repeat(32)), t.commitmentBroken],
    ["a secret that is not hex", (r) => (r.secret = "secret"), t.commitmentBroken],
    ["another option", (r) => (r.options.deals = "2"), t.commitmentBroken],
    [
      "another secret, with a commitment to match",
      (r) => {
        r.secret = "00".repeat(32);
        r.commitment = commitmentOf(r);
      },
      t.commitmentBroken,
    ],
    ["an option that was kept hidden", (_, seen) => delete seen.options.deals, t.otherSettings],
    ["the seat's randomness replaced", (r) => (r.randomness[1] = "x"), t.randomnessLeftOut],
    ["randomness from no seat", (r) => r.randomness.push("x"), t.strangeRandomness],
    ["randomness from a bot", (_, seen) => (seen.bots[3] = true), t.strangeRandomness],
    ["another seat's randomness replaced", (r) => (r.randomness[0] = "x"), t.wrongOrder(1)],
    ["two cards swapped", (r) => swapTopCards(r, 2), t.wrongOrder(3)],
    ["a shuffle left out", (r) => r.shuffles.splice(1, 1), t.missingShuffle(2)],
    ["no shuffles", (r) => (r.shuffles = []), t.missingShuffle(1)],
    ["a stock left out", (_, seen) => (seen.deals[2].restocked = true), t.missingShuffle(2)],
    ["another dealer", (_, seen) => (seen.deals[1].dealer ^= 1), t.wrongDealer],
    ["a card changed", (_, seen) => seen.deals[3].hand?.splice(0, 1, "JK"), t.wrongHand(3)],
    [
      "another seat's hand",
      (r, seen) => (seen.deals[2].hand = r.shuffles[1].cards.split(" ").slice(0, 13)),
      t.wrongHand(2),
    ],
  ];

  test.each(tamperings)("fails with %s", (_, tamper, reason) => {
    const { record, seen, check } = witness("three-deals", 1);
    tamper(record, seen);
    expect(check().outcome).toBe("failed");
    expect(check().findings).toContainEqual({ outcome: "failed", text: reason });
  });

  test("can't hide behind a newer format", () => {
    const { record, check } = witness("three-deals", 1);
    record.format = 2;
    swapTopCards(record, 0);
    expect(problems(check())).toEqual(["failed", t.wrongOrder(1), t.newerRecord]);
  });

  test("can't mend a hand by telling the deal again", () => {
    const falseThenTrue = ([waiting, deal, ...rest]: Update[]) => {
      const first = structuredClone(deal);
      first.events.find(({ kind }) => kind === "dealt")?.cards.splice(0, 1, "JK");
      return [waiting, first, deal, ...rest];
    };
    expect(problems(witness("three-deals", 1, falseThenTrue).check())).toEqual([
      "failed",
      t.wrongHand(1),
    ]);
  });
});

describe("what can't be checked is never called verified", () => {
  test("a deal that this browser missed", () => {
    const { check } = witness("three-deals", 1, (updates) => updates.filter((_, n) => n !== 2));
    expect(problems(check())).toEqual(["unchecked", t.dealsMissed(2, 1)]);
  });

  test("a seat that was taken on another device", () => {
    const { seen, check } = witness("three-deals", 1, (updates) => updates.slice(1));
    seen.randomness = seen.seated = undefined;
    expect(problems(check())).toEqual(["unchecked", t.commitmentSeenLate, t.noRandomnessAdded]);
  });

  test("randomness that came after the deal", () => {
    const { seen, check } = witness("three-deals", 1);
    Object.assign(seen, { randomness: "too-late", seated: undefined });
    expect(problems(check())).toEqual(["unchecked", t.noRandomnessAdded]);
  });

  test("a match that was only watched", () => {
    const unseated = (updates: Update[]) => updates.map((each) => ({ ...each, seat: undefined }));
    const { check } = witness("three-deals", 1, unseated);
    expect(problems(check())).toEqual(["unchecked", t.onlyWatched, t.noHands]);
  });

  test("a game that reports no movements", () => {
    const { check } = witness("three-deals", 1, (updates) => {
      for (const event of updates.flatMap(({ events }) => events)) event.movements = [];
      return updates;
    });
    expect(problems(check())).toEqual(["unchecked", t.unknownDealing]);
  });

  test("cards of a newer game", () => {
    const { record, check } = witness("three-deals", 1);
    record.shuffles[1].cards += " 21T";
    expect(problems(check())).toEqual(["unchecked", t.unknownCards]);
  });
});
