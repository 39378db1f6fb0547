"""Values moves by the network, and says what each leaves in the hand."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from cardhall_bots.evaluation import Estimate
from cardhall_bots.khanhoo import hard
from cardhall_bots.khanhoo.forecasting import forecasts
from cardhall_bots.khanhoo.learned.options import Option
from cardhall_bots.khanhoo.learned.prospects import NO_CARD
from cardhall_bots.khanhoo.reading import face_up_points
from cardhall_bots.rummy.estimates import estimates
from cardhall_bots.strategy import Effort
from cardhall_games.cards import without
from cardhall_games.khanhoo.hands import best_arrangement, ways_out
from cardhall_games.khanhoo.pack import FACES, in_order
from cardhall_games.khanhoo.state import OUT_BONUS
from cardhall_games.khanhoo.texts import text
from cardhall_games.khanhoo.vocabulary import BUMP, PILE, TAKE
from cardhall_games.moves import Move
from cardhall_games.situation import Situation
from cardhall_games.texts import spelled

_NOISE = 0.025  # from scripts/measure_network_noise.py

_GOES_OUT = text("reason.goes_out", "lets you go out for {points} points")
_LEAVES = text(
    "reason.leaves",
    "leaves {points:# point|# points} and {loose:# loose card|# loose cards}",
)
_THEN = text("reason.then", "{result} after discarding {card}")


def evaluate(
    situation: Situation, given: Sequence[Move], rng: Random, effort: Effort
) -> list[Estimate]:
    choice, every = hard.choose(situation, rng, effort), forecasts(situation, lists_all=True)
    found = {move: every[_as_listed(move)] for move in (choice, *every, *given)}
    chances = {move: forecast.chance for move, forecast in found.items()}
    return estimates(
        chances, given, lambda move: _reason(situation, move, found[move].option), _NOISE
    )


def _as_listed(move: Move) -> Move:
    return replace(move, groups=tuple(map(in_order, move.groups)))


def _reason(situation: Situation, move: Move, option: Option) -> str:
    hand = situation.hand
    if move.verb == TAKE:
        hand = in_order((*hand, *situation.view.middle.cards(PILE)))
    elif move.verb == BUMP:
        hand = without(hand, move.cards)
    discard = () if option.discard == NO_CARD else (FACES[option.discard],)
    points = face_up_points(situation.view.seats[situation.seat]) + option.claim
    if option.goes_out:
        return _GOES_OUT(
            points=points + dict(ways_out(hand))[FACES[option.discard]].points + OUT_BONUS
        )
    left = best_arrangement(without(hand, discard))
    result = _LEAVES(points=points + left.points, loose=len(left.loose))
    return _THEN(result=result, card=spelled(discard)) if move.verb in (TAKE, BUMP) else result
