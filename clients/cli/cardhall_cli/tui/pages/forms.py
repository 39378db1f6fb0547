"""The form that sets up a table, built from the server's list of a game's options."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from cardhall.v1.games_pb2 import OPTION_KIND_FLAG, OPTION_KIND_NUMBER, Game, Option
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
_CLOCKS = ("", "none", "15 s", "30 s", "60 s", "120 s", "300 s")


@dataclass
class Field:
    label: str
    about: str
    value: str  # as the server takes it; empty leaves the choice to the server
    values: Sequence[str] | range
    optional: bool = False  # a number that may be left empty
    labels: Mapping[str, str] | None = None  # of the values, if the game doesn't name them
    section: str | None = None  # the title of a section that begins here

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

    async def set_number(self, typed: str) -> None:
        if not (typed.isdecimal() and int(typed) in self.values):
            raise Failure(f"type a whole number from {self.values[0]} to {self.values[-1]}")
        self.value = str(int(typed))


class RuleFields:
    def __init__(self, game: Game, rules: Rules) -> None:
        self._rules = rules
        seats = range(game.min_players, game.max_players + 1)
        about = f"From {seats[0]} to {seats[-1]}, with you." if seats[1:] else f"Always {seats[0]}."
        self.players = Field("Players", about, str(rules.players or game.default_players), seats)
        clock = {None: "", 0: "none"}.get(rules.turn_seconds, f"{rules.turn_seconds} s")
        about = "The time for a move. Auto has none against bots."
        self.clock = Field("Clock", about, clock, _CLOCKS)
        self.options = {option.name: _option_field(game, option, rules) for option in game.options}
        if game.options:
            self.options[game.options[0].name].section = "House rules"

    def chosen(self) -> Rules:
        clock = self.clock.value
        return self._rules._replace(
            players=int(self.players.value),
            turn_seconds=int(clock.removesuffix(" s").replace("none", "0")) if clock else None,
            options={name: field.value for name, field in self.options.items() if field.value},
        )


def _option_field(game: Game, option: Option, rules: Rules) -> Field:
    label, about = capitalised(label_for(game, option.name)), as_sentence(option.meaning)
    value = rules.options.get(option.name, option.default_value)
    optional = not option.default_value
    if option.kind == OPTION_KIND_NUMBER:
        return Field(label, about, value, range(option.min, option.max + 1), optional)
    values = YES_OR_NO if option.kind == OPTION_KIND_FLAG else option.choices
    return Field(label, about, value, ["", *values] if optional else values)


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
        labels = field.labels or _VALUE_LABELS
        value = labels.get(field.value) or label_for(self._game, field.value)
        return Row(field.label, action, field.about, value, field.step, field.section)

    def _send(self) -> None:
        async def send() -> None:
            self.close(await self._submit())

        self.run_action_once("send", send)  # one name for both of its keys
