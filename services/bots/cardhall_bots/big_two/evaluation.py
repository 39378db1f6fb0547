"""Values moves for reviews and hints, from the network's predictions."""

from collections.abc import Sequence
from math import sqrt
from random import Random

from cardhall_bots.big_two.hard import best_first
from cardhall_bots.big_two.match_chance import match_chance
from cardhall_bots.big_two.reasons import reason_for
from cardhall_bots.evaluation.estimate import Estimate
from cardhall_bots.strategy import Effort
from cardhall_games.moves import Move
from cardhall_games.situation import Situation

_BEST_FEW = 3
# Nothing is sampled, so the noise is the network's own error. It is a share of the standard
# deviation of the result, which `scripts/measure_network_noise.py` measures.
_NOISE = 0.089


def evaluate(
    situation: Situation, given: Sequence[Move], rng: Random, effort: Effort
) -> list[Estimate]:
    as_given = {tuple(sorted(move.cards)): move for move in given}
    estimates: list[Estimate] = []
    for place, prediction in enumerate(best_first(situation)):
        cards = tuple(sorted(prediction.move.cards))
        if place < _BEST_FEW or cards in as_given:
            chance = match_chance(situation, prediction)
            noise = _noise(situation, estimates[0].chance, chance) if estimates else 0.0
            move = as_given.get(cards, prediction.move)
            estimates.append(Estimate(move, chance, noise, reason_for(situation, prediction)))
    return estimates


def _noise(situation: Situation, first: float, other: float) -> float:
    """The deals that are left share the match's variance."""
    deals = int(situation.options["deals"]) - situation.view.deal + 1
    middle = (first + other) / 2
    return _NOISE * sqrt(middle * (1 - middle) / deals)
