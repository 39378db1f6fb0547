"""Keeps cards that work together, saves wilds, and avoids feeding the next player."""

from random import Random

from cardhall_bots.strategy import Effort
from cardhall_bots.woodward.inference import OpponentModel
from cardhall_bots.woodward.melding import change_in_stuck_cards, meld_all, ways_to_lay_down
from cardhall_bots.woodward.position import Position
from cardhall_games.cards import Card, Cards, without
from cardhall_games.moves import Move
from cardhall_games.situation import Situation
from cardhall_games.woodward.contracts import Contract, cards_missing
from cardhall_games.woodward.melds import POINTS, RUN_SIZE, WILDS
from cardhall_games.woodward.vocabulary import BUY, DISCARD, DRAW, PASS, TAKE, Phase

_LARGEST_HAND_TO_BUY_INTO = 12

# What a card is worth keeping for, in points. These are estimates, and shed a costly card early.
_FOR_THE_CONTRACT = (9.0, 4.0, 2.0, 1.0)  # with no card missing, one, two, and more
_FOR_A_PARTNER = 0.5
_FOR_FITTING_A_MELD = 1.5
_FOR_DENYING_THE_NEXT_PLAYER = 2.0
_CHANCE_THAT_A_DRAW_FAILS = 0.7


def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
    position = Position.of(situation)
    if situation.view.phase == Phase.BUY:
        return Move(BUY if is_worth_buying(position) else PASS)
    if situation.view.phase == Phase.DRAW:
        return Move(TAKE if is_worth_taking(position) else DRAW)
    return meld_move(position) or Move.of(DISCARD, discards_in_order(position, rng)[0])


def is_worth_buying(position: Position) -> bool:
    """A bought card is one more to be rid of, so it must do more than fit."""
    if position.top in WILDS:
        return True
    if position.is_down:
        return change_in_stuck_cards(position) < 0
    return len(position.hand) <= _LARGEST_HAND_TO_BUY_INTO and _brings_contract_nearer(position)


def is_worth_taking(position: Position) -> bool:
    if position.top in WILDS:
        return True
    if position.is_down:
        return change_in_stuck_cards(position) <= 0
    if not cards_missing(position.hand, position.contract):
        return position.top in position.playable
    gain = _CHANCE_THAT_A_DRAW_FAILS * _for_the_contract(position.hand_with_top, position.contract)
    return _brings_contract_nearer(position) and gain > POINTS[position.top] - 1


def _for_the_contract(hand: Cards, owed: Contract) -> float:
    return _FOR_THE_CONTRACT[min(cards_missing(hand, owed), len(_FOR_THE_CONTRACT) - 1)]


def _brings_contract_nearer(position: Position) -> bool:
    missing = cards_missing(position.hand, position.contract)
    return cards_missing(position.hand_with_top, position.contract) < missing


def meld_move(position: Position) -> Move | None:
    """The next step of laying down and adding, until only the discard is left to choose."""
    if position.is_down:
        return next(iter(meld_all(position.hand, position.melds).additions), None)
    return next((move for move, _ in ways_to_lay_down(position)), None)


def discards_in_order(position: Position, rng: Random) -> list[Card]:
    """The best discard first. Wilds are left out unless the whole hand is wild."""
    hand, owed = position.hand, position.owed
    model = OpponentModel(position)

    def loss(card: Card) -> tuple[float, float]:
        rest = without(hand, (card,))
        value = (
            _for_the_contract(hand, owed) * cards_missing(rest, owed)
            + _FOR_A_PARTNER * partners(card, rest, owed)
            + (_FOR_FITTING_A_MELD if card in position.playable else 0)
            + _FOR_DENYING_THE_NEXT_PLAYER * model.chance_wanted(card, position.next_seat)
        )
        return value - POINTS[card], rng.random()

    losses = {card: loss(card) for card in dict.fromkeys(hand)}
    return sorted(losses.keys() - WILDS or losses, key=losses.__getitem__)


def partners(card: Card, others: Cards, contract: Contract) -> float:
    """How many cards could share a meld with this one. In a run, nearer ones count for more."""
    count = 0.0
    for other in set(others) - WILDS:
        distance = abs(other.rank - card.rank)
        if contract.sets and not distance:
            count += others.count(other)
        elif contract.runs and other.suit is card.suit and 0 < distance < RUN_SIZE:
            count += (RUN_SIZE - distance) / RUN_SIZE
    return count
