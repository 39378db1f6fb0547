import { type Move, PromptSchema } from "@api/cards_pb";
import { PreviewMoveResponseSchema } from "@api/play_pb";
import { create } from "@bufbuild/protobuf";
import { signal } from "@preact/signals";
import { expect, test, vi } from "vitest";
import { Turn } from "./turn";

const HELD = ["9H.0", "9H.1", "KS.0"];
const legal = (grave = false) => create(PreviewMoveResponseSchema, { description: "legal", grave });

function discarding() {
  const choices = [{ verb: "discard", minCards: 1, maxCards: 1, cards: ["9H", "KS"] }];
  const submit = vi.fn(async (_id: string, _move: Move) => {});
  const preview = vi.fn(async () => legal());
  const turn = new Turn(create(PromptSchema, { id: "p", choices }), signal([]), () => HELD, {
    submit,
    preview,
  });
  const press = () => Promise.all(turn.offers.value.map((offer) => turn.press(offer)));
  return { turn, submit, preview, press };
}

test("a double tap sends one move, which names its prompt", async () => {
  const { turn, submit, press } = discarding();
  turn.draft.toggle("KS.0");
  turn.draft.toggle("9H.1");
  await Promise.all([press(), press()]);
  expect(submit.mock.calls).toMatchObject([["p", { groups: [{ cards: ["9H"] }] }]]);
});

test("a tap that comes before the preview still asks about a grave move", async () => {
  const { turn, submit, preview, press } = discarding();
  preview.mockResolvedValue(legal(true));
  turn.draft.toggle("KS.0");
  await press();
  expect(turn.unconfirmed.value?.keys).toEqual(["KS.0"]);
  expect(submit).not.toHaveBeenCalled();
});

test("a move is not sent if the picks changed while it was checked", async () => {
  const { turn, submit, press } = discarding();
  turn.draft.toggle("KS.0");
  const pressed = press();
  turn.draft.toggle("9H.0");
  await pressed;
  expect(submit).not.toHaveBeenCalled();
});

test("a refused move gives the picks back, with the reason", async () => {
  const { turn, submit, press } = discarding();
  submit.mockRejectedValue(new Error("not that one"));
  turn.draft.toggle("KS.0");
  await press();
  expect([turn.sent.value, turn.failure.value]).toEqual([undefined, "not that one"]);
  expect(turn.draft.picks.value).toEqual(["KS.0"]);
});

test("a preview that the network lost is asked for again on a tap", async () => {
  const { turn, submit, preview, press } = discarding();
  preview.mockRejectedValueOnce(new Error("offline"));
  turn.draft.toggle("KS.0");
  await vi.waitFor(() => expect(turn.leading.value?.state).toBe("refused"));
  await press();
  expect(submit).toHaveBeenCalledOnce();
});
