/** What this browser keeps about each table, for the last hundred tables that it has opened. */

import { type Stored, stored } from "../storage";

const MOST_KEPT = 200; // two entries for each table

const names = stored<string[]>("table-entries", []);
const opened = new Map<string, Stored<unknown>>();

export interface Saved<T> {
  read(): T | null;
  write(value: T | null): void;
}

/** Each entry has its own key, so that tabs at different tables never overwrite each other. */
export function savedFor<T>(tableId: string, kind: "move" | "shuffle"): Saved<T> {
  const name = `table.${tableId}.${kind}`;
  const entry = (opened.get(name) ?? stored(name, null)) as Stored<T | null>;
  opened.set(name, entry);
  return {
    read() {
      entry.refresh();
      return entry.peek();
    },
    write(value) {
      entry.value = value;
      forgetOldest(name);
    },
  };
}

function forgetOldest(newest: string) {
  names.refresh();
  const all = [newest, ...names.peek().filter((name) => name !== newest)];
  names.value = all.slice(0, MOST_KEPT);
  try {
    for (const name of all.slice(MOST_KEPT)) localStorage.removeItem(`cardhall.${name}`);
  } catch {
    // Storage is blocked, so it holds nothing.
  }
}
