import { batch } from "@preact/signals";
import type { Session } from "../session";
import type { Drop } from "./drag";
import type { CardKey } from "./order";

/** What a drop means. It never sends a move: that always takes a tap on a button. */
export function dropCard(session: Session, key: CardKey, drop: Drop, from: "hand" | "group"): void {
  const turn = session.turn.value;
  const draft = turn?.sent.value ? undefined : turn?.draft;
  if (drop.key === key) session.tapCard(key);
  else if (drop.drop === "group") draft?.place(key, Number(drop.group), drop.key);
  else if (from === "group") draft?.remove(key);
  else if (drop.drop === "hand") session.hand.move(key, drop.key ?? key);
  else if (drop.drop === "target" && draft) {
    batch(() => {
      draft.setPicks([key]);
      draft.target.value = Number(drop.target);
    });
  } else if (!session.picks.value.includes(key)) session.tapCard(key);
}
