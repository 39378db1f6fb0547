"""The form that sets up a table, built from the server's list of a game's options."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import cardhall
from cardhall.v1.games_pb2 import OPTION_KIND_FLAG, OPTION_KIND_NUMBER, Game, Option
from cardhall_cli.durations import DAY, HOUR, duration
from cardhall_cli.failures import Failure
from cardhall_cli.requests import Rules
from cardhall_cli.text import as_sentence, capitalised
from cardhall_cli.tui.drawing.lines import BLANK, Block, text, wrapped
from cardhall_cli.tui.keys import Action, Key
from cardhall_cli.tui.navigation import Value
from cardhall_cli.tui.pages.menu import Menu, Row, next_value
from cardhall_cli.tui.pages.rules import rules_key
from cardhall_cli.tui.session import Session
from cardhall_cli.wording import label_for

YES_OR_NO = ("false", "true")

_VALUE_LABELS = {"": "auto", "true": "yes", "false": "no"}
_CLOCKS = (15, 30, 60, 120, 300, HOUR, 8 * HOUR, DAY, 3 * DAY, 7 * DAY)


@dataclass
class Field:
    label: str
    about: str
    value: str  # as the server takes it; empty leaves the choice to the server
    values: Sequence[str] | range
    optional: bool = False  # a number that may be left empty
    labels: Mapping[str, str] | None = None  # of the values, if the game doesn't name them
    section: str | None = None  # the title of a section that begins here
    on_change: Callable[[str], None] = lambda value: None

    def step(self, by: int) -> None:
        values = self.values
        if not isinstance(values, range):
            self.value = next_value(values, self.value, by)
        elif not self.value:
            self.value = str(values[0 if by > 0 else -1])
        elif int(self.value) + by in values:
            self.value = str(int(self.value) + by)
        elif self.optional:
            self.value = ""
        self.on_change(self.value)

    async def set_number(self, typed: str) -> None:
        if not (typed.isdecimal() and int(typed) in self.values):
            raise Failure(f"type a whole number from {self.values[0]} to {self.values[-1]}")
        self.value = str(int(typed))
        self.on_change(self.value)


class RuleFields:
    def __init__(self, game: Game, rules: Rules) -> None:
        self._rules = rules
        seats = range(game.min_players, game.max_players + 1)
        about = f"From {seats[0]} to {seats[-1]}, with you." if seats[1:] else f"Always {seats[0]}."
        self.players = Field("Players", about, str(rules.players or game.default_players), seats)
        self.clock = _clock_field(rules.turn_seconds)
        about = "Players may ask a bot what it would play."
        self.hints = Field("Hints", about, YES_OR_NO[not rules.no_hints], YES_OR_NO)
        about = "Anyone who has the code may watch."
        self.watching = Field("Watching", about, YES_OR_NO[rules.watch_by_code], YES_OR_NO)
        self._house = _HouseRules(game, rules.options)
        self.options = self._house.fields

    def chosen(self) -> Rules:
        clock = self.clock.value
        return self._rules._replace(
            players=int(self.players.value),
            turn_seconds=int(clock) if clock else None,
            no_hints=self.hints.value == "false",
            watch_by_code=self.watching.value == "true",
            options=self._house.changed,
        )


class _HouseRules:
    """A field for each option. A style comes first, since choosing it changes the others."""

    def __init__(self, game: Game, given: Mapping[str, str]) -> None:
        self._game = game
        self.changed = cardhall.changed_options(game, given)
        options = sorted(game.options, key=lambda option: not option.presets)
        self.fields = {option.name: _option_field(game, option) for option in options}
        for name, field in self.fields.items():
            field.on_change = partial(self._set, name)
        if options:
            self.fields[options[0].name].section = "House rules"
        self._show()

    def _set(self, name: str, value: str) -> None:
        self.changed = cardhall.with_option(self._game, self.changed, name, value)
        self._show()

    def _show(self) -> None:
        values = cardhall.option_values(self._game, self.changed)
        for option in self._game.options:
            field = self.fields[option.name]
            field.value = values[option.name]
            field.about = self._effects_of(option, values) or as_sentence(option.meaning)

    def _effects_of(self, style: Option, values: Mapping[str, str]) -> str:
        """The rules that a style has changed, which may be too far down the form to see."""
        choice = values[style.name]
        preset = style.presets[choice].options if choice in style.presets else {}
        return " ".join(
            f"{self.fields[each.name].label}: {_value_label(self._game, values[each.name])}."
            for each in self._game.options
            if preset.get(each.name) == values[each.name] != each.default_value
        )


def _clock_field(seconds: int | None) -> Field:
    clocks = sorted({*_CLOCKS, seconds or _CLOCKS[0]})
    labels = {"": "auto", "0": "none"} | {str(each): duration(each) for each in clocks}
    about = "The time for a move. Auto has none against bots."
    return Field("Clock", about, "" if seconds is None else str(seconds), [*labels], labels=labels)


def _option_field(game: Game, option: Option) -> Field:
    label, optional = capitalised(label_for(game, option.name)), not option.default_value
    if option.kind == OPTION_KIND_NUMBER:
        return Field(label, "", "", range(option.min, option.max + 1), optional)
    values = YES_OR_NO if option.kind == OPTION_KIND_FLAG else tuple(option.choices)
    return Field(label, "", "", ["", *values] if optional else values)


def _value_label(game: Game, value: str) -> str:
    return _VALUE_LABELS.get(value) or label_for(game, value)


class Form(Menu[Value]):
    """Closes with what `submit` returns. If the server refuses, the form stays open."""

    enter_label = "go"

    def __init__(
        self,
        session: Session,
        game: Game,
        button: str,
        fields: Sequence[Field],
        submit: Callable[[], Awaitable[Value]],
    ) -> None:
        super().__init__(session, game.name)
        self._game, self._button, self._fields, self._submit = game, button, fields, submit
        fields[0].section = ""

    def draw_intro(self, width: int) -> Block:
        return [*wrapped(text(self._game.summary), width), BLANK]

    def rows(self) -> Sequence[Row]:
        return [Row(self._button, self._send), *map(self._row, self._fields)]

    def keys(self) -> list[Key]:
        keys = super().keys()
        if self.position and (action := self.current().action):
            if isinstance(self._fields[self.position - 1].values, range):
                keys.append(Key("enter", "type a number", action))
            keys.append(Key("s", self._button.split()[0].lower(), self._send))
        return [*keys, rules_key(self, self._game.id)]

    def _row(self, field: Field) -> Row:
        action: Action = partial(field.step, 1)
        if isinstance(field.values, range):
            question = f"{field.label}, from {field.values[0]} to {field.values[-1]}:"
            action = partial(self.input.ask, question, field.set_number)
        value = (field.labels or {}).get(field.value) or _value_label(self._game, field.value)
        return Row(field.label, action, field.about, value, field.step, field.section)

    def _send(self) -> None:
        async def send() -> None:
            self.close(await self._submit())

        self.run_action_once("send", send)  # one name for both of its keys
