import { takesCards } from "../move/draft";
import type { Turn } from "../move/turn";
import type { Session } from "../session";
import { type CardKey, cardOf, keysOf } from "./order";

/** How a card of the hand is shown. */
export interface Look {
  /** "placed" is in a group, and "unusable" can't be part of any move now. */
  state?: "picked" | "placed" | "sent" | "unusable";
  /** Its group, or its place among picks whose order matters. */
  number?: number;
  /** The label of a choice that only some cards suit, when this is one of them. */
  suits?: string;
  isNew?: boolean;
}

export function lookOf(key: CardKey, session: Session): Look {
  const ordering = session.hand.ordering.value;
  if (ordering) return { state: ordering.lifted === key ? "picked" : undefined };
  const fresh = session.scene.value.privateView?.zones.find((zone) => zone.name === "new");
  const isNew = keysOf(fresh?.cards ?? []).includes(key);
  const turn = session.turn.value;
  if (turn) return { isNew, ...lookInTurn(key, turn, session) };
  return { isNew, state: session.picks.value.includes(key) ? "picked" : undefined };
}

function lookInTurn(key: CardKey, turn: Turn, session: Session): Look {
  const { draft, prompt } = turn;
  if (turn.sent.value?.keys.includes(key)) return { state: "sent" };
  if (draft.isGrouping) {
    const group = draft.groupOf(key);
    return group < 0 ? {} : { state: "placed", number: group + 1 };
  }
  const card = cardOf(key);
  const choices = prompt.choices.filter(takesCards);
  const picks = draft.picks.value;
  if (picks.includes(key)) {
    const verbs = session.game.value.verbs.filter((verb) => verb.ordered);
    const isOrdered = choices.some((choice) => verbs.some((verb) => verb.name === choice.verb));
    return {
      state: "picked",
      number: isOrdered && picks.length > 1 ? picks.indexOf(key) + 1 : undefined,
    };
  }
  if (!choices.length || turn.sent.value) return {};

  const fitting = choices.filter((choice) => choice.cards.includes(card));
  const candidates = choices.length === 1 && turn.leading.value?.verdict?.candidates;
  if (!fitting.length || (candidates && !candidates.includes(card))) return { state: "unusable" };
  const most = Math.max(...choices.map((choice) => choice.cards.length));
  return { suits: fitting.find((choice) => choice.cards.length < most)?.label };
}
