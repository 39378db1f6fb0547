/** Works out a table's house rules from what the server says of a game's options. */

import type { Game } from "@api/games_pb";

export type Options = Record<string, string>;

/** Every option's value: as it is set, as a style sets it, or its default. */
export function optionValues(game: Game, options: Options): Options {
  const values = Object.fromEntries(game.options.map((each) => [each.name, each.defaultValue]));
  for (const { name, defaultValue, presets } of game.options) {
    Object.assign(values, presets[options[name] ?? defaultValue]?.options);
  }
  return { ...values, ...options };
}

/** The options that the game has and that make a difference, which are all that a form sends. */
export function changedOptions(game: Game, options: Options): Options {
  const changed = game.options.flatMap(({ name }) => {
    const { [name]: value, ...others } = options;
    const isChanged = value !== undefined && value !== optionValues(game, others)[name];
    return isChanged ? [[name, value] as const] : [];
  });
  return Object.fromEntries(changed);
}

/** The options once a player sets one more. A style replaces all that it sets. */
export function withOption(game: Game, options: Options, name: string, value: string): Options {
  const replaced = game.options.find((each) => each.name === name)?.presets[value]?.options ?? {};
  const kept = Object.entries(options).filter(([other]) => !(other in replaced));
  return { ...Object.fromEntries(kept), [name]: value };
}
