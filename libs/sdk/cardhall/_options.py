"""House rules, as the API carries them."""

from collections.abc import Mapping

from cardhall.v1.games_pb2 import Game


def as_texts(options: Mapping[str, str | int | bool]) -> dict[str, str]:
    return {
        name: str(value).lower() if isinstance(value, bool) else str(value)
        for name, value in options.items()
    }


def option_values(game: Game, options: Mapping[str, str | int | bool]) -> dict[str, str]:
    """Every option's value at a table that sets these: as set, as a style sets it, or by default.

    A value is empty where only the server can tell it.
    """
    given = as_texts(options)
    values = {option.name: option.default_value for option in game.options}
    for option in game.options:
        choice = given.get(option.name, option.default_value)
        if choice in option.presets:
            values.update(option.presets[choice].options)
    return values | given


def changed_options(game: Game, options: Mapping[str, str | int | bool]) -> dict[str, str]:
    """Those of `options` that make a difference, which are all that a form should send."""
    given = as_texts(options)
    return {
        name: value
        for name, value in given.items()
        if value != option_values(game, {n: v for n, v in given.items() if n != name}).get(name)
    }


def with_option(
    game: Game, options: Mapping[str, str | int | bool], name: str, value: str | int | bool
) -> dict[str, str]:
    """The changed options once a player sets one more. A style replaces all that it sets."""
    replaced = {
        other
        for option in game.options
        if option.name == name
        for preset in option.presets.values()
        for other in preset.options
    }
    kept = {other: each for other, each in options.items() if other not in replaced}
    return changed_options(game, kept | {name: value})
