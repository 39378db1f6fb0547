import { useEffect, useState } from "preact/hooks";
import { language } from "../i18n";
import { useSession } from "./session";

export const URGENT_SECONDS = 10;

/** Each unit, its size, and the number of seconds from which it is used. */
const UNITS = [
  ["day", 86_400, 2 * 86_400],
  ["hour", 3600, 100 * 60],
  ["minute", 60, 100],
] as const;

/** The seconds left to those who are asked, and their share of a turn. None if no clock runs. */
export function useClock(): { seconds: number; share: number } | undefined {
  const change = useSession().props.value.feed.latest.value;
  const [, redraw] = useState(0);
  const given = change?.update.timeLeftMs;
  const left = change && given !== undefined ? change.time + given - performance.now() : undefined;

  useEffect(() => {
    if (left === undefined || left <= 0) return;
    const timer = setTimeout(() => redraw(left), (left % 1000) + 5);
    return () => clearTimeout(timer);
  }, [left]);

  if (left === undefined) return undefined;
  const seconds = Math.max(0, Math.ceil(left / 1000));
  const whole = change?.update.table?.settings?.turnSeconds || seconds || 1;
  return { seconds, share: Math.min(1, seconds / whole) };
}

/** A time in the unit that people would use for it: "45 seconds", or with `narrow`, "3d". */
export function spokenTime(seconds: number, unitDisplay: "long" | "narrow" = "long"): string {
  const [unit, size] = UNITS.find(([, , from]) => seconds >= from) ?? ["second", 1];
  return Math.round(seconds / size).toLocaleString(language.value, {
    style: "unit",
    unit,
    unitDisplay,
  });
}
