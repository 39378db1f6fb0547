/** Less movement than this is a tap. */
const DRAG_PIXELS = 10;

/** What a card was dropped on, from the `data-` attributes of the nearest `[data-drop]`. */
export interface Drop {
  drop?: "hand" | "group" | "target" | "felt";
  key?: string;
  group?: string;
  target?: string;
}

/** Call it on `pointerdown`. If the pointer then moves, a copy of the card follows it. */
export function dragCard(down: PointerEvent, onDrop: (drop: Drop) => void): void {
  const source = down.currentTarget as HTMLElement;
  const card = source.querySelector(".playing-card");
  if (!card || !down.isPrimary || down.button !== 0) return;
  const box = card.getBoundingClientRect();
  const listening = new AbortController();
  let copy: HTMLElement | undefined;
  let over: HTMLElement | null | undefined;

  function move({ clientX, clientY, pointerId }: PointerEvent) {
    const [dx, dy] = [clientX - down.clientX, clientY - down.clientY];
    if (pointerId !== down.pointerId || (!copy && Math.hypot(dx, dy) < DRAG_PIXELS)) return;
    if (!copy) {
      copy = card?.cloneNode(true) as HTMLElement;
      copy.classList.add("dragged-card");
      copy.style.setProperty("--card-width", `${box.width}px`);
      source.closest(".table-screen")?.querySelector(".flights")?.append(copy);
      source.toggleAttribute("data-dragging", true);
    }
    copy.style.translate = `${box.x + dx}px ${box.y + dy}px`;
    over?.removeAttribute("data-over");
    over = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-drop]");
    over?.toggleAttribute("data-over", true);
  }

  function end({ type, pointerId }: PointerEvent) {
    if (pointerId !== down.pointerId) return;
    listening.abort();
    if (!copy) return;
    copy.remove();
    source.removeAttribute("data-dragging");
    over?.removeAttribute("data-over");
    // A mouse sends a click after the drop, which must not count as a tap too.
    const ignore = (click: Event) => click.stopPropagation();
    addEventListener("click", ignore, { capture: true, signal: AbortSignal.timeout(0) });
    if (type === "pointerup" && over) onDrop({ ...over.dataset });
  }

  addEventListener("pointermove", move, { signal: listening.signal });
  addEventListener("pointerup", end, { signal: listening.signal });
  addEventListener("pointercancel", end, { signal: listening.signal });
}
