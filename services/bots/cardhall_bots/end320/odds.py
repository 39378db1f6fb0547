"""A hand's chance of winning, from its aces and jokers against what rivals should hold.

The numbers are a logistic curve, fitted by eye to 5,000 deals each at tables of two and four
where everyone drew to `usual_threshold` and nobody folded.
"""

import math

from cardhall_bots.end320.history import BettingContext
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


def win_chance(doublers: int, tens: int, context: BettingContext) -> float:
    """At the showdown, for a hand with this many aces and jokers, and cards worth ten."""
    expected = _DOUBLERS_DEALT + _DOUBLERS_PER_DRAW * context.drawn
    expected += _DOUBLERS_ONCE_RESTOCKED if context.restocked else 0
    lead = doublers - min(expected, _MOST_DOUBLERS_EXPECTED)
    lead -= _DOUBLERS_PER_RAISE * min(context.raises_faced, 3)
    draws_left = 1 if context.restocked else context.draws_left
    if draws_left == 1:
        lead += _DOUBLERS_PER_TEN * (tens - _USUAL_TENS)
    slope = _SLOPES[min(draws_left, len(_SLOPES)) - 1]
    slope *= 1 + _SLOPE_PER_SEAT * (context.dealt_in - 2)
    return logistic(slope * lead - math.log(context.rivals))


def worth_a_bet(rivals: int) -> float:
    """The chance of winning above which a bet gains from being called."""
    return 0.3 + 0.6 / (rivals + 1)


def pot_odds(betting: Betting, seat: Seat) -> float:
    """The cost of a call, as a share of all that it could win."""
    to_call = betting.to_call(seat)
    covered = betting.stakes[seat].staked + to_call
    return to_call / (to_call + sum(min(stake.staked, covered) for stake in betting.stakes))


def logistic(value: float) -> float:
    return (1 + math.tanh(value / 2)) / 2
