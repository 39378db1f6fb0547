"""A small neural network: ReLU layers, and then outputs between 0 and 1."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]


class Network:
    def __init__(self, parameters: Sequence[Floats]) -> None:
        """`parameters` is each layer's matrix and then its biases, from the inputs on."""
        self.parameters = list(parameters)
        self._layers = list(zip(parameters[::2], parameters[1::2], strict=True))

    @classmethod
    def untrained(cls, sizes: Sequence[int], rng: np.random.Generator) -> Self:
        parameters = []
        for inputs, outputs in pairwise(sizes):
            parameters += [rng.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs)]
        return cls([each.astype(np.float32) for each in parameters])

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path, allow_pickle=False) as arrays:
            return cls([arrays[name] for name in arrays.files])

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez(file, *self.parameters, allow_pickle=False)

    def __call__(self, features: Floats) -> Floats:
        """A row of outputs for each row of features."""
        return self._activations(features)[-1]

    def gradients(self, features: Floats, targets: Floats) -> tuple[list[Floats], float]:
        """The cross-entropy's gradient for each of `parameters`, and the mean squared error."""
        *inputs, outputs = self._activations(features)
        errors = outputs - targets
        slope = errors / np.float32(len(features))
        gradients: list[Floats] = []
        for (matrix, _), below in zip(reversed(self._layers), reversed(inputs), strict=True):
            gradients[:0] = below.T @ slope, slope.sum(axis=0)
            if below is not features:
                slope = slope @ matrix.T
                slope *= below > 0
        return gradients, float(np.square(errors).mean())

    def _activations(self, features: Floats) -> list[Floats]:
        activations = [features]
        for matrix, biases in self._layers[:-1]:
            layer = activations[-1] @ matrix
            layer += biases
            activations.append(np.maximum(layer, 0, out=layer))
        matrix, biases = self._layers[-1]
        # This is the logistic function, in a form that can't overflow.
        return [*activations, (1 + np.tanh((activations[-1] @ matrix + biases) / 2)) / 2]


@cache
def trained(weights: Path) -> Network:
    """A bot's network, which is read once in each process."""
    return Network.load(weights)
