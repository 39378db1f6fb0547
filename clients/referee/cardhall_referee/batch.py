"""Answers the hands and scenarios of `judge --batch`."""

from difflib import get_close_matches
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from cardhall_games.errors import BadSetup, RulesError
from cardhall_games.game import Question, Verdict
from cardhall_games.notation import quote
from cardhall_games.registry import find_game
from cardhall_games.scenario import Scenario, check_in_pack, read_part
from cardhall_referee.json_input import BadInput, parse_object
from cardhall_referee.json_lines import LONGEST_LINE

_USUAL_SEATS = 4
_CARD_KEYS = ("cards", "against", "stock")

Line = TypeVar("Line", bound=Struct)


class HandToJudge(Struct, frozen=True, kw_only=True):
    game: str
    cards: str
    against: str | None = None
    round: int = 1
    options: dict[str, Any] = {}

    def judge(self) -> Verdict:
        """Raises BadSetup or Unreadable."""
        game = find_game(self.game)
        seats = min(game.seats, key=lambda allowed: abs(allowed - _USUAL_SEATS))
        options = game.settle_options(seats, self.options)
        cards = read_part("cards", self.cards)
        against = None if self.against is None else read_part("against", self.against)
        # Each is checked on its own, since a play may be compared with one that shares its cards.
        for some in (cards, against or ()):
            check_in_pack(some, game.pack(options))
        if self.round < 1:
            raise BadSetup("BAD_QUESTION", f"round counts from 1, so it can't be {self.round}")
        return game.judge(Question(cards=cards, options=options, against=against, round=self.round))


def answer_line(line: str) -> dict[str, object]:
    try:
        if len(line) > LONGEST_LINE:
            raise BadInput(f"the line is over {LONGEST_LINE >> 20} MB long")
        fields = parse_object(line, "the line")
        if "moves" in fields or "hands" in fields:
            return _read(fields, Scenario, "scenario").run().answer()
        if "cards" in fields:
            return dict(_read(fields, HandToJudge, "hand").judge().facts)
        raise BadInput('the line needs "cards" (a hand), or "hands" and "moves" (a scenario)')
    except (BadInput, RulesError) as error:
        return {"error": str(error)}
    except RecursionError:  # from printing a value that was only just shallow enough to parse
        return {"error": "the line is nested too deeply"}


def _read(fields: dict[str, Any], kind: type[Line], name: str) -> Line:
    """Unknown keys, such as `expect`, are ignored, unless they look like a misspelt known one."""
    known = kind.__struct_fields__
    for key in fields:
        if key not in known and (meant := get_close_matches(key[:40].lower(), known, 1, 0.8)):
            raise BadInput(f"there is no key {quote(key)}: did you mean {meant[0]}?")
    given = {key: value for key, value in fields.items() if value is not None}
    for key in given.keys() & _CARD_KEYS:
        given[key] = _as_text(given[key])
    if isinstance(given.get("hands"), list):
        given["hands"] = [_as_text(hand) for hand in given["hands"]]
    try:
        return msgspec.convert(given, kind, strict=False)
    except msgspec.ValidationError as error:
        raise BadInput(f"the line is no {name}: {error}") from None


def _as_text(cards: object) -> object:
    """Cards may also come as a list."""
    return " ".join(map(str, cards)) if isinstance(cards, list) else cards
