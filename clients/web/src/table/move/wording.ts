import { t } from "../messages";
import { capitalised } from "../Said";
import { takesAmount, takesGroups } from "./draft";
import type { Offer } from "./offers";

/** What an offer's button says: the verb, then the move's name, what it lacks or what is wrong. */
export function wordsFor({ choice, state, verdict, move, targets }: Offer) {
  const title = capitalised(choice.label);
  if (state === "opens") return { title: `${title}…`, detail: "" };
  if (state === "empty") {
    const detail = takesGroups(choice)
      ? t.fillGroups
      : t.pickCards(choice.minCards, choice.maxCards);
    return { title, detail };
  }
  if (state === "incomplete" && targets.length && !move.target)
    return { title, detail: t.tapTarget };
  const detail = verdict?.text ?? "";
  // The label of a choice with an amount gives its range, which the chosen amount replaces.
  if (takesAmount(choice))
    return { title: title.replace(/\d[\d,]*\D\d[\d,]*/, String(move.amount)), detail };
  return { title, detail };
}
