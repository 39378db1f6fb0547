"""What a game gives the learner: a `RECIPE` in the `training` module of its bots' package."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
from msgspec import Struct

from cardhall_bots.learning.network import Floats, Ints


class Decisions(NamedTuple):
    """Some players' choices, at most one for each player."""

    players: Ints  # by decision, who makes it
    counts: Ints  # by decision, how many moves it offers
    features: Floats  # a row for each move, one decision's after another's


class Deals(Protocol):
    """Many deals, played side by side. Each seat of each deal is a player, numbered from 0."""

    # By player and output. A player prefers the move with the highest weighted sum of outputs.
    preferences: Floats

    def decisions(self) -> Decisions | None:
        """The next decision of each unfinished deal, or None once they have all ended."""

    def play(self, choices: Ints) -> None:
        """Makes a move for each of those decisions: 0 is the first that it offered."""

    def outcomes(self) -> Floats:
        """By player and output, what the network should have predicted, from 0 to 1."""


class Recipe(Struct, frozen=True, kw_only=True):
    deal: Callable[[np.random.Generator], Deals]  # takes all its randomness from the generator
    sizes: tuple[int, ...]  # of the inputs, the hidden layers and the outputs
    weights: Path  # where the bot looks for the trained network
    rounds: int  # a round plays one `Deals`, and learns from each decision once
    batch: int = 512
    learning_rate: float = 0.0015
    trace_decay: float = 0.7  # the λ of the λ-returns
    random_moves: float = 0.03  # the share of moves that are picked evenly
    temperature: float = 0.01  # of the softmax that picks the rest, in units of preference
    # Over this last share of the run, the learning rate falls to nothing and exploring to a third.
    cooldown: float = 1.0
