"""Rules tests in the players' own words."""

from typing import Any

from cardhall_games.errors import IllegalMove
from cardhall_games.events import Event
from cardhall_games.match import Match
from cardhall_games.registry import AnyGame
from cardhall_games.scenario import Scenario, split_seat


def deal(game: AnyGame, *hands: str, **keys: Any) -> Match:
    """A match whose first deal is made up. The keys are a scenario's: dealer, stock, options..."""
    return Scenario(game=game.id, hands=list(hands), **keys).deal(game)


def play(match: Match, *lines: str) -> list[Event]:
    """Make moves such as "2 play 3D", all of which must be legal. Returns what happened."""
    before = len(match.events)
    for line in lines:
        match.play(*split_seat(line, match.seats))
    return match.events[before:]


def refusal(match: Match, line: str) -> IllegalMove:
    """The error for a move that must be refused."""
    try:
        play(match, line)
    except IllegalMove as error:
        return error
    raise AssertionError(f"{line!r} was accepted")
