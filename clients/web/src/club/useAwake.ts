import { useEffect } from "preact/hooks";
import { useLoad } from "../ui";

/** Keeps the screen on: a phone that sleeps misses its round, and a projector goes blank. */
export function useAwake(wanted: boolean) {
  // Its code comes with the table's, which the page needn't wait for.
  const awake = useLoad(async () => (wanted ? import("../live/awake") : undefined), [wanted]).value;
  useEffect(() => awake?.keepAwake(), [awake]);
}
