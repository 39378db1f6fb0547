import { computed } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Card } from "../../cards/Card";
import { cardName, spoken } from "../../cards/card";
import { reducedMotion } from "../../preferences";
import { t } from "../messages";
import { useSession } from "../session";
import { dragCard } from "./drag";
import { dropCard } from "./drop";
import { type Look, lookOf } from "./look";
import { type CardKey, cardOf } from "./order";

interface Props {
  cardKey: CardKey;
  x: number;
  y: number;
  isCurrent: boolean;
  onFocus: (key: CardKey) => void;
}

export function HandCard({ cardKey: key, x, y, isCurrent, onFocus }: Props) {
  const session = useSession();
  // As text, an unchanged look is an equal value, so a tap redraws only the cards that it changes.
  const look = useMemo(() => computed(() => JSON.stringify(lookOf(key, session))), [key, session]);
  const { state, number, suits, isNew }: Look = JSON.parse(look.value);
  const button = useRef<HTMLButtonElement>(null);
  const last = useRef({ x, y });

  // A CSS transition would be lost when sorting moves the element.
  useLayoutEffect(() => {
    const [dx, dy] = [last.current.x - x, last.current.y - y];
    last.current = { x, y };
    if ((!dx && !dy) || reducedMotion.peek()) return;
    button.current?.animate(
      { translate: [`${dx}px ${dy}px`, "0 0"] },
      { duration: 220, easing: "ease-out" },
    );
  }, [x, y]);

  const notes = [
    isNew && t.isNew,
    state === "placed" ? t.group(number ?? 0) : number,
    suits && t.fits(spoken(suits)),
  ];
  return (
    <button
      ref={button}
      type="button"
      class={`hand-card ${state ?? ""}`}
      style={{ left: `${x}px`, top: `${y}px` }}
      tabIndex={isCurrent ? 0 : -1}
      aria-label={cardName(cardOf(key))}
      aria-description={notes.filter(Boolean).join(", ") || undefined}
      aria-pressed={state === "picked" || state === "placed"}
      data-drop="hand"
      data-key={key}
      onFocus={() => onFocus(key)}
      onClick={() => session.tapCard(key)}
      onPointerDown={(event) => dragCard(event, (drop) => dropCard(session, key, drop, "hand"))}
    >
      <span
        class={`hand-card-face ${isNew ? "new" : ""} ${suits ? "suits" : ""}`}
        data-number={number}
      >
        <Card card={cardOf(key)} />
      </span>
    </button>
  );
}
