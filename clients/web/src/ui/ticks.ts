const MOST_GAPS = 4;

/** Evenly spaced round numbers that enclose a range, for an axis. There are at least two. */
export function ticks(least: number, most: number): number[] {
  if (least === most) return ticks(least - 1, most + 1);
  const rough = (most - least) / MOST_GAPS;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  const length = Math.ceil(most / step) - first + 1;
  return Array.from({ length }, (_, place) => Number(((first + place) * step).toPrecision(12)));
}
