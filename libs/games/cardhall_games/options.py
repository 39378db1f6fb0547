"""House rules: how a game declares them, and how a value given for one is checked.

A `default` of None depends on the seats or on other options, and `Game.fit_options` supplies it.
`added_later` marks an option that the game's first release lacked: see `Game.recorded_options`.
"""

import unicodedata
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from msgspec import Struct

from cardhall_games.errors import BadSetup

OptionValue = bool | int | str
Options = Mapping[str, OptionValue]

_YES_OR_NO = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)
_LONGEST_QUOTE = 40


class Flag(Struct, frozen=True):
    name: str
    meaning: str
    default: bool | None = False
    added_later: bool = False

    @property
    def allowed(self) -> str:
        return "true or false"

    def read(self, text: str) -> bool | None:
        return _YES_OR_NO.get(text)


class Number(Struct, frozen=True):
    name: str
    meaning: str
    default: int | None
    least: int
    most: int
    added_later: bool = False

    @property
    def allowed(self) -> str:
        return f"a whole number from {self.least} to {self.most}"

    def read(self, text: str) -> int | None:
        is_number = text.isascii() and text.isdecimal() and len(text) < _LONGEST_QUOTE
        return int(text) if is_number and self.least <= int(text) <= self.most else None


class OneOf(Struct, frozen=True):
    name: str
    meaning: str
    default: str | None
    choices: tuple[str, ...]
    added_later: bool = False

    @property
    def allowed(self) -> str:
        return " or ".join(self.choices)

    def read(self, text: str) -> str | None:
        return text if text in self.choices else None


Option = Flag | Number | OneOf


def option_text(value: object) -> str:
    """A value as the API and `--set` write it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def read_options(declared: Sequence[Option], given: Mapping[str, object]) -> dict[str, OptionValue]:
    """Check what was given, as values or as text, and add the defaults."""
    by_name = {option.name: option for option in declared}
    values = {option.name: option.default for option in declared if option.default is not None}
    for typed_name, typed_value in given.items():
        name = _tidy(typed_name).replace("-", "_")
        if name not in by_name:
            raise BadSetup("UNKNOWN_OPTION", _unknown_option(typed_name, name, list(by_name)))
        option, text = by_name[name], option_text(typed_value)
        value = option.read(_tidy(text))
        if value is None:
            message = f"{name} must be {option.allowed}, not {text[:_LONGEST_QUOTE]!r}"
            raise BadSetup("BAD_OPTION_VALUE", message)
        values[name] = value
    return values


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().lower()


def _unknown_option(typed: str, name: str, known: list[str]) -> str:
    nearest = get_close_matches(name[:_LONGEST_QUOTE], known, n=1)
    hint = f" (did you mean {nearest[0]}?)" if nearest else ""
    choices = f"the options are {', '.join(known)}" if known else "this game has none"
    return f"there is no option {typed[:_LONGEST_QUOTE]!r}{hint}: {choices}"
