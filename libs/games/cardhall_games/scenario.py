"""A made-up first deal and the moves to try on it: a rules test, or a bug report."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from cardhall_games.cards import Card, Cards, spell, without
from cardhall_games.chance import Chance
from cardhall_games.errors import BadSetup, IllegalMove, RulesError, Unreadable
from cardhall_games.game import Layout
from cardhall_games.match import Match
from cardhall_games.moves import Seat
from cardhall_games.notation import quote, read_cards
from cardhall_games.options import Options
from cardhall_games.registry import AnyGame, find_game

_LATER_DEALS = Chance(b"cardhall-scenario")
_SEAT_AND_MOVE = re.compile(r"[\s\ufeff]*([0-9]{1,3})(?:\s*[:,]|\s|$)\s*(.*)", re.DOTALL)
_LARGEST_TOTAL = 10**9


class Outcome(Struct, frozen=True):
    match: Match
    refusals: dict[int, RulesError]  # by position in `moves`

    def answer(self) -> dict[str, object]:
        """What `cardhall judge --batch` prints."""
        match, standings = self.match, self.match.standings
        return {
            "refused": list(self.refusals),
            "asked": match.asked,
            "totals": list(standings.totals),
            **{name: list(values) for name, values in standings.extras.items()},
            "hands": [spell(match.hand(seat)) for seat in range(match.seats)],
            "places": list(standings.places),
            "refusals": [
                {"move": position, "reason": error.reason, "message": error.message}
                for position, error in self.refusals.items()
            ],
        }


class Scenario(Struct, frozen=True, kw_only=True):
    game: str
    hands: list[str]
    moves: list[str] = []  # each a seat and a move: "2 play 3D"
    options: dict[str, Any] = {}
    dealer: Seat | None = None  # the last seat unless named
    round: int = 1
    upcard: str | None = None
    stock: str = ""  # its top; the cards not named lie below, in the pack's order
    totals: list[int] | None = None

    def deal(self, game: AnyGame | None = None) -> Match:
        """The match before any move. Raises BadSetup or Unreadable."""
        game = game or find_game(self.game)
        options = game.settle_options(len(self.hands), self.options)
        first = game.start_from(self._layout(game, options), _LATER_DEALS)
        return Match(game, len(self.hands), options, _LATER_DEALS, first)

    def run(self) -> Outcome:
        match = self.deal()
        refusals: dict[int, RulesError] = {}
        for position, line in enumerate(self.moves):
            seat, move = split_seat(line, match.seats)
            try:
                match.play(seat, move)
            except (IllegalMove, Unreadable) as refusal:
                refusals[position] = refusal
        return Outcome(match, refusals)

    def _layout(self, game: AnyGame, options: Options) -> Layout:
        seats = len(self.hands)
        dealer = seats - 1 if self.dealer is None else self.dealer
        if dealer not in range(seats):
            raise _bad_layout(f"dealer must be a seat from 0 to {seats - 1}, not {dealer}")
        if self.round < 1:
            raise _bad_layout(f"round counts from 1, so it can't be {self.round}")
        if self.totals is not None and len(self.totals) != seats:
            raise _bad_layout(f"totals needs {seats} numbers, one a seat, not {len(self.totals)}")
        if any(abs(total) > _LARGEST_TOTAL for total in self.totals or ()):
            raise _bad_layout(f"a total can be at most {_LARGEST_TOTAL}")
        hands = tuple(read_part(f"hands[{seat}]", hand) for seat, hand in enumerate(self.hands))
        upcard = read_part("upcard", self.upcard or "")
        if len(upcard) > 1:
            raise _bad_layout(f"upcard is one card, not {len(upcard)}")
        top = read_part("stock", self.stock)
        named = [card for some in (*hands, upcard, top) for card in some]
        check_in_pack(named, game.pack(options))
        return Layout(
            options=options,
            dealer=dealer,
            hands=hands,
            upcard=upcard[0] if upcard else None,
            stock=top + without(game.pack(options), named),
            totals=None if self.totals is None else tuple(self.totals),
            round=self.round,
        )


def split_seat(line: str, seats: int) -> tuple[Seat, str]:
    """Part a line such as "2 play 3D" into its seat and its move."""
    found = _SEAT_AND_MOVE.fullmatch(unicodedata.normalize("NFKC", line))
    if not found or int(found[1]) >= seats:
        message = f'the move {quote(line)} must begin with a seat from 0 to {seats - 1}: "0 pass"'
        raise BadSetup("BAD_SEAT", message)
    return int(found[1]), found[2]


def read_part(name: str, text: str) -> Cards:
    """Read cards, saying where they were if they can't be read."""
    try:
        return read_cards(text)
    except Unreadable as error:
        raise Unreadable(error.reason, f"in {name}, {error}") from None


def check_in_pack(named: Iterable[Card], pack: Cards) -> None:
    for card, count in Counter(named).items():
        copies = pack.count(card)
        if not copies:
            raise BadSetup("CARD_NOT_IN_PACK", f"this game's pack has no {card}")
        if count > copies:
            message = f"{card} is named {count} times, and the pack has only {copies}"
            raise BadSetup("CARD_NOT_IN_PACK", message)


def _bad_layout(problem: str) -> BadSetup:
    return BadSetup("BAD_LAYOUT", problem)
