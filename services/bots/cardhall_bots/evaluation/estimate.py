"""What an evaluator is: a function from what a seat knows to the worth of some of its moves."""

import math
from collections.abc import Callable, Mapping, Sequence
from operator import sub
from random import Random
from statistics import fmean

from msgspec import Struct

from cardhall_bots.strategy import Effort
from cardhall_games.moves import Move
from cardhall_games.situation import Situation


class Estimate(Struct, frozen=True):
    move: Move
    chance: float  # of winning the match after the move, from 0 to 1; a shared win is divided
    noise: float = 0.0  # the standard error of its difference from the first estimate's chance
    reason: str = ""  # a few words that are true of the move, for a hint


# Returns `hard`'s choice, and then, in any order, a few other good moves and each move it is given.
Evaluator = Callable[[Situation, Sequence[Move], Random, Effort], Sequence[Estimate]]


def estimates_from(
    samples: Mapping[Move, Sequence[float]], reason: Callable[[Move], str] = lambda _: ""
) -> list[Estimate]:
    """Estimates from each move's chances in the same sampled deals. `hard`'s choice comes first."""
    first = next(iter(samples.values()))
    return [
        Estimate(move, fmean(own), 0.0 if own is first else _noise(own, first), reason(move))
        for move, own in samples.items()
    ]


def _noise(own: Sequence[float], first: Sequence[float]) -> float:
    count, differences = len(own), list(map(sub, own, first))
    if count < 2:
        return 1.0
    mean = fmean(differences)
    return math.sqrt(sum([(each - mean) ** 2 for each in differences]) / (count - 1) / count)
