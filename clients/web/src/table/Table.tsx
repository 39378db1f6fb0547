import type { TableProps } from "./model";

/** Fills the window, with its own top bar: put it outside the app's frame. */
export function Table({ game, feed }: TableProps) {
  return (
    <main>
      <h1>{game.name}</h1>
      <p role="status">{feed.log.value.at(-1)?.text}</p>
    </main>
  );
}
