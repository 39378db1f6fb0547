import { useEffect, useState } from "preact/hooks";
import { useSession } from "./session";

export const URGENT_SECONDS = 10;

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
