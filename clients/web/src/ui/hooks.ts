import { useEffect, useRef, useState } from "preact/hooks";
import { explain } from "../api/refusals";
import { language } from "../i18n";
import { toast } from "./Toast";

export interface Loading<T> {
  value?: T;
  error?: unknown;
  /** Loads again, and keeps the present value meanwhile. */
  reload: () => void;
}

/** Loads a value, and again whenever one of `inputs` or the language changes. */
export function useLoad<T>(
  load: (signal: AbortSignal) => Promise<T>,
  inputs: readonly (string | number | boolean | undefined)[],
): Loading<T> {
  const key = JSON.stringify(inputs);
  const [round, setRound] = useState(0);
  const [state, setState] = useState<{ key: string; value?: T; error?: unknown }>();

  useEffect(() => {
    const stop = new AbortController();
    load(stop.signal).then(
      (value) => stop.signal.aborted || setState({ key, value }),
      (error) => stop.signal.aborted || setState({ key, error }),
    );
    return () => stop.abort();
  }, [key, round, language.value]);

  const { value, error } = state?.key === key ? state : { value: undefined, error: undefined };
  const reload = () => {
    setState((last) => last && { key: last.key, value: last.value });
    setRound((last) => last + 1);
  };
  return { value, error, reload };
}

export interface Action<Values extends unknown[]> {
  run: (...values: Values) => Promise<void>;
  busy: boolean;
  /** Why the last run failed, for an action that is `inline`. */
  error?: string;
}

/** Runs one request at a time. A failure is shown as a toast, unless the caller shows it inline. */
export function useAction<Values extends unknown[]>(
  act: (...values: Values) => Promise<unknown>,
  { inline = false } = {},
): Action<Values> {
  const running = useRef(false);
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });

  async function run(...values: Values) {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    try {
      await act(...values);
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: explain(error) });
      if (!inline) toast(explain(error));
    } finally {
      running.current = false;
    }
  }
  return { run, ...state };
}

/** Names the page in its tab, and in the browser's history. */
export function useTitle(title: string) {
  useEffect(() => {
    document.title = title ? `${title} · Cardhall` : "Cardhall";
  }, [title]);
}
