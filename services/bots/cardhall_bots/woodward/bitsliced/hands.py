"""One player's hand in every deal."""

from collections.abc import Sequence
from operator import and_, or_, xor
from typing import NamedTuple

from cardhall_bots.woodward.bitsliced.masks import (
    Blocks,
    Count,
    Mask,
    add_up,
    and_not,
    any_of,
    decremented,
    incremented,
    or_each,
    select,
)
from cardhall_games.cards import PACK, Card, Cards
from cardhall_games.woodward.melds import POINTS, WILDS

ByCard = list[Mask]  # a mask for each of the 52 cards

WILD = min(WILDS)  # stands for all four, since a wild's suit never matters
NO_CARDS: ByCard = [0] * len(PACK)
_MOST_WILDS = 6


def one_card(card: Card, mask: Mask) -> ByCard:
    by_card = NO_CARDS.copy()
    by_card[WILD if card in WILDS else card] = mask
    return by_card


class SlicedHand(NamedTuple):
    once: ByCard  # where each natural card is held
    twice: ByCard  # where both copies are
    wilds: Count

    @staticmethod
    def of(hands: Sequence[tuple[Cards, Mask]]) -> "SlicedHand":
        """Each of these hands in the deals of its mask."""
        once, twice, wilds = NO_CARDS.copy(), NO_CARDS.copy(), [0] * _MOST_WILDS
        for hand, mask in hands:
            for card in hand:
                if card in WILDS:
                    wilds = incremented(wilds, mask)
                else:
                    twice[card] |= once[card] & mask
                    once[card] |= mask
        return SlicedHand(once, twice, wilds)

    @staticmethod
    def side_by_side(hands: Sequence["SlicedHand"], blocks: Blocks) -> "SlicedHand":
        parts = zip(*hands, strict=True)
        return SlicedHand(*(list(map(blocks.join, zip(*part, strict=True))) for part in parts))

    def plus(self, card: ByCard) -> "SlicedHand":
        once = or_each(self.once, card)
        once[WILD] = 0
        twice = or_each(self.twice, map(and_, self.once, card))
        return SlicedHand(once, twice, incremented(self.wilds, card[WILD]))

    def minus(self, held: ByCard) -> "SlicedHand":
        """Without one copy of each of these cards, which must be held."""
        doubled = list(map(and_, self.twice, held))
        once = list(map(or_, map(xor, self.once, held), doubled))
        once[WILD] = 0
        twice = list(map(xor, self.twice, doubled))
        return SlicedHand(once, twice, decremented(self.wilds, held[WILD]))

    def without_ranks(self, ranks: Sequence[Mask]) -> "SlicedHand":
        gone = for_each_suit(ranks)
        once, twice = (list(map(and_not, held, gone)) for held in (self.once, self.twice))
        return SlicedHand(once, twice, self.wilds)

    def replaced_where(self, other: "SlicedHand", mask: Mask) -> "SlicedHand":
        return SlicedHand(*(select(mask, new, old) for new, old in zip(other, self, strict=True)))

    def has_three_naturals(self) -> Mask:
        one = two = three = 0
        for mask in filter(None, self.once):
            three |= two & mask
            two |= one & mask
            one |= mask
        return three | two & any_of(self.twice)

    def points(self, width: int) -> bytes:
        return add_up(zip(self.once + self.twice, POINTS * 2, strict=True), width)


def for_each_suit(by_rank: Sequence[Mask]) -> ByCard:
    return [by_rank[card >> 2] for card in range(len(PACK))]
