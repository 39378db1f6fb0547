"""The form that sets up a table, built from the server's list of a game's options."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from cardhall.v1.games_pb2 import OPTION_KIND_FLAG, OPTION_KIND_NUMBER, Game, Option
from cardhall_cli.failures import Failure
from cardhall_cli.requests import Rules
from cardhall_cli.tui.drawing.blocks import BLANK, Block, text, wrapped
from cardhall_cli.tui.page import Key, as_sentence
from cardhall_cli.tui.pages.menu import Menu, Row, stepped
from cardhall_cli.tui.pages.rules import RulesPage
from cardhall_cli.tui.session import Session

Outcome = TypeVar("Outcome")

BOT_LEVELS = ("random", "easy", "medium", "hard")
YES_OR_NO = ("false", "true")

_SPOKEN = {"": "auto", "true": "yes", "false": "no"}
_CLOCKS = ("", "none", "15 s", "30 s", "60 s", "120 s", "300 s")


@dataclass
class Field:
    """Its value is text, as the server takes it. Empty leaves the choice to the server."""

    label: str
    about: str
    value: str
    values: Sequence[str] | range
    optional: bool = False  # a number that may be left empty

    def step(self, by: int) -> None:
        values = self.values
        if not isinstance(values, range):
            self.value = stepped(values, self.value, by)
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
        self.players = players_field(game, rules.players)
        seconds = rules.turn_seconds
        clock = "" if seconds is None else f"{seconds} s" if seconds else "none"
        self.clock = Field(
            "Clock", "The time for a move. Auto has none against bots.", clock, _CLOCKS
        )
        self.options = {
            option.name: _option_field(option, rules.options.get(option.name, option.default_value))
            for option in game.options
        }

    def chosen(self) -> Rules:
        clock = self.clock.value
        return self._rules._replace(
            players=int(self.players.value),
            turn_seconds=int(clock.removesuffix(" s").replace("none", "0")) if clock else None,
            options={name: field.value for name, field in self.options.items() if field.value},
        )


def players_field(game: Game, players: int = 0) -> Field:
    seats = range(game.min_players, game.max_players + 1)
    about = f"From {seats[0]} to {seats[-1]}, with you." if seats[1:] else f"Always {seats[0]}."
    return Field("Players", about, str(players or game.default_players), seats)


def _option_field(option: Option, value: str) -> Field:
    label, about = option.name.replace("_", " ").capitalize(), as_sentence(option.meaning)
    optional = not option.default_value
    if option.kind == OPTION_KIND_NUMBER:
        return Field(label, about, value, range(option.min, option.max + 1), optional)
    values = YES_OR_NO if option.kind == OPTION_KIND_FLAG else option.choices
    return Field(label, about, value, [*[""] * optional, *values])


class Form(Menu[Outcome]):
    """Closes with what `submit` gives. If the server refuses, the form stays to be mended."""

    enter_label = "go"

    def __init__(
        self,
        session: Session,
        game: Game,
        button: str,
        submit: Callable[[], Awaitable[Outcome]],
        fields: Sequence[Field],
        house_rules: Sequence[Field] = (),
    ) -> None:
        super().__init__(session, game.name)
        self._game, self._button, self._submit = game, button, submit
        self._sections = {"": fields, "House rules": house_rules}

    def preface(self, width: int) -> Block:
        return [*wrapped(text(self._game.summary), width), BLANK]

    def rows(self) -> Sequence[Row]:
        rows = [Row(self._button, self._send)]
        for title, fields in self._sections.items():
            rows += [self._row(each, None if at else title) for at, each in enumerate(fields)]
        return rows

    def keys(self) -> list[Key]:
        row, keys = self.current(), super().keys()
        if row.step and row.action:
            typing = "type a number" if isinstance(self._field().values, range) else ""
            keys += [
                Key("enter", typing, row.action),
                Key("s", self._button.split()[0].lower(), self._send),
            ]
        return [*keys, Key("?", "rules", self._show_rules)]

    def _field(self) -> Field:
        return [each for fields in self._sections.values() for each in fields][self.position - 1]

    def _row(self, field: Field, section: str | None) -> Row:
        action: Callable[[], None] = partial(field.step, 1)
        if isinstance(field.values, range):
            question = f"{field.label}, from {field.values[0]} to {field.values[-1]}:"
            action = partial(self.ask, question, field.set_number)
        value = _SPOKEN.get(field.value, field.value)
        return Row(field.label, action, field.about, value, field.step, section)

    def _send(self) -> None:
        async def send() -> None:
            self.close(await self._submit())

        self.attempt("send", send)

    async def _show_rules(self) -> None:
        await self.open(RulesPage(self.session, await self.session.game(self._game.id)))
