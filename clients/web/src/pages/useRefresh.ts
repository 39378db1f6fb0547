import { useEffect, useRef } from "preact/hooks";
import { isTransient } from "../api";
import type { Loading } from "../ui";

const REFRESH_MS = 5000;

/** Keeps a list fresh while its tab is in view. Asking now and then holds no connection open. */
export function useRefresh({ value, error, reload }: Loading<unknown>, wanted: boolean) {
  const latest = useRef(reload);
  latest.current = reload;
  useEffect(() => {
    if (!wanted || !(value || isTransient(error))) return;
    const refresh = () => document.hidden || latest.current();
    const timer = setTimeout(refresh, REFRESH_MS);
    document.addEventListener("visibilitychange", refresh);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", refresh);
    };
  }, [value, error]);
}
