"""What a bot is: a function from what its seat knows to a move."""

import time
from collections.abc import Callable, Iterator
from random import Random

from msgspec import Struct

from cardhall_games.moves import Move
from cardhall_games.situation import Situation


class Effort(Struct, frozen=True):
    """How much a searching bot may think."""

    share: float = 1.0  # of its usual samples; a busy pool lowers it
    seconds: float = 0.9  # it stops after this long, even with samples left

    def samples(self, usual: int) -> Iterator[int]:
        """Count off the samples to take: always one, and none after the deadline."""
        deadline = time.monotonic() + self.seconds
        for sample in range(max(1, round(usual * self.share))):
            yield sample
            if time.monotonic() > deadline:
                return


Strategy = Callable[[Situation, Random, Effort], Move]
