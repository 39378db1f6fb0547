"""The tables at which a game is tried: every player count, and every option."""

from collections.abc import Iterator
from itertools import count

from msgspec import Struct

from cardhall_games.errors import BadSetup
from cardhall_games.options import Flag, Number, Option, OptionValue, option_text
from cardhall_games.registry import AnyGame


class Table(Struct, frozen=True):
    seats: int
    given: dict[str, OptionValue] = {}
    may_be_long: bool = False  # a number is at its highest, as in a match of 100 deals

    def __str__(self) -> str:
        settings = [f"{name}={option_text(value)}" for name, value in self.given.items()]
        return ",".join([f"{self.seats}-players", *settings])


def tables_of(game: AnyGame) -> list[Table]:
    """Each player count, each option changed alone, and all the flags changed together."""
    tables = [Table(seats) for seats in game.seats]
    changes = [
        ({option.name: value}, isinstance(option, Number) and value == option.most)
        for option in game.options
        for value in _values_of(option)
        if value != option.default
    ]
    flags: dict[str, OptionValue] = {
        option.name: not option.default for option in game.options if isinstance(option, Flag)
    }
    if len(flags) > 1:
        changes.append((flags, False))
    for turn, (given, may_be_long) in zip(count(), changes):
        # Changes take turns over the player counts that allow them.
        if counts := [seats for seats in game.seats if _allows(game, seats, given)]:
            tables.append(Table(counts[turn % len(counts)], given, may_be_long))
    return tables


def _values_of(option: Option) -> Iterator[OptionValue]:
    if isinstance(option, Flag):
        yield from (False, True)
    elif isinstance(option, Number):
        yield from (option.least, option.most)
    else:
        yield from option.choices


def _allows(game: AnyGame, seats: int, given: dict[str, OptionValue]) -> bool:
    try:
        game.settle_options(seats, given)
    except BadSetup:
        return False
    return True
