"""What a game gives self-play: its rules, as plain functions that numba can compile."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from cardhall_bots.learning.network import Floats

# A numpy record. It has at least `seats`, `mover` (the seat that is asked) and `is_over`.
Table = Any


class Rules(NamedTuple):
    table: np.dtype[Any]
    most_seats: int
    features: int
    preferences: tuple[float, ...]  # the weight of each output
    deal: Callable[[Table, np.random.Generator], None]
    offer: Callable[[Table, Floats], int]  # writes a row for each option, and counts them
    play: Callable[[Table, int], None]
    outcome: Callable[[Table, int], tuple[float, ...]]  # for a seat
