import type { Session } from "../session";

/**
 * A verb's letter presses its button, and Escape clears the picks. They work only while the focus
 * is in the hand or the dock, so that speech and typing elsewhere can't make a move.
 */
export function onMoveKey(session: Session, event: KeyboardEvent): void {
  const target = event.target as Element;
  const turn = session.turn.value;
  if (!target.closest(".hand, .dock") || target.closest("input, dialog")) return;
  // A held Enter would otherwise answer one prompt after another.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.key === "Escape") {
    session.hand.ordering.value = undefined;
    session.picks.value = [];
    turn?.draft.clear();
  }
  const verbs = session.game.value.verbs.filter((verb) => verb.key === event.key);
  const offer = turn?.offers.value.find(({ choice }) =>
    verbs.some((verb) => verb.name === choice.verb),
  );
  if (offer) void turn?.press(offer);
}
