import { type Move, MoveSchema } from "@api/cards_pb";
import { fromJson, type JsonValue, toJson } from "@bufbuild/protobuf";
import { backoffMs, randomId, reasonOf, sleep } from "../api";
import { isWorthRetrying, tables } from "./calls";
import { savedFor } from "./saved";

/** The updates say what happened instead. */
const TOO_LATE = ["STALE_PROMPT", "MATCH_OVER"];

interface Unanswered {
  requestId: string;
  promptId: string;
  move: JsonValue;
}

/**
 * Sends a move until the server answers. It is saved first, so a reload can't lose it. Its request
 * id makes a repeat harmless, and its prompt id keeps it from answering a later question.
 */
export async function sendMove(tableId: string, promptId: string, move: Move): Promise<void> {
  const request = { requestId: randomId(), promptId, move: toJson(MoveSchema, move) };
  savedFor<Unanswered>(tableId, "move").write(request);
  await deliver(tableId, request);
}

/** Sends again the move that an earlier page had no answer to, if there is one. */
export async function resendMove(tableId: string): Promise<void> {
  const request = savedFor<Unanswered>(tableId, "move").read();
  if (request) await deliver(tableId, request);
}

async function deliver(tableId: string, request: Unanswered) {
  try {
    await submitUntilAnswered(tableId, request);
  } catch (error) {
    if (!TOO_LATE.includes(reasonOf(error))) throw error;
  } finally {
    const saved = savedFor<Unanswered>(tableId, "move");
    if (saved.read()?.requestId === request.requestId) saved.write(null);
  }
}

async function submitUntilAnswered(tableId: string, request: Unanswered) {
  const move = fromJson(MoveSchema, request.move, { ignoreUnknownFields: true });
  for (let failures = 1; ; failures++) {
    try {
      return await tables.submitMove({ ...request, tableId, move });
    } catch (error) {
      if (!isWorthRetrying(error)) throw error;
      await sleep(backoffMs(failures, error));
    }
  }
}
