"""A hand of cards in every lane."""

from collections.abc import Sequence
from operator import and_, or_, xor
from typing import NamedTuple

from cardhall_bots.woodward.kernel.lanes import (
    Blocks,
    Lanes,
    Tally,
    add_up,
    any_of,
    either,
    lowered,
    raised,
    switched,
)
from cardhall_games.cards import PACK, Card, Cards
from cardhall_games.woodward.melds import POINTS, WILDS

# At the index of each card, the lanes in which something is so of it.
ByCard = list[Lanes]

WILD = min(WILDS)  # stands for all four, since a wild's suit never matters
NO_CARDS: ByCard = [0] * len(PACK)
_MOST_WILDS = 6


def one_card(card: Card, lanes: Lanes) -> ByCard:
    by_card = NO_CARDS.copy()
    by_card[WILD if card in WILDS else card] = lanes
    return by_card


class Hand(NamedTuple):
    once: ByCard  # the natural cards
    twice: ByCard
    wilds: Tally

    @staticmethod
    def of(hands: Sequence[tuple[Cards, Lanes]]) -> "Hand":
        """Each of these hands in its own lanes."""
        once, twice, wilds = NO_CARDS.copy(), NO_CARDS.copy(), [0] * _MOST_WILDS
        for hand, lanes in hands:
            for card in hand:
                if card in WILDS:
                    wilds = raised(wilds, lanes)
                else:
                    twice[card] |= once[card] & lanes
                    once[card] |= lanes
        return Hand(once, twice, wilds)

    @staticmethod
    def side_by_side(hands: Sequence["Hand"], blocks: Blocks) -> "Hand":
        parts = zip(*hands, strict=True)
        return Hand(*(list(map(blocks.join, zip(*part, strict=True))) for part in parts))

    def plus(self, card: ByCard) -> "Hand":
        once = either(self.once, card)
        once[WILD] = 0
        twice = either(self.twice, map(and_, self.once, card))
        return Hand(once, twice, raised(self.wilds, card[WILD]))

    def minus(self, held: ByCard) -> "Hand":
        """Without one copy of each of these."""
        doubled = list(map(and_, self.twice, held))
        once = list(map(or_, map(xor, self.once, held), doubled))
        once[WILD] = 0
        return Hand(once, list(map(xor, self.twice, doubled)), lowered(self.wilds, held[WILD]))

    def without_ranks(self, ranks: Sequence[Lanes], everywhere: Lanes) -> "Hand":
        kept = for_each_suit([everywhere ^ lanes for lanes in ranks])
        return Hand(list(map(and_, self.once, kept)), list(map(and_, self.twice, kept)), self.wilds)

    def switched_to(self, other: "Hand", lanes: Lanes) -> "Hand":
        return Hand(*(switched(lanes, new, old) for new, old in zip(other, self, strict=True)))

    def has_three_naturals(self) -> Lanes:
        one = two = three = 0
        for lanes in filter(None, self.once):
            three |= two & lanes
            two |= one & lanes
            one |= lanes
        return three | two & any_of(self.twice)

    def points(self, width: int) -> bytes:
        return add_up(zip(self.once + self.twice, POINTS * 2, strict=True), width)


def for_each_suit(by_rank: Sequence[Lanes]) -> ByCard:
    return [by_rank[card >> 2] for card in range(len(PACK))]
