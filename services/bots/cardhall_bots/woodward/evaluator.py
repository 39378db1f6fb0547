"""Values moves by the network, and says how near each leaves the hand to going out."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from cardhall_bots.evaluation import Estimate
from cardhall_bots.rummy.estimates import estimates
from cardhall_bots.strategy import Effort
from cardhall_bots.woodward import hard
from cardhall_bots.woodward.forecasting import each_option, forecast_melding, forecasts
from cardhall_bots.woodward.learned.hands import WILD, plus
from cardhall_bots.woodward.learned.sight import Sight
from cardhall_bots.woodward.melding import after_melding, meld_all
from cardhall_bots.woodward.position import Position
from cardhall_bots.woodward.reading import sight_in
from cardhall_games.cards import Card, Cards, without
from cardhall_games.moves import Move
from cardhall_games.situation import Situation
from cardhall_games.texts import spelled
from cardhall_games.woodward.contracts import cards_missing
from cardhall_games.woodward.melds import points
from cardhall_games.woodward.sampling import remember, unseen_cards
from cardhall_games.woodward.texts import text
from cardhall_games.woodward.vocabulary import BUY, DISCARD, DRAW, PASS, TAKE, Phase

_NOISE = 0.025  # from scripts/measure_network_noise.py

_GOES_OUT = text("reason.goes_out", "lets you go out")
_SHORT = text(
    "reason.short",
    "leaves you {count:# card|# cards} short of the contract, holding {points:# point|# points}",
)
_HOLDS_BACK = text("reason.holds_back", "keeps the contract in hand, where nobody can add to it")
_COMPLETES = text("reason.completes", "completes the contract")
_LEAVES = text("reason.leaves", "leaves {count:# card|# cards}, worth {points:# point|# points}")
_STUCK = text("reason.stuck", "leaves {count} cards that you can't add")
_FITS = text("reason.fits", "{card} fits a meld")
_DOES_NOT_FIT = text("reason.does_not_fit", "no meld on the table takes {card}")
_MAY_HELP = text("reason.may_help", "{count} of the {unseen} unseen cards would help the contract")
_MAY_FIT = text("reason.may_fit", "{count} of the {unseen} unseen cards fit a meld on the table")
_SAVES = text("reason.saves", "costs nothing, and adds no card to your hand")


def evaluate(
    situation: Situation, given: Sequence[Move], rng: Random, effort: Effort
) -> list[Estimate]:
    position = Position.of(situation)
    sight, choice = sight_in(position), hard.choose(situation, rng, effort)
    if situation.view.phase == Phase.BUY:
        chances = _buying_chances(position, sight)
    else:
        found = forecasts(position, sight)
        for move in (choice, *given):
            if move not in found:
                found[move] = forecast_melding(position, sight, move)
        chances = {move: forecast.chance for move, forecast in found.items()}
    chances = {choice: chances[choice]} | chances
    return estimates(chances, given, lambda move: _reason(position, move), _NOISE)


def _buying_chances(position: Position, sight: Sight) -> dict[Move, float]:
    """Each hand is valued as if it were about to draw. The network never learns what cents are."""
    hands = {Move(PASS): sight.hand, Move(BUY): plus(sight.hand, position.top)}
    return {move: each_option(sight._replace(hand=hands[move]), WILD)[0].chance for move in hands}


def _reason(position: Position, move: Move) -> str:
    if move.verb == PASS:
        return _SAVES
    if move.verb == DRAW:
        return _for_drawing(position)
    if move.verb in (TAKE, BUY):
        return _for_taking(position)
    if move.verb == DISCARD:
        return _for_keeping(position, without(position.hand, move.cards))
    stuck = meld_all(*after_melding(position, move)).stuck
    return _GOES_OUT if len(stuck) <= 1 else _STUCK(count=len(stuck))


def _for_drawing(position: Position) -> str:
    unseen = Counter(unseen_cards(position.situation, remember(position.situation)))
    if missing := cards_missing(position.hand, position.owed):
        helpful = [card for card in unseen if _missing_with(position, card) < missing]
        return _MAY_HELP(count=sum(unseen[card] for card in helpful), unseen=unseen.total())
    return _MAY_FIT(count=sum(unseen[card] for card in position.playable), unseen=unseen.total())


def _for_taking(position: Position) -> str:
    top = position.top
    if not cards_missing(position.hand, position.owed):
        return (_FITS if top in position.playable else _DOES_NOT_FIT)(card=spelled(top))
    if _missing_with(position, top):
        return _for_keeping(position, position.hand_with_top)
    return _COMPLETES


def _for_keeping(position: Position, hand: Cards) -> str:
    if position.is_down:
        return _LEAVES(count=len(hand), points=points(hand)) if hand else _GOES_OUT
    missing = cards_missing(hand, position.contract)
    return _SHORT(count=missing, points=points(hand)) if missing else _HOLDS_BACK


def _missing_with(position: Position, card: Card) -> int:
    return cards_missing(tuple(sorted((*position.hand, card))), position.contract)
