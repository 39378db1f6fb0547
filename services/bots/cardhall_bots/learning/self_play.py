"""Plays deals with a network in every seat, and turns its decisions into examples to learn from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardhall_bots.learning.network import Floats, Ints, Network
from cardhall_bots.learning.recipe import Deals, Recipe


class Step(NamedTuple):
    """A row for each decision that was made at one time."""

    players: Ints
    chosen: Floats  # the prediction for the move that was made
    best: Floats  # the prediction for the move that the player preferred


def play(
    recipe: Recipe, network: Network, rng: np.random.Generator, exploration: float
) -> tuple[Floats, Floats]:
    """The features of every move made in one round, and their targets."""
    deals: Deals = recipe.deal(rng)
    steps, examples = [], []
    while decisions := deals.decisions():
        players, counts, features = decisions
        starts, predictions = np.cumsum(counts) - counts, network(features)
        preferences = np.repeat(deals.preferences[players], counts, axis=0)
        scores = np.einsum("ij,ij->i", predictions, preferences)
        noise = exploration * recipe.temperature * rng.gumbel(size=len(scores))
        at_random = rng.random(len(counts)) < exploration * recipe.random_moves
        softmax = _highest((scores + noise).astype(np.float32), starts, counts)
        chosen = np.where(at_random, starts + rng.integers(counts), softmax)
        best = _highest(scores, starts, counts)
        steps.append(Step(players.copy(), predictions[chosen], predictions[best]))
        examples.append(features[chosen])
        deals.play(chosen - starts)
    return np.concatenate(examples), lambda_returns(steps, deals.outcomes(), recipe.trace_decay)


def lambda_returns(steps: Sequence[Step], outcomes: Floats, trace_decay: float) -> Floats:
    """Each decision's target: the best prediction at that player's next, plus λ of the next error.

    Measuring that error from the move that was made keeps the cost of exploring out of the target.
    """
    ahead, targets = outcomes.astype(np.float32), []
    for players, chosen, best in reversed(steps):
        targets.append(ahead[players])
        ahead[players] = best + trace_decay * (targets[-1] - chosen)
    return np.concatenate(targets[::-1])


def _highest(scores: Floats, starts: Ints, counts: Ints) -> Ints:
    """The row of each decision's highest score."""
    tops = np.flatnonzero(scores == np.repeat(np.maximum.reduceat(scores, starts), counts))
    return tops[np.searchsorted(tops, starts)]
