"""Turns the points of this round into a chance of winning the match."""

from collections.abc import Sequence
from math import exp, sqrt
from operator import add, truediv

from cardhall_bots.woodward.position import Position
from cardhall_games.views import TOTAL
from cardhall_games.woodward.state import LAST_ROUND

# An estimate of the variance of a player's points in a round yet to come.
_ROUND_VARIANCE = 36
_GUMBEL_SCALE = 0.78  # the softmax's temperature, in standard deviations
_LAST_SCALE = 0.7  # the temperature in the last round: above 0, so that a near miss counts
_LARGEST_EXPONENT = 200
# Keeps play sensible once the match is as good as won or lost.
_COST_OF_A_POINT = 0.001
_POINTS = range(256)


class MatchEquity:
    """Takes the chance of ending on the lowest total to be a softmax of the totals.

    So a seat that is far behind in round 5 races to go out, and one that is ahead sheds points.
    """

    def __init__(self, position: Position) -> None:
        view, own_seat = position.situation.view, position.situation.seat
        scale = _GUMBEL_SCALE * sqrt((LAST_ROUND - view.deal) * _ROUND_VARIANCE) or _LAST_SCALE
        totals = [view.seats[seat].counter(TOTAL) for seat in (own_seat, *position.rivals)]
        self._weights = [
            [exp(-min(_LARGEST_EXPONENT, (behind + points) / scale)) for points in _POINTS]
            for behind in [total - min(totals) for total in totals]
        ]

    def value(self, points: Sequence[bytes]) -> float:
        """The mean chance of winning. `points` is by seat, own first, and then by deal."""
        own, *others = self._weights
        against = map(others[0].__getitem__, points[1])
        for weights, theirs in zip(others[1:], points[2:], strict=True):
            against = map(add, against, map(weights.__getitem__, theirs))
        mine = list(map(own.__getitem__, points[0]))
        wins: float = sum(map(truediv, mine, map(add, mine, against)))
        return (wins - _COST_OF_A_POINT * sum(points[0])) / len(mine)
