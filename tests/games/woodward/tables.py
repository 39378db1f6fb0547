"""Made-up tables. Seat 0 plays first."""

from cardhall_games import testing
from cardhall_games.woodward import GAME

TWO_SETS = "5H 5S 5D 9S 9C 9D KC KD QD JC"
LAY_TWO_SETS = "lay 5H 5S 5D / 9S 9C 9D"
OTHER_SETS = "7H 7S 7D 8S 8C 8D AH AH 3H 4H"
LAY_OTHER_SETS = "lay 7H 7S 7D / 8S 8C 8D"
SET_AND_RUN = "5H 6H 7H 8H 9S 9C 9D 4H 3H 9H"
LAY_RUN_AND_SET = "lay 5H 6H 7H 8H / 9S 9C 9D"
LAST_CONTRACT = "5H 6H 7H 8H 9S 9C 9D 4D 4D 4C"
LAY_LAST_CONTRACT = "lay 5H 6H 7H 8H / 9S 9C 9D / 4D 4D 4C"

# None of these holds a contract. They are worth 15, 11 and 16 points.
JUNK = "KS QH JD AC 10S 2H 3C 4S 6D 7C"
LOW_JUNK = "AS AD 3S 3D 6S 6C 10C 10D JS 4C"
HIGH_JUNK = "KH QS JH 10H 8C 7D 6C 5C 3D AD"


def deal(*hands, **keys):
    return testing.deal(GAME, *hands, **{"upcard": "QC", **keys})


def after_drawing(hand, drawn="KH", **keys):
    """Two players, where seat 0 has just drawn."""
    match = deal(hand, JUNK, stock=drawn, **keys)
    testing.play(match, "0 draw")
    return match


def cents(match):
    return match.standings.extras["cents"]


def pots(match):
    middle = GAME.view(match.state).middle
    return middle.counter("main_pot"), middle.counter("round_pot")


def meld(match, number):
    return next(zone for zone in GAME.view(match.state).middle.zones if zone.target == number)


def sentences(events):
    return [event.sentence(["Ann", "Bo", "Cy", "Di"]) for event in events]


def run_out_the_clock(match):
    seat = match.asked[0]
    return match.play(seat, GAME.timeout_move(match.state, seat)).events
