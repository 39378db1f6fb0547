"""Flags that several commands share."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, NamedTuple

from typer import Argument, BadParameter, Option

from cardhall_cli.durations import read_clock, read_duration
from cardhall_cli.entry_points import installed_games
from cardhall_cli.failures import BAD_INPUT, Failure

_LARGEST_NUMBER = 2**31 - 1  # a request's numbers are int32

# Typer's help would list arguments with their Python types. Hidden ones stay in the usage line.
# A list takes a name of several words without quotes.
GameWords = Annotated[
    list[str], Argument(metavar="GAME", autocompletion=installed_games, hidden=True)
]
TableId = Annotated[str, Argument(metavar="TABLE", hidden=True)]
AsJson = Annotated[bool, Option("--json", help="Print an object a line.")]
Yes = Annotated[bool, Option("--yes", help="Don't ask whether you are sure.")]


class FormatFlags(NamedTuple):
    as_json: AsJson = False
    as_csv: Annotated[bool, Option("--csv", help="Print a file for a spreadsheet.")] = False

    def check(self) -> None:
        if self.as_json and self.as_csv:
            raise Failure("choose one of --json and --csv", BAD_INPUT)


def whole_number(least: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            raise BadParameter(f"{text!r} is not a whole number.") from None
        if not least <= number <= _LARGEST_NUMBER:
            raise BadParameter(f"{number} is too {'small' if number < least else 'large'}.")
        return number

    return read


def clock_time(text: str) -> int:
    try:
        return read_clock(text)
    except ValueError as error:
        raise BadParameter(f"{error}.") from None


def any_time(text: str) -> int:
    try:
        seconds = read_duration(text)
    except ValueError as error:
        raise BadParameter(f"{error}.") from None
    if seconds > _LARGEST_NUMBER:
        raise BadParameter(f"{text[:40]!r} is too long.")
    return seconds


def with_flag_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Lets a command take a NamedTuple of flags as one parameter, which Typer can't do."""
    own = dict(inspect.signature(command).parameters)
    groups = {
        name: each.annotation for name, each in own.items() if hasattr(each.annotation, "_fields")
    }
    flat = [each for name, each in own.items() if name not in groups]
    for group in groups.values():
        flat += inspect.signature(group).parameters.values()

    # By keyword, a flag that is required may follow one that has a default.
    flat = [each.replace(kind=each.KEYWORD_ONLY) for each in flat]

    @wraps(command)
    def gathered(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(*map(values.pop, group._fields))
        command(**values)

    gathered.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    gathered.__annotations__ = {each.name: each.annotation for each in flat}
    return gathered
