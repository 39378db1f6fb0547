/** Sizes are in pixels. */
export interface HandLayout {
  cardWidth: number;
  height: number;
  /** How far a picked card rises. */
  lift: number;
  places: { x: number; y: number }[];
}

/** The least of a card that may show: WCAG's smallest target, and a little more. */
const LEAST_STEP = 25;
/** A second row is better than a step below this, if the screen is tall enough. */
const EASY_STEP = 32;
const SHORT_SCREEN = 480;
const TALL_SCREEN = 700;

/** Lays out a hand in as few rows as leave every card's index in view and easy to tap. */
export function layOut(groupSizes: number[], width: number, screenHeight: number): HandLayout {
  const count = groupSizes.reduce((sum, size) => sum + size, 0);
  const isShort = screenHeight < SHORT_SCREEN;
  const roomy = Math.min(104, width / 6, Math.max(52, screenHeight * (width > 560 ? 0.11 : 0.09)));
  const cardWidth = Math.round(count > 24 ? Math.min(roomy, Math.max(48, width / 12)) : roomy);
  const leastStep = Math.max(LEAST_STEP, cardWidth * 0.36);
  const fitting = (step: number) => Math.max(1, Math.floor((width - cardWidth) / step) + 1);
  const capacity = fitting(leastStep);
  const fitsOneRow = count <= fitting(isShort ? leastStep : Math.max(leastStep, EASY_STEP));
  const rowCount = fitsOneRow ? 1 : Math.max(2, Math.ceil(count / capacity));

  const starts = groupSizes.map((_, group) =>
    groupSizes.slice(0, group).reduce((a, b) => a + b, 0),
  );
  const lift = Math.round(cardWidth * 0.2);
  const rowStep = Math.round(cardWidth * 0.64) + lift;
  const places = rows(count, rowCount, capacity, starts).flatMap(([from, to], row) => {
    const gaps = starts.filter((start) => start > from && start < to);
    const steps = Math.max(1, to - from - 1);
    const slack = width - cardWidth - steps * leastStep;
    const gap = Math.max(0, Math.min(cardWidth * 0.22, slack / Math.max(1, gaps.length)));
    const step = Math.min(cardWidth * 0.74, (width - cardWidth - gap * gaps.length) / steps);
    const left = (width - cardWidth - step * (to - from - 1) - gap * gaps.length) / 2;
    return Array.from({ length: to - from }, (_, index) => ({
      x: left + index * step + gap * gaps.filter((start) => start <= from + index).length,
      y: lift + row * rowStep,
    }));
  });
  // Where height is scarce, the last row is cut off below its indices, as if held in a hand.
  const isCut = isShort || (rowCount > 1 && screenHeight < TALL_SCREEN);
  const lastRow = isCut ? cardWidth * (isShort || rowCount > 2 ? 0.92 : 1.15) : cardWidth * 1.4 + 6;
  return { cardWidth, lift, places, height: lift + (rowCount - 1) * rowStep + lastRow };
}

/** Even rows, each broken between two groups where that is nearly as even. */
function rows(count: number, rowCount: number, capacity: number, starts: number[]) {
  const spans: [from: number, to: number][] = [];
  let from = 0;
  for (let left = rowCount; left > 0; left--) {
    const even = from + Math.ceil((count - from) / left);
    const fits = (to: number) =>
      to > from && to - from <= capacity && count - to <= capacity * (left - 1);
    const near = [0, -1, 1, -2, 2].map((shift) => even + shift);
    const to = near.find((each) => starts.includes(each) && fits(each)) ?? even;
    spans.push([from, to]);
    from = to;
  }
  return spans;
}
