"""Made-up deals of EnD320. The last seat deals unless a test says otherwise."""

from cardhall_games.end320 import GAME
from cardhall_games.testing import deal, play

# Each beats those after it: 160, 58, 36 and 18 points.
RANKED = ("AS AH KS KH KD KC", "QS QH JS JH 9S 9H", "7S 7H 6S 6H 5S 5H", "4S 4H 3S 3H 2S 2H")


def table(*hands, totals=None, dealer=None, upcard="7C", stock="", **options):
    return deal(
        GAME, *hands, totals=totals, dealer=dealer, upcard=upcard, stock=stock, options=options
    )


def ranked(*totals, dealer=None, **options):
    """One round of one deal, where seat 0 holds the best hand, and so on down."""
    options = {"rounds": 1, "deals": 1, "may_stand": True} | options
    return table(*RANKED[: len(totals)], totals=list(totals), dealer=dealer, **options)


def check_round(match):
    return _each_in_turn(match, "betting", "check")


def stand_round(match):
    return _each_in_turn(match, "discarding", "stand")


def _each_in_turn(match, phase, move):
    state, events = match.state, []
    while (match.state.deal, match.state.round, match.state.phase) == (
        state.deal,
        state.round,
        phase,
    ):
        events += play(match, f"{match.asked[0]} {move}")
    return events


def chips(match):
    return list(match.standings.totals)


def told(events):
    return [event.sentence("ABCD") for event in events]
