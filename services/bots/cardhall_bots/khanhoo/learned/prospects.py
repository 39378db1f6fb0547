"""What a hand is worth after each discard, and what each next card would then make of it."""

from typing import NamedTuple

import numpy as np

from cardhall_bots.learning.network import Ints
from cardhall_games.khanhoo.melds import sequences, sets
from cardhall_games.khanhoo.pack import FACES, JOKER, Tally, tally

CARDS = len(FACES)
WILD = FACES.index(JOKER)
NO_CARD = CARDS
_ONE_OF_EACH = tally(FACES)

# Worth is in fifths of a point, and a melded card counts for three of them.
_PER_POINT, _PER_CARD = 5, 3
SLACK = _PER_POINT + 3 * _PER_CARD  # a discard that loses more than a sequence has no prospects


def one(card: int) -> Tally:
    return 1 << 2 * card


def copies(cards: Tally, card: int) -> int:
    return cards >> 2 * card & 3


def unary(cards: Tally) -> int:
    """A bit for each copy, so that one `&` finds what two tallies share."""
    return cards | cards >> 1 & _ONE_OF_EACH


def size(cards: Tally) -> int:
    return unary(cards).bit_count()


def faces(cards: Tally) -> Tally:
    """One copy of each card."""
    return unary(cards) & _ONE_OF_EACH


def lowest(cards: Tally) -> int:
    return ((cards & -cards) - 1).bit_count() >> 1


_MELDS = sorted(
    (sequences() | sets()).items(),
    key=lambda each: -_PER_POINT * each[1].points - _PER_CARD * len(each[1].cards),
)
_MELD_CARDS = np.array([cards for cards, _ in _MELDS])
_MELD_BITS = np.array([unary(cards) for cards, _ in _MELDS])
_MELD_POINTS = np.array([meld.points for _, meld in _MELDS])


class Part(NamedTuple):
    """The cards that a hand holds of one meld."""

    cards: Tally
    bits: int
    points: int
    worth: int
    lacks: int  # a card, or NO_CARD


class Split(NamedTuple):
    """Some melds taken out of a hand."""

    left: Tally
    points: int
    worth: int
    last: int  # the place of the last meld taken, so that each choice of melds comes once


class Prospects(NamedTuple):
    """Each array is by discard, where NO_CARD keeps them all. The last three are also by card."""

    points: Ints
    worth: Ints
    loose: Ints  # in the arrangement of most worth
    fewest_loose: Ints
    out_points: Ints  # -1 if the discard can't go out
    next_worth: Ints  # 0 if the card makes no meld
    next_melded: Ints
    next_out_points: Ints  # 0 if the card doesn't let the hand go out


def prospects(hand: Tally) -> Prospects:
    whole, near, near_with_wild = _parts(hand)
    splits = _splits(hand, whole)
    now, then = np.zeros((5, CARDS + 1), np.int64), np.zeros((3, CARDS + 1, CARDS), np.int64)
    found = Prospects(now[0], now[1], now[2], now[3], now[4], then[0], then[1], then[2])
    found.loose[:], found.fewest_loose[:], found.out_points[:] = size(hand), size(hand), -1
    for split in splits:
        _note_split(found, split)
    least, held = int(found.worth[NO_CARD]) - SLACK, size(hand)
    for parts, needs in ((near, 0), (near_with_wild, one(WILD))):
        for split in splits:
            gone = ~unary(split.left)
            if needs & gone:
                continue
            for part in parts:
                if split.worth + part.worth <= least:
                    break
                if not part.bits & gone:
                    _note_next_card(found, split, part, held)
    return found


def _parts(hand: Tally) -> tuple[list[Part], list[Part], list[Part]]:
    """The melds that are whole, those that lack a card, and those that do even with the joker."""
    whole, near, near_with_wild = [], [], []
    lacking = _MELD_BITS & ~unary(hand)
    for meld in np.flatnonzero(lacking & (lacking - 1) == 0):
        cards, points = int(_MELD_CARDS[meld]), int(_MELD_POINTS[meld])
        worth = _PER_POINT * points + _PER_CARD * size(cards)
        card = lowest(int(lacking[meld]))
        if not lacking[meld]:
            whole.append(Part(cards, unary(cards), points, worth, NO_CARD))
        elif card != WILD:
            part = Part(cards - one(card), unary(cards - one(card)), points, worth, card)
            if copies(cards, WILD):
                near_with_wild.append(part)
            else:
                near.append(part)
    return whole, near, near_with_wild


def _splits(hand: Tally, melds: list[Part]) -> list[Split]:
    splits, done = [Split(hand, 0, 0, 0)], 0
    while done < len(splits):
        left, points, worth, last = splits[done]
        gone = ~unary(left)
        for place in range(last, len(melds)):
            meld = melds[place]
            if not meld.bits & gone:
                splits.append(
                    Split(left - meld.cards, points + meld.points, worth + meld.worth, place)
                )
        done += 1
    return splits


def _note_split(found: Prospects, split: Split) -> None:
    points, worth, loose, fewest_loose, out_points = found[:5]
    left, discards = size(split.left), faces(split.left)
    while True:
        discard = lowest(discards) if discards else NO_CARD
        kept = left - 1 if discards else left
        if split.points > points[discard]:
            points[discard] = split.points
        if split.worth > worth[discard]:
            worth[discard], loose[discard] = split.worth, kept
        if kept < fewest_loose[discard]:
            fewest_loose[discard] = kept
        if not kept and split.points > out_points[discard]:
            out_points[discard] = split.points
        if not discards:
            return
        discards &= discards - 1


def _note_next_card(found: Prospects, split: Split, part: Part, held: int) -> None:
    next_worth, next_melded, next_out_points = found[5:]
    left, card = split.left - part.cards, part.lacks
    worth, points = split.worth + part.worth, split.points + part.points
    loose, discards = size(left), faces(left)
    melded = held + 1 - loose
    while True:
        discard = lowest(discards) if discards else NO_CARD
        if worth > next_worth[discard, card]:
            next_worth[discard, card] = worth
        if melded > next_melded[discard, card]:
            next_melded[discard, card] = melded
        if loose <= (2 if discards else 1) and points > next_out_points[discard, card]:
            next_out_points[discard, card] = points
        if not discards:
            return
        discards &= discards - 1
