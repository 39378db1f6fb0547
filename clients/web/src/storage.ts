import { type Signal, signal } from "@preact/signals";

export interface Stored<T> extends Signal<T> {
  /** Takes up another tab's change now, without waiting to be told of it. */
  refresh(): void;
}

/**
 * A signal whose value is kept in local storage, and is the same in every tab.
 * Where the browser refuses storage, the value lasts as long as the page.
 */
export function stored<T>(name: string, initial: T): Stored<T> {
  const key = `cardhall.${name}`;
  const current = signal(initial);
  let saved = JSON.stringify(initial);

  function refresh() {
    try {
      const text = localStorage.getItem(key);
      if (text === null || text === saved) return;
      saved = text;
      current.value = JSON.parse(text);
    } catch {
      // Storage is blocked, or its text is damaged: the present value stands.
    }
  }

  refresh();
  saved = JSON.stringify(current.peek());
  current.subscribe((value) => {
    const text = JSON.stringify(value);
    if (text === saved) return;
    saved = text;
    try {
      localStorage.setItem(key, text);
    } catch {
      // Storage is blocked or full.
    }
  });
  globalThis.addEventListener?.("storage", (event) => event.key === key && refresh());
  return Object.assign(current, { refresh });
}
