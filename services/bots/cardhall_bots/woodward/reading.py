"""Reads a position into the form that the network's features are made from."""

from collections.abc import Iterable
from functools import reduce

from cardhall_bots.woodward.inference import OpponentModel
from cardhall_bots.woodward.learned.hands import Board, Hand, Mask, plus
from cardhall_bots.woodward.learned.sight import Rival, Sight
from cardhall_bots.woodward.position import Position
from cardhall_games.cards import Card
from cardhall_games.views import HAND, TOTAL
from cardhall_games.woodward.melds import WILDS, Meld
from cardhall_games.woodward.sampling import face_down
from cardhall_games.woodward.vocabulary import DISCARDED, HIGH, LOW


def sight_in(position: Position) -> Sight:
    situation, model = position.situation, OpponentModel(position)
    areas = situation.view.seats
    last_discards = {each.seat: each.cards for each in situation.history if each.kind == DISCARDED}
    rivals = [
        Rival(
            held=face_down(areas[seat], HAND),
            is_down=seat in position.down,
            shown=hand_of(model.shown[seat]),
            let_go=_mask(model.refused[seat]),
            last_discard=_mask(last_discards.get(seat, ())),
            could_add=_mask(model.could_have_added(seat)),
            lead=areas[seat].counter(TOTAL) - areas[situation.seat].counter(TOTAL),
        )
        for seat in position.rivals
    ]
    return Sight(
        round=situation.view.deal,
        turns=sum(model.turns_taken),
        hand=hand_of(position.hand),
        is_down=position.is_down,
        board=board_of(position.melds),
        unseen=hand_of(model.unseen),
        rivals=rivals,
        is_hasty=False,
    )


def hand_of(cards: Iterable[Card]) -> Hand:
    return reduce(plus, cards, Hand(0, 0, 0))


def board_of(melds: Iterable[Meld]) -> Board:
    sets, ends = 0, {HIGH: 0, LOW: 0}
    for meld in melds:
        if meld.is_run:
            for end, card in meld.open_ends().items():
                ends[end] |= 1 << card
        else:
            sets |= _mask(meld.takes())
    return Board(sets, ends[HIGH], ends[LOW])


def _mask(cards: Iterable[Card]) -> Mask:
    return sum(1 << card for card in set(cards) - WILDS)
