"""Hands and melds as bit masks, and what a hand can add to the melds."""

from typing import NamedTuple

from cardhall_games.cards import PACK, SUITS
from cardhall_games.woodward.melds import POINTS, WILDS

Mask = int

NO_CARD = len(PACK)
STEP = len(SUITS)  # from a card to the next in its suit
WILD = int(min(WILDS))
EVERY_CARD = (1 << len(PACK)) - 1
WILD_CARDS = sum(1 << card for card in WILDS)
JACKS, QUEENS, KINGS = (sum(1 << card for card in PACK if POINTS[card] == n) for n in (2, 3, 4))
_ONE_OF_EACH_RANK = EVERY_CARD // 0xF


class Hand(NamedTuple):
    once: Mask
    twice: Mask
    wilds: int


class Board(NamedTuple):
    """The melds, as the cards that they take. Two runs that take the same card count as one."""

    sets: Mask
    above: Mask  # the next card at the high end of a run
    below: Mask


def lowest(mask: Mask) -> int:
    return ((mask & -mask) - 1).bit_count()


def is_wild(card: int) -> bool:
    return WILD_CARDS >> card & 1 == 1


def plus(hand: Hand, card: int) -> Hand:
    if is_wild(card):
        return Hand(hand.once, hand.twice, hand.wilds + 1)
    return Hand(hand.once | 1 << card, hand.twice | hand.once & 1 << card, hand.wilds)


def minus(hand: Hand, card: int) -> Hand:
    """The same hand if it lacks the card."""
    if is_wild(card):
        return Hand(hand.once, hand.twice, max(hand.wilds - 1, 0))
    return one_fewer(hand, 1 << card)


def one_fewer(hand: Hand, mask: Mask) -> Hand:
    return Hand(hand.once & ~mask | hand.twice, hand.twice & ~mask, hand.wilds)


def none_of(hand: Hand, mask: Mask) -> Hand:
    return Hand(hand.once & ~mask, hand.twice & ~mask, hand.wilds)


def count(hand: Hand, mask: Mask) -> int:
    return (hand.once & mask).bit_count() + (hand.twice & mask).bit_count()


def naturals(hand: Hand) -> int:
    return hand.once.bit_count() + hand.twice.bit_count()


def points(hand: Hand) -> int:
    return naturals(hand) + count(hand, JACKS) + 2 * count(hand, QUEENS) + 3 * count(hand, KINGS)


def highest_points(mask: Mask) -> int:
    return 4 if mask & KINGS else 3 if mask & QUEENS else 2 if mask & JACKS else 1 if mask else 0


def same_ranks(mask: Mask) -> Mask:
    return ((mask | mask >> 1 | mask >> 2 | mask >> 3) & _ONE_OF_EACH_RANK) * 0xF


def neighbours(mask: Mask, distance: int) -> Mask:
    return (mask << distance * STEP | mask >> distance * STEP) & EVERY_CARD


def fits(board: Board) -> Mask:
    return board.sets | board.above | board.below


def beyond_runs(board: Board, gap: int) -> Mask:
    return (board.above << gap * STEP | board.below >> gap * STEP) & EVERY_CARD


def add_all(hand: Hand, board: Board) -> tuple[Hand, Board]:
    """Adds every natural card that can be added, runs first. Wilds bridge the smallest gaps."""
    gaps = 0
    while gaps <= hand.wilds and hand.once & ~board.sets and board.above | board.below:
        rest, above = _extend(hand, board.above, STEP, gaps, board.sets)
        below = board.below
        if rest == hand:
            rest, below = _extend(hand, board.below, -STEP, gaps, board.sets)
        gaps = gaps + 1 if rest == hand else 0
        hand, board = rest, Board(board.sets, above, below)
    return none_of(hand, board.sets), board


def _extend(hand: Hand, ends: Mask, step: int, gaps: int, sets: Mask) -> tuple[Hand, Mask]:
    """Grows one run as far as a card that no set takes, if that needs no more wilds than `gaps`."""
    untried = ends
    while untried:
        end = card = lowest(untried)
        untried &= untried - 1
        used = spent = 0
        while 0 <= card < NO_CARD and spent <= gaps:
            if not hand.once >> card & 1:
                spent += 1
            elif sets >> card & 1:
                used |= 1 << card
            else:
                rest = one_fewer(hand, used | 1 << card)
                new_end = 1 << card + step if 0 <= card + step < NO_CARD else 0
                return Hand(rest.once, rest.twice, rest.wilds - spent), ends ^ 1 << end | new_end
            card += step
    return hand, ends
