/** What the player has chosen on this device. Set a value, and every tab follows. */

import { computed, effect, signal } from "@preact/signals";
import { stored } from "./storage";

export const preferences = {
  language: stored<"auto" | "en" | "zh-Hant">("language", "auto"),
  theme: stored<"auto" | "light" | "dark">("theme", "auto"),
  fourColours: stored("four-colours", false),
  motion: stored<"auto" | "full" | "reduced">("motion", "auto"),
  sound: stored("sound", true),
};

const deviceQuery = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)");
const deviceReducesMotion = signal(deviceQuery?.matches ?? false);
deviceQuery?.addEventListener("change", (event) => {
  deviceReducesMotion.value = event.matches;
});

export const reducedMotion = computed(() => {
  const motion = preferences.motion.value;
  return motion === "auto" ? deviceReducesMotion.value : motion === "reduced";
});

/** Keeps `data-theme`, `data-suits` and `data-motion` on the root element, for style sheets. */
export function applyPreferences(root: HTMLElement) {
  effect(() => {
    root.dataset.theme = preferences.theme.value;
    root.dataset.suits = preferences.fourColours.value ? "four" : "two";
    root.dataset.motion = reducedMotion.value ? "reduced" : "full";
  });
}
