const SHRINK = 0.9;
/** Below this width, overlapping cards show too little, and only their corners are drawn. */
const LEAST_WHOLE_MELD_CARD = 50;
const LEAST_CARD = 40;

/**
 * Draws the felt's cards as large as will fit. It shrinks them, then leaves out lesser labels.
 * If that is not enough, the felt scrolls.
 */
export function fitCards(felt: HTMLElement): void {
  const largest = Math.min(112, felt.clientWidth / 5.4, felt.clientHeight / 3.2);
  for (const isTight of [false, true]) {
    felt.toggleAttribute("data-tight", isTight);
    for (let width = largest; ; width *= SHRINK) {
      setSize(felt, Math.max(LEAST_CARD, width));
      if (felt.scrollHeight <= felt.clientHeight) {
        felt.removeAttribute("tabindex");
        return;
      }
      if (width < (isTight ? LEAST_CARD : LEAST_WHOLE_MELD_CARD)) break;
    }
  }
  felt.tabIndex = 0; // so that a keyboard can scroll it
}

function setSize(felt: HTMLElement, width: number): void {
  const whole = width * 0.72;
  const cornersOnly = whole < LEAST_WHOLE_MELD_CARD;
  felt.style.setProperty("--card-width", `${Math.round(width)}px`);
  felt.style.setProperty(
    "--meld-card",
    `${Math.round(cornersOnly ? Math.min(54, width) : whole)}px`,
  );
  for (const zones of felt.querySelectorAll(".zones"))
    zones.classList.toggle("corners", cornersOnly);
}
