"""The evaluator for a game that has none: plays each move to the match's end, in sampled deals."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from msgspec.structs import replace

from cardhall_bots.catalog import RANDOM, choose_move, nearest_level
from cardhall_bots.evaluation.estimate import Estimate, estimates_from
from cardhall_bots.strategy import Effort
from cardhall_games.chance import Chance
from cardhall_games.moves import Move, Seat
from cardhall_games.registry import AnyGame, find_game
from cardhall_games.situation import Situation
from cardhall_text.text import Text

_HARD = "hard"
_SAMPLES = 60
_MOST_TRIED = 12
_ALTERNATIVES = 2
_MOST_STEPS = 300  # a longer match is scored as if it ended there

_WON = Text.of("came first in {wins} of {tries:# trial|# trials}")


def evaluate(
    situation: Situation, given: Sequence[Move], rng: Random, effort: Effort
) -> list[Estimate]:
    """Picks the best moves in some deals and measures them in others, so luck flatters none."""
    effort = replace(effort, seconds=effort.seconds / 3)
    level = nearest_level(situation.game, _HARD)
    choice = [] if level == RANDOM else [choose_move(situation, level, rng, effort)]
    tried = rng.sample(situation.moves, min(len(situation.moves), _MOST_TRIED))
    trial = _wins(situation, tried, rng, effort)
    tried.sort(key=lambda move: -fmean(trial[move]))
    best = list(dict.fromkeys([*choice, *tried]))[: 1 + _ALTERNATIVES]
    wins = _wins(situation, [*best, *given], rng, effort)
    return estimates_from(
        wins, lambda move: _WON(wins=sum(map(bool, wins[move])), tries=len(wins[move]))
    )


def _wins(
    situation: Situation, moves: Sequence[Move], rng: Random, effort: Effort
) -> dict[Move, list[float]]:
    game, seat = find_game(situation.game), situation.seat
    wins: dict[Move, list[float]] = {move: [] for move in moves}
    for _ in effort.samples(_SAMPLES):
        state, seed = game.sample(situation, rng), rng.randbytes(32)
        for move, shares in wins.items():
            shares.append(_play_out(game, state, seat, move, Chance(seed)))
    return wins


def _play_out(game: AnyGame, state: object, seat: Seat, move: Move, chance: Chance) -> float:
    """The seat's share of first place."""
    state = game.apply(state, seat, move, chance).state
    for _ in range(_MOST_STEPS):
        if not (asked := game.asked(state)):
            break
        mover = min(asked)
        state = game.apply(state, mover, game.suggested_move(state, mover), chance).state
    places = game.standings(state).places
    return (places[seat] == 1) / places.count(1)
