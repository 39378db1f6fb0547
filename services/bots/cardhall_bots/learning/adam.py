"""The Adam optimiser."""

from collections.abc import Sequence

import numpy as np

from cardhall_bots.learning.network import Floats

_MEAN_DECAY, _SQUARE_DECAY = 0.9, 0.999
# An idle unit's moments would decay into subnormal numbers, which are very slow to compute with.
_TINY = 1e-15


class Adam:
    def __init__(self, parameters: Sequence[Floats]) -> None:
        self._parameters = parameters
        self.means = [np.zeros_like(each) for each in parameters]
        self.squares = [np.zeros_like(each) for each in parameters]
        self.steps = 0

    def step(self, gradients: Sequence[Floats], rate: float) -> None:
        """Changes the parameters in place."""
        self.steps += 1
        rate *= (1 - _SQUARE_DECAY**self.steps) ** 0.5 / (1 - _MEAN_DECAY**self.steps)
        for parameter, gradient, mean, square in zip(
            self._parameters, gradients, self.means, self.squares, strict=True
        ):
            gradient = gradient + _TINY
            mean += (1 - _MEAN_DECAY) * (gradient - mean)
            square += (1 - _SQUARE_DECAY) * (gradient * gradient - square)
            parameter -= rate * mean / (np.sqrt(square) + 1e-8)
