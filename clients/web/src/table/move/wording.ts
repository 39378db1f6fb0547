import { t } from "../messages";
import { capitalised } from "../Said";
import { takesAmount, takesGroups } from "./draft";
import type { Offer } from "./offers";

/** The amounts on offer, in a label such as "bet 5-195". */
const RANGE = /\d[\d,]*\s?[-–～]\s?\d[\d,]*/;

const LONGEST_TITLE = 26;

/** What an offer's button says: the verb, then the move's name, what it lacks or what is wrong. */
export function wordsFor({ choice, state, verdict, move, targets }: Offer) {
  const title = capitalised(choice.label);
  if (state === "opens")
    return { title: `${title.replace(RANGE, "").trim()}…`, detail: RANGE.exec(title)?.[0] ?? "" };
  if (state === "empty") {
    const detail = takesGroups(choice)
      ? t.fillGroups
      : t.pickCards(choice.minCards, choice.maxCards);
    return { title, detail };
  }
  if (state === "incomplete" && targets.length && !move.target)
    return { title, detail: t.tapTarget };
  const detail = verdict?.text ?? "";
  const repeatsVerb = capitalised(detail).startsWith(title.split(" ")[0] ?? "");
  if (state === "legal" && repeatsVerb && detail.length <= LONGEST_TITLE) {
    return { title: capitalised(detail), detail: "" };
  }
  if (takesAmount(choice)) return { title: title.replace(RANGE, String(move.amount)), detail };
  return { title, detail };
}
