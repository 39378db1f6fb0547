import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../messages";
import { useSession } from "../session";
import { useSize } from "../useSize";
import { HandCard } from "./HandCard";
import { layOut } from "./layout";
import "./HandView.css";

/** The player's cards. They are one stop for the Tab key, and the arrows go between them. */
export function HandView() {
  const { hand } = useSession();
  const element = useRef<HTMLFieldSetElement>(null);
  const { width, screenHeight } = useSize(element);
  const [cursor, setCursor] = useState("");
  const wantsFocus = useRef(false);

  const keys = hand.keys.value;
  const layout = layOut(
    hand.groups.value.map((group) => group.length),
    width,
    screenHeight,
  );
  const current = keys.includes(cursor) ? cursor : keys[0];

  useLayoutEffect(() => {
    if (wantsFocus.current) element.current?.querySelector<HTMLElement>("[tabindex='0']")?.focus();
    wantsFocus.current = false;
  });

  function onKeyDown(event: KeyboardEvent) {
    const index = keys.indexOf(current ?? "");
    const [before, after] = [index - 1, index + 1];
    const moves = {
      ArrowLeft: before,
      ArrowUp: before,
      ArrowRight: after,
      ArrowDown: after,
      Home: 0,
      End: keys.length - 1,
    };
    const next = keys[moves[event.key as keyof typeof moves]];
    if (!next || !current || next === current || event.altKey || event.metaKey) return;
    event.preventDefault();
    wantsFocus.current = true;
    if (event.shiftKey) hand.move(current, next);
    setCursor(event.shiftKey ? current : next);
  }

  return (
    <fieldset
      ref={element}
      class="hand"
      aria-label={t.yourHand}
      data-zone={hand.zone.value?.id}
      data-drop="hand"
      style={{
        height: `${layout.height}px`,
        "--card-width": `${layout.cardWidth}px`,
        "--lift": `${layout.lift}px`,
      }}
      onKeyDown={onKeyDown}
    >
      {width > 0 &&
        keys.map((key, index) => (
          <HandCard
            key={key}
            cardKey={key}
            x={layout.places[index]?.x ?? 0}
            y={layout.places[index]?.y ?? 0}
            isCurrent={key === current}
            onFocus={setCursor}
          />
        ))}
    </fieldset>
  );
}
