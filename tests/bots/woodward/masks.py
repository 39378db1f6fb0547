"""Reads one deal of the bit-sliced playout as cards."""

from cardhall_bots.woodward.bitsliced.hands import WILD, SlicedHand
from cardhall_games.cards import PACK
from cardhall_games.woodward.melds import WILDS


def has(mask, bit):
    return bool(mask >> bit & 1)


def cards_in(by_card, bit):
    return tuple(card for card in PACK if has(by_card[card], bit))


def held(hand, bit):
    wilds = [WILD for mask in hand.wilds if has(mask, bit)]
    return tuple(sorted([*cards_in(hand.once, bit), *cards_in(hand.twice, bit), *wilds]))


def one_to_a_bit(hands):
    return SlicedHand.of([(hand, 1 << bit) for bit, hand in enumerate(hands)])


def with_wilds_alike(some):
    return tuple(WILD if card in WILDS else card for card in some)
