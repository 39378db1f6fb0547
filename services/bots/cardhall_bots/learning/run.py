"""A training run, which can be saved after any round and resumed to the same result."""

from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from msgspec.structs import asdict

from cardhall_bots.learning import self_play
from cardhall_bots.learning.adam import Adam
from cardhall_bots.learning.network import Floats, Network
from cardhall_bots.learning.recipe import Recipe


class BadCheckpoint(Exception):
    """A file that this run can't resume from."""


class Run:
    def __init__(self, recipe: Recipe, seed: int) -> None:
        self.recipe, self.seed = recipe, seed
        self.network = Network.untrained(recipe.sizes, np.random.default_rng(seed))
        self.rounds_done = 0
        self._adam = Adam(self.network.parameters)

    def train_a_round(self) -> float:
        """Returns the mean squared error of the predictions."""
        recipe = self.recipe
        left = min(1.0, (1 - self.rounds_done / recipe.rounds) / recipe.cooldown)
        rng = np.random.default_rng([self.seed, 1 + self.rounds_done])
        features, targets = self_play.play(recipe, self.network, rng, (1 + 2 * left) / 3)
        order, errors = rng.permutation(len(features)), []
        for batch in np.array_split(order, max(1, len(order) // recipe.batch)):
            gradients, error = self.network.gradients(features[batch], targets[batch])
            self._adam.step(gradients, recipe.learning_rate * left)
            errors.append(error)
        self.rounds_done += 1
        return float(np.mean(errors))

    def save(self, path: Path) -> None:
        """A kill while it writes leaves the previous checkpoint whole."""
        partial, counts = (
            path.with_name(f"{path.name}.partial"),
            [self.rounds_done, self._adam.steps],
        )
        with partial.open("wb") as file:
            np.savez(file, self._settings(), counts, *self._arrays(), allow_pickle=False)
        partial.replace(path)

    def resume(self, path: Path) -> None:
        try:
            with np.load(path, allow_pickle=False) as file:
                settings, counts, *arrays = (file[name] for name in file.files)
        except (ValueError, TypeError, EOFError, BadZipFile) as error:
            raise BadCheckpoint(f"{path} is not a checkpoint") from error
        if settings.dtype.kind != "U":
            raise BadCheckpoint(f"{path} is not a checkpoint")
        if str(settings) != self._settings():
            raise BadCheckpoint(f"{path} is from a run with other settings ({settings})")
        self.rounds_done, self._adam.steps = counts.tolist()
        for own, saved in zip(self._arrays(), arrays, strict=True):
            own[:] = saved

    def _arrays(self) -> list[Floats]:
        return [*self.network.parameters, *self._adam.means, *self._adam.squares]

    def _settings(self) -> str:
        settings = {"seed": self.seed, **asdict(self.recipe)}
        del settings["deal"], settings["weights"]
        return ", ".join(f"{name} {value}" for name, value in settings.items())
