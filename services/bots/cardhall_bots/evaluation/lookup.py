"""Finds a game's evaluator: an entry point in `cardhall.evaluators`, named for the game's id."""

from collections.abc import Sequence
from functools import cache
from importlib.metadata import entry_points
from random import Random

from cardhall_bots.evaluation import playouts
from cardhall_bots.evaluation.estimate import Estimate, Evaluator
from cardhall_bots.strategy import Effort
from cardhall_games.moves import Move
from cardhall_games.situation import Situation


def evaluate(
    situation: Situation, given: Sequence[Move], rng: Random, effort: Effort
) -> list[Estimate]:
    """`hard`'s choice, and then other good moves and the legal moves `given`, best first."""
    choice, *others = evaluator_for(situation.game)(situation, given, rng, effort)
    return [choice, *sorted(others, key=lambda estimate: -estimate.chance)]


@cache
def evaluator_for(game_id: str) -> Evaluator:
    for entry in entry_points(group="cardhall.evaluators", name=game_id):
        evaluator: Evaluator = entry.load()
        return evaluator
    return playouts.evaluate
