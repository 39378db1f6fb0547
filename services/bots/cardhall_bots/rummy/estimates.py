"""Turns a network's chances into an evaluator's estimates."""

import math
from collections.abc import Callable, Mapping, Sequence

from cardhall_bots.evaluation import Estimate
from cardhall_games.moves import Move

_BEST_FEW = 3


def estimates(
    chances: Mapping[Move, float],
    given: Sequence[Move],
    reason: Callable[[Move], str],
    relative_noise: float,
) -> list[Estimate]:
    """`chances` has `hard`'s choice first, and then the others from the best down.

    Nothing is sampled, so the noise is the network's own error. It is a share of the standard
    deviation of the match's result, which `scripts/measure_network_noise.py` measures.
    """
    first, *others = dict.fromkeys([*list(chances)[:_BEST_FEW], *given])
    found = [Estimate(first, chances[first], 0.0, reason(first))]
    for move in others:
        deviation = result_deviation(chances[first], chances[move])
        found.append(Estimate(move, chances[move], relative_noise * deviation, reason(move)))
    return found


def result_deviation(chance: float, other: float) -> float:
    mean = (chance + other) / 2
    return math.sqrt(mean * (1 - mean))
