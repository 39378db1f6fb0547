import { useEffect, useState } from "preact/hooks";

/** The whole seconds left until a time, kept up to date. */
export function useSecondsUntil(time: number | undefined): number | undefined {
  const [, tick] = useState(0);
  const left = time === undefined ? undefined : Math.max(0, time - Date.now());
  useEffect(() => {
    if (!left) return;
    const timer = setTimeout(() => tick((count) => count + 1), left % 1000 || 1000);
    return () => clearTimeout(timer);
  });
  return left && Math.ceil(left / 1000);
}
