"""Reads one lane of the kernel as cards."""

from cardhall_bots.woodward.kernel.hands import WILD, Hand
from cardhall_games.cards import PACK
from cardhall_games.woodward.melds import WILDS


def has(lanes, lane):
    return bool(lanes >> lane & 1)


def cards_in(by_card, lane):
    return tuple(card for card in PACK if has(by_card[card], lane))


def held(hand, lane):
    wilds = [WILD for lanes in hand.wilds if has(lanes, lane)]
    return tuple(sorted([*cards_in(hand.once, lane), *cards_in(hand.twice, lane), *wilds]))


def one_to_a_lane(hands):
    return Hand.of([(hand, 1 << lane) for lane, hand in enumerate(hands)])


def with_wilds_alike(some):
    return tuple(WILD if card in WILDS else card for card in some)
