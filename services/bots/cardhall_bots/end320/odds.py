"""A rule of thumb for a hand's chances: its aces and jokers against what rivals should hold.

The numbers are a logistic curve, fitted by eye to 5,000 deals each at tables of two and four
where everyone drew to `usual_bar` and nobody folded.
"""

import math

from cardhall_bots.end320.story import Stage
from cardhall_games.end320.betting import Betting
from cardhall_games.moves import Seat

_DOUBLERS_DEALT = 0.7
_DOUBLERS_PER_DRAW = 0.115
_DOUBLERS_ONCE_RESTOCKED = 0.25  # by then, every one is in somebody's hand
_MOST_DOUBLERS_EXPECTED = 2.2
_DOUBLERS_PER_RAISE = 0.3
_DOUBLERS_PER_TEN = 0.12
_USUAL_TENS = 2
_SLOPES = (1.7, 1.25, 0.9)  # with one, two, and more draws left
_SLOPE_PER_SEAT = 0.3


def chances(doublers: int, tens: int, stage: Stage) -> float:
    """Of winning a showdown, for a hand with so many aces and jokers, and cards worth ten."""
    par = _DOUBLERS_DEALT + _DOUBLERS_PER_DRAW * stage.drawn
    par = min(par + _DOUBLERS_ONCE_RESTOCKED * stage.restocked, _MOST_DOUBLERS_EXPECTED)
    lead = doublers - par - _DOUBLERS_PER_RAISE * min(stage.raises_faced, 3)
    draws_left = 1 if stage.restocked else stage.draws_left
    if draws_left == 1:
        lead += _DOUBLERS_PER_TEN * (tens - _USUAL_TENS)
    slope = _SLOPES[min(draws_left, len(_SLOPES)) - 1] * (
        1 + _SLOPE_PER_SEAT * (stage.dealt_in - 2)
    )
    return logistic(slope * lead - math.log(stage.rivals))


def worth_a_bet(rivals: int) -> float:
    """The chances at which a bet gains from being called."""
    return 0.3 + 0.6 / (rivals + 1)


def price(betting: Betting, seat: Seat) -> float:
    """A call, as a part of all that it could win."""
    to_call = betting.to_call(seat)
    covered = betting.stakes[seat].staked + to_call
    return to_call / (to_call + sum(min(stake.staked, covered) for stake in betting.stakes))


def logistic(value: float) -> float:
    return (1 + math.tanh(value / 2)) / 2
