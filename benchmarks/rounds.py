"""Machines are noisy, so the things compared are run in turns, and the median is reported."""

from collections.abc import Callable, Mapping, Sequence
from statistics import median
from typing import TypeVar

Run = TypeVar("Run")
Figures = dict[str, object]


def in_turns(rivals: Mapping[str, Callable[[], Run]], rounds: int) -> dict[str, list[Run]]:
    runs: dict[str, list[Run]] = {name: [] for name in rivals}
    for _ in range(rounds):
        for name, run in rivals.items():
            runs[name].append(run())
    return runs


def median_ratio(ours: Sequence[float], theirs: Sequence[float]) -> float:
    """The ratio is taken within each round, so a slow minute affects both of its sides."""
    return median(one / other for one, other in zip(ours, theirs, strict=True))
