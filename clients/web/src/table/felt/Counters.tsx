import type { Counter } from "@api/cards_pb";
import { Chip } from "./Chip";

/** A pot is a place that chips fly to and from, by its counter's name. */
export function Counters({ counters }: { counters: readonly Counter[] }) {
  return (
    <>
      {counters.map(({ name, label, value }, index) => (
        <span key={index} class="counter" data-pot={name}>
          {name.endsWith("pot") && <Chip />}
          {label} <b>{value}</b>{" "}
        </span>
      ))}
    </>
  );
}
