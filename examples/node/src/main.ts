// Plays a match with the server's suggestions, and checks its shuffle.

import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { checkShuffle, type Evidence } from "./check.js";
import { Hall } from "./hall.js";
import type * as pb from "./messages.js";
import { Seat } from "./seat.js";

const USAGE = `Usage: node dist/main.js COMMAND [--server HOST:PORT] [--tls] [--save FILE]
  play GAME [--players N] [--bots LEVEL] [--set OPTION=VALUE]...   play against bots
  join CODE                                                        play at a friend's table
  check FILE                                                       check a saved match again`;

const FLAGS = {
  server: { type: "string", default: process.env.CARDHALL_SERVER ?? "localhost:50051" },
  tls: { type: "boolean", default: false },
  save: { type: "string" },
  players: { type: "string", default: "0" },
  bots: { type: "string" },
  set: { type: "string", multiple: true },
} as const;

async function play(hall: Hall, place: pb.Reservation): Promise<Evidence> {
  const seat = new Seat(hall, place);
  const events: pb.Event[] = [];
  for await (const update of seat.updates()) {
    events.push(...update.events);
    for (const event of update.events) console.log(printable(event.text));
    // Do better: `update.view` shows the table, and `update.privateView` your cards.
    if (seat.prompt) seat.answer(seat.prompt, seat.prompt.suggestion!);
  }
  const record = await hall.record(place.tableId);
  if (record.status !== "TABLE_STATUS_FINISHED") throw new Error("the match was cut short");
  return { place, randomness: seat.randomness, events, record };
}

async function main(): Promise<void> {
  const { values: flags, positionals } = parseArgs({ options: FLAGS, allowPositionals: true });
  const [command = "", subject = ""] = positionals;
  if (positionals.length !== 2 || !["play", "join", "check"].includes(command)) {
    throw new Error(USAGE);
  }
  if (command === "check") return report(JSON.parse(readFileSync(subject, "utf8")));

  const options = Object.fromEntries((flags.set ?? []).map((each) => each.split("=")));
  const settings = { game: subject, players: Number(flags.players), options, botPauseMs: 0 };
  if (!Number.isInteger(settings.players)) throw new Error("--players takes a whole number");
  const hall = new Hall(flags.server, flags.tls);
  try {
    await hall.logInAsGuest(process.env.CARDHALL_JOIN_PASSWORD);
    const place = await (command === "join"
      ? hall.join(subject)
      : hall.playBots(settings, flags.bots));
    const evidence = await play(hall, place);
    if (flags.save) writeFileSync(flags.save, JSON.stringify(evidence));
    report(evidence);
  } finally {
    hall.close();
  }
}

function report(evidence: Evidence): void {
  checkShuffle(evidence);
  const { place, record } = evidence;
  const came = record.result?.places[place.seat];
  console.log(printable(`Place ${came} at table ${record.table}. The shuffle was fair.`));
}

/** Names and chat are other people's text, which must not drive the terminal. */
function printable(text: string): string {
  return text.replace(/(?!\n)\p{Cc}/gu, "\uFFFD");
}

main().catch((error: Error) => {
  console.error(printable(error.message));
  process.exitCode = 1;
});
