// What each of a prompt's choices would do with the draft as it stands.

import type { Choice, Move } from "@api/cards_pb";
import { type Draft, takesAmount, takesCards, takesGroups } from "./draft";
import type { Previews, Verdict } from "./previews";

export interface Offer {
  choice: Choice;
  move: Move;
  /**
   * "plain" needs no parts, "opens" needs its groups or amount set first, "empty" has no card yet,
   * and "checking" awaits the server's verdict.
   */
  state: "plain" | "opens" | "empty" | "checking" | Verdict["state"];
  verdict?: Verdict;
  /** The targets that would take the picked cards. */
  targets: readonly number[];
  /** The modifiers that would make a difference. */
  modifiers: readonly string[];
}

export function offerFor(choice: Choice, draft: Draft, previews: Previews): Offer {
  const move = draft.moveFor(choice);
  const offer = { choice, move, targets: choice.targets, modifiers: choice.modifiers };
  const needsOpening = takesGroups(choice) || takesAmount(choice);
  if (needsOpening && !draft.opened.value) return { ...offer, state: "opens", modifiers: [] };
  if (!needsOpening && !takesCards(choice) && !choice.targets.length) {
    return { ...offer, state: "plain" };
  }
  if (takesCards(choice)) offer.modifiers = [];
  if (choice.maxCards && !move.groups.some((group) => group.cards.length)) {
    return { ...offer, state: "empty" };
  }

  if (choice.targets.length) {
    const verdicts = choice.targets.map((target) => previews.of({ ...move, target, modifier: "" }));
    if (verdicts.includes(undefined)) return { ...offer, state: "checking" };
    offer.targets = choice.targets.filter((_, index) => verdicts[index]?.state === "legal");
    if (offer.targets.length === 1) move.target ||= offer.targets[0] ?? 0;
  }
  const verdict = previews.of(move);
  if (takesCards(choice) && (move.target || !choice.targets.length)) {
    const verdicts = choice.modifiers.map((modifier) => previews.of({ ...move, modifier }));
    const names = verdicts.filter((each) => each?.state === "legal").map((each) => each?.text);
    if (new Set(names).size > 1 || move.modifier) offer.modifiers = choice.modifiers;
  }
  return { ...offer, state: verdict?.state ?? "checking", verdict };
}

/** The offer that the player most likely means: the gold button. */
export function leadingOffer(offers: readonly Offer[], hintedVerb: string): Offer | undefined {
  const isBegun = (offer: Offer) => offer.state === "incomplete" && offer.targets.length > 0;
  return (
    offers.find((offer) => offer.choice.verb === hintedVerb) ??
    offers.find((offer) => offer.state === "legal" || isBegun(offer)) ??
    offers.find((offer) => offer.state === "checking") ??
    offers[0]
  );
}
