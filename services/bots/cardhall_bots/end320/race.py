"""Finds the best move in few samples, by dropping each that falls clearly behind."""

from collections.abc import Callable, Iterable, Sequence
from statistics import fmean

from cardhall_bots.evaluation.estimate import estimates_from
from cardhall_games.moves import Move

_SAMPLES_BETWEEN_CUTS = 30
_CLEARLY = 2.0  # standard errors


def race(
    moves: Sequence[Move],
    sample: Callable[[Sequence[Move]], Iterable[float]],
    samples: Iterable[int],
    *,
    handicap: float = 0.0,
) -> Move:
    """`sample` values moves in one new deal. The first must lose by `handicap` standard errors."""
    values: dict[Move, list[float]] = {move: [] for move in moves}
    for count in samples:
        for own, value in zip(values.values(), sample(list(values)), strict=True):
            own.append(value)
        if (count + 1) % _SAMPLES_BETWEEN_CUTS == 0:
            values = {move: values[move] for move in _close_to_best(values, _CLEARLY)}
            if len(values) == 1:
                break
    close = _close_to_best(values, handicap)
    return moves[0] if moves[0] in close else close[0]


def _close_to_best(values: dict[Move, list[float]], errors: float) -> list[Move]:
    """The best comes first."""
    best = max(values, key=lambda move: fmean(values[move]))
    first, *others = estimates_from({best: values[best]} | values)
    return [
        best,
        *(each.move for each in others if first.chance - each.chance < errors * each.noise),
    ]
