"""House rules: how a game declares them, and how a value given for one is checked.

A `default` of None depends on the seats or on other options, and `Game.fit_options` supplies it.
`added_later` marks an option that the game's first release lacked: see `Game.recorded_options`.
"""

import unicodedata
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from msgspec import Struct

from cardhall_games.errors import BadSetup
from cardhall_games.texts import did_you_mean
from cardhall_text.text import Text, declare

OptionValue = bool | int | str
Options = Mapping[str, OptionValue]

_YES_OR_NO = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)
_LONGEST_QUOTE = 40
_ONE_OF = declare("allowed.one_of", "{values: or | or }")
_WHOLE_NUMBER = declare("allowed.number", "a whole number from {least} to {most}")


class Flag(Struct, frozen=True):
    name: str
    meaning: str
    default: bool | None = False
    added_later: bool = False

    @property
    def allowed(self) -> str:
        return _ONE_OF(values=("true", "false"))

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
        return _WHOLE_NUMBER(least=self.least, most=self.most)

    def read(self, text: str) -> int | None:
        is_number = text.isascii() and text.isdecimal() and len(text) < _LONGEST_QUOTE
        return int(text) if is_number and self.least <= int(text) <= self.most else None


class OneOf(Struct, frozen=True):
    name: str
    meaning: str
    default: str | None
    choices: tuple[str, ...]
    added_later: bool = False
    # By choice, other defaults for other options. An option that is given wins over these.
    presets: Mapping[str, Options] = {}

    @property
    def allowed(self) -> str:
        return _ONE_OF(values=tuple(self.choices))

    def read(self, text: str) -> str | None:
        return text if text in self.choices else None


Option = Flag | Number | OneOf


def option_text(value: object) -> str:
    """A value as the API and `--set` write it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def read_options(declared: Sequence[Option], given: Mapping[str, object]) -> dict[str, OptionValue]:
    """Check what was given, as values or as text, and add the defaults."""
    by_name = {option.name: option for option in declared}
    values: dict[str, OptionValue] = {}
    for typed_name, typed_value in given.items():
        name = _tidy(typed_name).replace("-", "_")
        if name not in by_name:
            raise BadSetup("UNKNOWN_OPTION", _unknown_option(typed_name, name, list(by_name)))
        option, text = by_name[name], option_text(typed_value)
        value = option.read(_tidy(text))
        if value is None:
            message = Text.of("{option} must be {allowed}, not {typed}")(
                option=name, allowed=option.allowed, typed=repr(text[:_LONGEST_QUOTE])
            )
            raise BadSetup("BAD_OPTION_VALUE", message)
        values[name] = value
    defaults = {option.name: option.default for option in declared if option.default is not None}
    for option in declared:
        if isinstance(option, OneOf):
            defaults |= option.presets.get(str(values.get(option.name, option.default)), {})
    return defaults | values


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().lower()


def _unknown_option(typed: str, name: str, known: list[str]) -> str:
    typed = repr(typed[:_LONGEST_QUOTE])
    if not known:
        return Text.of("there is no option {typed}: this game has none")(typed=typed)
    hint = did_you_mean(*get_close_matches(name[:_LONGEST_QUOTE], known, n=1))
    message = Text.of("there is no option {typed}{hint}: the options are {options}")
    return message(typed=typed, hint=hint, options=tuple(known))
