"""What one seat knows of a deal, and what follows about where the cards are."""

import math
from typing import NamedTuple

import numpy as np

from cardhall_bots.khanhoo.learned.prospects import CARDS, WILD, copies, size
from cardhall_bots.learning.network import Floats
from cardhall_games.cards import Cards
from cardhall_games.khanhoo.melds import ACES, KHANHOO, TRIPLETS, natural_sets, sequences
from cardhall_games.khanhoo.pack import FACES, JOKER, PICTURES, Tally

SOURCES = 5
DANGERS = 7

# These three are estimates.
_POINTS_A_DEAL = 12  # that the leader adds
_SPREADS = (5.0, 4.4, 4.0)  # with one deal to go, against one, two and three rivals
_STILL_HELD = 0.4  # how much less likely a player is to hold a card that they have let go


def _places(some: Cards) -> list[int]:
    return [FACES.index(card) for card in some]


_THREES = np.array(
    [
        [*_places(meld.cards), meld.points]
        for meld in (*natural_sets(), *sequences().values())
        if len(meld.cards) == 3 and JOKER not in meld.cards
    ]
)
DOUBLES = np.array([_places(three) for three in (KHANHOO, ACES, PICTURES, *TRIPLETS)])


class Rival(NamedTuple):
    held: int  # how many cards
    known: Tally  # the cards seen to be in the hand
    let_go: Tally  # one of each card discarded, left on the pile or passed on
    face_up_points: int
    lead: int  # the seat's own total, less this rival's


class Sight(NamedTuple):
    hand: Tally
    face_up_points: int
    top: int  # the discard on offer, or NO_CARD
    buried: Tally  # the rest of the pile
    unseen: Tally
    stockable: Tally  # the unseen cards that may be in the stock: after a reshuffle, not all
    stock: int
    discards: int
    to_go: int  # the points that the seat lacks of the target
    rivals: list[Rival]  # in the order of their turns
    is_hasty: bool  # whether it must go out as soon as it can, as some players do in training


def spread(to_go: int, leads: list[int]) -> float:
    """The lead that makes a win e times as likely. It grows as the root of the deals left."""
    leader_to_go = max(to_go + min(min(leads), 0), 0)
    return _SPREADS[len(leads) - 1] * math.sqrt(1 + leader_to_go / _POINTS_A_DEAL)


def sources(sight: Sight) -> Floats:
    """By card, its copies that may be drawn, are buried, in hands, on the right, and unwanted."""
    found = np.zeros((CARDS, SOURCES), np.float32)
    per_card = 10 / max(size(sight.stockable), 10)
    for card in range(CARDS):
        found[card, 0] = copies(sight.stockable, card) * per_card
        found[card, 1] = copies(sight.buried, card) / 3
        found[card, 2] = copies(sight.unseen - sight.stockable, card) / 3
        found[card, 3] = copies(sight.rivals[-1].known, card) / 2
        for rival in sight.rivals:
            known = copies(rival.known, card)
            if known:
                found[card, 2] += known / 3
                found[card, 4] += copies(rival.let_go, card) / 2
    return found


def dangers(sight: Sight) -> Floats:
    """By card, how well it would suit the next player, and the others.

    For each there is a figure for sets, for sequences and for double melds. The last column says
    whether the next player has let it go before.
    """
    found = np.zeros((CARDS, DANGERS), np.float32)
    for place, rival in enumerate(sight.rivals):
        held, at = _likely_copies(rival, sight), 3 if place else 0
        for three in range(len(_THREES)):
            points = _THREES[three, 3]
            for turn in range(3):
                card, second = _THREES[three, turn], _THREES[three, (turn + 1) % 3]
                third = _THREES[three, (turn + 2) % 3]
                chance = held[second] * held[third] / (2 if second == third else 1)
                found[card, at + (points == 1)] += chance * (points + 1) / 10
        for double in range(len(DOUBLES)):
            count = held[WILD]
            for card in DOUBLES[double]:
                count += held[card]
            for card in DOUBLES[double]:
                found[card, at + 2] = max(found[card, at + 2], (count / 4) ** 3)
    for card in range(CARDS):
        found[card, 6] = copies(sight.rivals[0].let_go, card)
    return found


def _likely_copies(rival: Rival, sight: Sight) -> list[float]:
    hidden, stockable = rival.held - size(rival.known), sight.stockable
    in_a_hand = hidden / max(size(sight.unseen) - sight.stock, 1)
    share = in_a_hand * (1 - sight.stock / max(size(stockable), 1))
    return [
        copies(rival.known, card)
        + copies(sight.unseen - stockable, card) * in_a_hand
        + copies(stockable, card) * share * (_STILL_HELD if copies(rival.let_go, card) else 1.0)
        for card in range(CARDS)
    ]
