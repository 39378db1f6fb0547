// Sizes are cards' widths, in pixels.
const CLOSE_ENOUGH = 8;
/** Below this width, overlapping cards show too little, and only their corners are drawn. */
const LEAST_WHOLE_MELD_CARD = 64;

/** Each level leaves out more of what a tap on a seat shows anyway, and allows smaller cards. */
const LEVELS = [
  { isTight: false, isPacked: false, leastCard: 48 },
  { isTight: true, isPacked: false, leastCard: 44 },
  { isTight: true, isPacked: true, leastCard: 40 },
];

/** What the last search was for, and whether it ended with the cards at their largest. */
const searches = new WeakMap<HTMLElement, { room: string; parts: number; isLargest: boolean }>();

/** Draws the felt's cards as large as will fit. If none will, the felt scrolls. */
export function fitCards(felt: HTMLElement): void {
  const room = `${felt.clientWidth}x${felt.clientHeight}`;
  const parts = felt.querySelectorAll(".playing-card, .zones").length;
  const last = searches.get(felt);
  // A search lays the felt out up to eight times, so skip it unless it could end differently.
  if (last?.room === room && (last.isLargest || parts >= last.parts) && keepsSize(felt)) return;
  searches.set(felt, { room, parts, isLargest: search(felt) });
}

function keepsSize(felt: HTMLElement): boolean {
  setSize(felt, Number.parseInt(felt.style.getPropertyValue("--card-width"), 10));
  return !felt.hasAttribute("tabindex") && felt.scrollHeight <= felt.clientHeight;
}

/** Returns whether there was room for everything at its largest. */
function search(felt: HTMLElement): boolean {
  const fits = (width: number) => {
    setSize(felt, width);
    return felt.scrollHeight <= felt.clientHeight;
  };
  const level = LEVELS.find(({ isTight, isPacked, leastCard }) => {
    felt.toggleAttribute("data-tight", isTight);
    felt.toggleAttribute("data-packed", isPacked);
    return fits(leastCard);
  });
  if (!level) {
    felt.tabIndex = 0; // so that a keyboard can scroll it
    return false;
  }
  felt.removeAttribute("tabindex");

  // Each try costs a layout, so this halves the range.
  let small = level.leastCard;
  let large = Math.round(Math.min(112, felt.clientWidth / 5.6, felt.clientHeight / 3.2));
  if (large <= small || fits(large)) return !level.isTight;
  while (large - small > CLOSE_ENOUGH) {
    const middle = Math.round((small + large) / 2);
    if (fits(middle)) small = middle;
    else large = middle;
  }
  setSize(felt, small);
  return false;
}

function setSize(felt: HTMLElement, width: number): void {
  const whole = Math.round(width * 0.8);
  const corner = Math.min(felt.clientWidth < 600 ? 58 : 80, width);
  const cornersOnly = whole < LEAST_WHOLE_MELD_CARD;
  felt.style.setProperty("--card-width", `${width}px`);
  felt.style.setProperty("--meld-card", `${cornersOnly ? corner : whole}px`);
  for (const zones of felt.querySelectorAll(".zones")) {
    zones.classList.toggle("corners", cornersOnly);
  }
}
