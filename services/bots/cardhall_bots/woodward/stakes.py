"""What the points of this round mean for the match."""

from collections.abc import Sequence
from math import exp, sqrt

from cardhall_games.situation import Situation
from cardhall_games.standings import clockwise_after
from cardhall_games.views import TOTAL
from cardhall_games.woodward.state import LAST_ROUND

# The variance of a player's points in a round yet to come, and in a hand that is caught now.
_ROUND_VARIANCE = 36
_HAND_VARIANCE = 9
_GUMBEL_SCALE = 0.78  # of a standard deviation
_LARGEST_EXPONENT = 50
# Keeps play sensible once the match is as good as won or lost.
_COST_OF_A_POINT = 0.001


class Stakes:
    """Takes the chance of ending on the lowest total to be a softmax of the totals.

    So a seat that is far behind in round 5 races to go out, and one that is ahead sheds points.
    """

    def __init__(self, situation: Situation) -> None:
        totals = [area.counter(TOTAL) for area in situation.view.seats]
        others = clockwise_after(situation.seat, situation.seats)[:-1]
        self._leads = [totals[seat] - totals[situation.seat] for seat in others]
        rounds_to_come = LAST_ROUND - situation.view.deal
        self._scale = _GUMBEL_SCALE * sqrt(rounds_to_come * _ROUND_VARIANCE + _HAND_VARIANCE)

    def odds_against(self, their_points: Sequence[float]) -> float:
        """If this seat scores nothing, and the others, from its left, score these."""
        return sum(
            exp(min(_LARGEST_EXPONENT, -(lead + points) / self._scale))
            for lead, points in zip(self._leads, their_points, strict=True)
        )

    def cost(self, points: float, endings: Sequence[tuple[float, float]]) -> float:
        """The chance of losing the match, over endings that each have a chance and odds."""
        worse = exp(min(_LARGEST_EXPONENT, points / self._scale))
        cost = 0.0
        for chance, odds in endings:
            cost += chance * (1 - 1 / (1 + odds * worse) + _COST_OF_A_POINT * points)
        return cost
