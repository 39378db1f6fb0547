/** Runs in the page. Lists what overflows, overlaps, is covered or is too small to tap. */
export function layoutFaults(): string[] {
  const LEAST_TARGET = 24;
  const LEAST_CARD_HEIGHT = 27;
  const faults: string[] = [];
  const all = (selector: string) =>
    [...document.querySelectorAll<HTMLElement>(selector)].filter((each) => each.offsetHeight > 1);
  const nameOf = (element: HTMLElement) =>
    `${element.className} "${element.dataset.card ?? element.ariaLabel ?? element.textContent}"`;
  const shows = (element: Element, x: number, y: number) =>
    element.contains(document.elementFromPoint(x, y));

  for (const box of all(".table-screen, .felt, .dock, .seat-plate, .move-button")) {
    if (box.scrollWidth > box.clientWidth + 1) faults.push(`too wide: ${box.className}`);
    if (box.scrollHeight > box.clientHeight + 1) faults.push(`too tall: ${box.className}`);
  }

  for (const card of all(".cloth [data-card]")) {
    const { x, y, height } = card.getBoundingClientRect();
    const unit = (card.firstElementChild?.getBoundingClientRect().width ?? 0) / 100;
    const [rank, suit] = [y + 21 * unit, y + 58 * unit];
    if (![rank, suit].every((row) => shows(card, x + 24 * unit, row))) {
      faults.push(`index covered: ${nameOf(card)}`);
    }
    if (height < LEAST_CARD_HEIGHT) faults.push(`too small to read: ${nameOf(card)}`);
  }

  for (const button of all("button, a, input")) {
    const box = (button.querySelector(".hand-card-face") ?? button).getBoundingClientRect();
    const isCard = button.matches(".hand-card");
    const half = LEAST_TARGET / 2;
    const x = box.x + (isCard ? half : box.width / 2);
    const y = box.y + (isCard ? half : box.height / 2);
    const reach = half - 1;
    const edges = [
      [-reach, 0],
      [reach, 0],
      [0, -reach],
      [0, reach],
    ] as const;
    if (!edges.every(([dx, dy]) => shows(button, x + dx, y + dy))) {
      faults.push(`hard to tap: ${nameOf(button)}`);
    }
  }

  const parts = all(
    ".table-bar, .seat-plate, .zone, .felt-status > *, .tray-group, .caption, .own-seat, .hand, .dock, .side-log",
  );
  for (const [index, one] of parts.entries()) {
    const a = one.getBoundingClientRect();
    for (const other of parts.slice(index + 1)) {
      const b = other.getBoundingClientRect();
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1) faults.push(`${nameOf(one)} overlaps ${nameOf(other)}`);
    }
  }
  return faults;
}
