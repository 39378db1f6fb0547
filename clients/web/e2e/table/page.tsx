// The table by itself, driven by offline_match.py through the function that offline.ts exposes.

import "../../src/styles/base.css";
import { type Move, MoveSchema } from "@api/cards_pb";
import { GameSchema } from "@api/games_pb";
import { GetHintResponseSchema, PreviewMoveResponseSchema } from "@api/play_pb";
import { UpdateSchema } from "@api/table_pb";
import { fromJson, type JsonObject, type JsonValue, toJson } from "@bufbuild/protobuf";
import { render } from "preact";
import { language } from "../../src/i18n";
import { applyPreferences } from "../../src/preferences";
import { Feed } from "../../src/table/feed";
import type { SeatActions } from "../../src/table/model";
import { Table } from "../../src/table/Table";

declare function askRules(request: JsonObject): Promise<{ result: JsonValue; error?: string }>;

async function ask(call: string, move?: Move): Promise<JsonValue> {
  const answer = await askRules(move ? { call, move: toJson(MoveSchema, move) } : { call });
  if (answer.error) throw new Error(answer.error);
  return answer.result;
}

const feed = new Feed();

function push(updates: JsonValue) {
  for (const update of updates as JsonValue[]) feed.push(fromJson(UpdateSchema, update));
}

/** For what only a server can do: the test is told that it was asked for. */
async function report(call: string, values: unknown[]) {
  await askRules({
    call: "report",
    what: [call, ...values.map((each) => JSON.stringify(each))].join(" "),
  });
}

const actions: SeatActions = {
  submit: async (_, move) => push(await ask("submit", move)),
  preview: async (move) => fromJson(PreviewMoveResponseSchema, await ask("preview", move)),
  hint: async () => fromJson(GetHintResponseSchema, await ask("hint")),
  chat: (...values) => report("chat", values),
  leave: (...values) => report("leave", values),
  takeSeatBack: (...values) => report("takeSeatBack", values),
  pause: (...values) => report("pause", values),
  resume: (...values) => report("resume", values),
  takeBackMove: (...values) => report("takeBackMove", values),
  giveSeatToBot: (...values) => report("giveSeatToBot", values),
  changeHost: (...values) => report("changeHost", values),
  endMatch: (...values) => report("endMatch", values),
  updateTable: (...values) => report("updateTable", values),
  answerJoin: (...values) => report("answerJoin", values),
};

async function main() {
  applyPreferences(document.documentElement);
  document.documentElement.lang = language.value;
  Object.assign(window, { push });
  const game = fromJson(GameSchema, await ask("describe"));
  render(
    <Table game={game} feed={feed} actions={actions} connected={[0, 1, 2, 3, 4, 6, 7]} />,
    document.body,
  );
  push([await ask("present")]);
  push(await ask("others"));
}

void main();
