import { MoveSchema, type Prompt } from "@api/cards_pb";
import type { Update } from "@api/table_pb";
import { create } from "@bufbuild/protobuf";

export function isForced(prompt: Prompt): boolean {
  return prompt.choices.length === 1 && Boolean(prompt.choices[0]?.declines);
}

/** The answer to a prompt that leaves no choice. None while away, as a move takes the seat back. */
export function forcedMove(update: Update) {
  const { prompt, table, seat = -1 } = update;
  const choice = prompt && isForced(prompt) && prompt.choices[0];
  if (!choice || table?.occupants[seat]?.away) return undefined;
  const move = create(MoveSchema, { verb: choice.verb });
  const answer = { move, name: choice.label, keys: [] };
  return { promptId: prompt.id, answer, pauseMs: pauseMs(update, prompt) };
}

/** Long enough to read the prompt. A quick secret answer would show that there was no choice. */
function pauseMs({ table, seat, timeLeftMs = Infinity }: Update, prompt: Prompt): number {
  if (!prompt.sealed) return 1100;
  const hasPeople = table?.occupants.some((other, index) => index !== seat && other.playerId);
  return hasPeople ? Math.min(800 + Math.random() * 2200, timeLeftMs / 2) : 500;
}
