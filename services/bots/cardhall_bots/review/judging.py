"""Compares a move with `hard`'s."""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from cardhall_bots.evaluation import Estimate, evaluate
from cardhall_bots.strategy import Effort
from cardhall_games.moves import Move
from cardhall_games.registry import AnyGame, find_game
from cardhall_games.situation import Situation

# A match has up to a few hundred decisions, so two standard errors would cry wolf in most reviews.
STANDARD_ERRORS = 3
# Noise doesn't cover the faults of an evaluator's model, and nobody wants to hear of less.
SMALLEST_MISTAKE = 0.005


class Verdict(Struct, frozen=True):
    played: Estimate
    best: Estimate

    @property
    def loss(self) -> float:
        return max(self.best.chance - self.played.chance, 0.0)

    @property
    def is_mistake(self) -> bool:
        return self.loss > max(STANDARD_ERRORS * self.played.noise, SMALLEST_MISTAKE)


def judge(situation: Situation, move: Move, rng: Random, effort: Effort) -> Verdict:
    game = find_game(situation.game)
    # An evaluator knows a listed move only as it is listed.
    essence = _essence(game, move)
    listed = next((each for each in situation.moves if _essence(game, each) == essence), move)
    estimates = evaluate(situation, [listed], rng, effort)
    if _essence(game, estimates[0].move) == essence:
        agreed = replace(estimates[0], move=move)
        return Verdict(agreed, agreed)
    played = next(each for each in estimates if each.move == listed)
    return Verdict(replace(played, move=move), estimates[0])


def _essence(game: AnyGame, move: Move) -> Move:
    """Equal for moves that differ only in the order of their cards, or in an offer to stop."""
    move = game.among_people(move)
    if game.verb(move.verb).ordered:
        return move
    return replace(move, groups=tuple(sorted(tuple(sorted(group)) for group in move.groups)))
