"""A hint: the best few moves, with what the game's evaluator says of each."""

from random import Random

from msgspec import Struct

from cardhall_bots.evaluation import Estimate, evaluate
from cardhall_bots.strategy import Effort
from cardhall_games.moves import Move
from cardhall_games.situation import Situation
from cardhall_text.text import Text

MOST_MOVES = 3

_STANDARD_ERRORS = 2
_SMALLEST_DIFFERENCE = 0.01

_ONLY_MOVE = Text.of("your only move")
_CHANCE = Text.of("about {percent}% to win the match")
_TOO_CLOSE = Text.of("not clearly better or worse")


class HintedMove(Struct, frozen=True):
    move: Move
    outlook: str
    reason: str = ""
    chance: float | None = None


def hint(situation: Situation, rng: Random, effort: Effort) -> list[HintedMove]:
    """`hard`'s choice comes first."""
    if len(situation.moves) == 1:
        return [HintedMove(situation.moves[0], _ONLY_MOVE)]
    estimates = evaluate(situation, [], rng, effort)[:MOST_MOVES]
    return [
        HintedMove(each.move, outlook(each, estimates[0]), each.reason, each.chance)
        for each in estimates
    ]


def outlook(estimate: Estimate, first: Estimate) -> str:
    """A figure that differs from the first only by noise would mislead, so it isn't given."""
    within = max(_STANDARD_ERRORS * estimate.noise, _SMALLEST_DIFFERENCE)
    if estimate is not first and abs(estimate.chance - first.chance) <= within:
        return _TOO_CLOSE
    return _CHANCE(percent=round(100 * estimate.chance))
