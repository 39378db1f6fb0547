// Plays a match with the server's suggestions, and checks its shuffle.

import { readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { checkShuffle, type Evidence } from "./check.js";
import { Client } from "./client.js";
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

async function play(client: Client, place: pb.Reservation): Promise<Evidence> {
  const seat = new Seat(client, place);
  const events: pb.Event[] = [];
  let table: pb.Table | undefined;
  for await (const update of seat.updates()) {
    table ??= update.table ?? undefined;
    events.push(...update.events);
    for (const event of update.events) console.log(printable(event.text));
    // Do better: `update.view` shows the table, and `update.privateView` your cards.
    if (seat.prompt) seat.answer(seat.prompt, seat.prompt.suggestion!);
  }
  const record = await client.record(place.tableId);
  if (record.status !== "TABLE_STATUS_FINISHED") throw new Error("the match was cut short");
  return { place, table, randomness: seat.randomness, events, record };
}

async function main(): Promise<void> {
  const { values: flags, positionals } = parseArgs({ options: FLAGS, allowPositionals: true });
  const [command = "", subject = ""] = positionals;
  if (positionals.length !== 2 || !["play", "join", "check"].includes(command)) {
    throw new Error(USAGE);
  }
  if (command === "check") {
    const checked = report(JSON.parse(readFileSync(subject, "utf8")));
    process.exitCode = checked ? 0 : 2;
    return;
  }

  const options = Object.fromEntries((flags.set ?? []).map((each) => each.split("=")));
  const settings = { game: subject, players: Number(flags.players), options, botPauseMs: 0 };
  if (!Number.isInteger(settings.players)) throw new Error("--players takes a whole number");
  const client = new Client(flags.server, flags.tls);
  try {
    await client.logInAsGuest(process.env.CARDHALL_JOIN_PASSWORD);
    const place = await (command === "join"
      ? client.join(subject)
      : client.playBots(settings, flags.bots));
    const evidence = await play(client, place);
    if (flags.save) writeFileSync(flags.save, JSON.stringify(evidence));
    report(evidence);
  } finally {
    client.close();
  }
}

/** False if the match is too new to check. */
function report(evidence: Evidence): boolean {
  const unknown = checkShuffle(evidence);
  const { place, record } = evidence;
  const came = record.result?.places[place.seat];
  const verdict = unknown
    ? `This client can't check the match, as it doesn't know ${unknown}: upgrade it.`
    : "The shuffle was fair.";
  console.log(printable(`Place ${came} at table ${record.table}. ${verdict}`));
  return !unknown;
}

/** Names and chat are other people's text, which must not drive the terminal. */
function printable(text: string): string {
  return text.replace(/(?!\n)\p{Cc}/gu, "\uFFFD");
}

main().catch((error: Error) => {
  console.error(printable(error.message));
  process.exitCode = 1;
});
