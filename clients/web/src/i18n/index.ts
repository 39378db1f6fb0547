import { computed } from "@preact/signals";
import { preferences } from "../preferences";

export type Language = "en" | "zh-Hant";

/** The first of a browser's languages that the client speaks. Any Chinese gets Traditional. */
export function nearestLanguage(wanted: readonly string[]): Language {
  const spoken = wanted.find((tag) => /^(en|zh|yue)\b/i.test(tag));
  return spoken && !/^en/i.test(spoken) ? "zh-Hant" : "en";
}

export const language = computed<Language>(() => {
  const chosen = preferences.language.value;
  if (chosen === "en" || chosen === "zh-Hant") return chosen;
  return nearestLanguage(globalThis.navigator?.languages ?? []);
});

type Catalogue = Record<string, string | ((...values: never[]) => string)>;

type Translation<English> = {
  readonly [Key in keyof English]: English[Key] extends (...values: infer Values) => string
    ? (...values: Values) => string
    : string;
};

/**
 * Declares a folder's words. Each is a string, or a function of its arguments. Reading one gives
 * it in the present language, and a component that reads one is redrawn when that changes.
 */
export function messages<English extends Catalogue>(
  english: English,
  chinese: NoInfer<Translation<English>>,
): Translation<English> {
  return new Proxy(chinese, {
    get: (_, key) => Reflect.get(language.value === "en" ? english : chinese, key),
  });
}

/** An English count: "1 card", "3 cards". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** "Ann, Bo and Cy", in the present language. */
export function listOf(items: readonly string[]): string {
  return language.value === "en" ? new Intl.ListFormat("en-GB").format(items) : items.join("、");
}
