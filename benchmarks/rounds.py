"""Machines are noisy, so rivals take turns and the median counts."""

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
    """Each round is compared with itself, so that a slow minute weighs on both sides."""
    return median(one / other for one, other in zip(ours, theirs, strict=True))
