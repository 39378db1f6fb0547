"""Chooses, in every deal, the melds that a hand is collecting for the contract.

It is greedy: the fullest run, then the fullest meld of what is left, and so on. So it never finds
a contract that isn't there, but now and then it overlooks one. A "row" is the four cards of a
possible run, and is indexed by its lowest card.
"""

from collections.abc import Sequence
from operator import and_, xor

from cardhall_bots.woodward.bitsliced.hands import NO_CARDS, ByCard, SlicedHand, for_each_suit
from cardhall_bots.woodward.bitsliced.masks import (
    Count,
    Mask,
    and_each,
    and_not,
    any_of,
    decremented,
    first_of,
    incremented,
    or_each,
)
from cardhall_bots.woodward.bitsliced.melds import RANK_STEP, SlicedMelds
from cardhall_games.cards import PACK
from cardhall_games.woodward.contracts import ROWS, Contract
from cardhall_games.woodward.melds import RUN_SIZE

_MOST_GAPS = 6
_ROWS = [slice(row[0], row[-1] + 1, RANK_STEP) for row in ROWS]


class ContractPlan:
    def __init__(self, hand: SlicedHand, contract: Contract, mask: Mask) -> None:
        """Outside `mask` it chooses nothing, and the whole hand is spare."""
        self._mask = mask
        self.spare = hand
        self.melds = SlicedMelds.of([])
        self.gaps: Count = [0] * _MOST_GAPS  # the places that no natural card fills
        self.missing: Count = [0] * _MOST_GAPS  # the gaps that no wild fills either
        self.needed = NO_CARDS  # cards that would fill a gap in a chosen meld
        self.helpful = NO_CARDS  # the same, for any meld that is as full as a chosen one
        self.promising = NO_CARDS  # cards of the melds that were as full, but not chosen
        if mask:
            for _ in range(contract.runs):
                self._choose_run(minding_sets=contract.sets > 0)
            if contract.sets:
                self._choose_sets(contract.sets)

    @property
    def is_complete(self) -> Mask:
        return self._mask ^ self.missing[0]

    def _choose_run(self, *, minding_sets: bool) -> None:
        held = self.spare.once
        fullest = self._fullest([_count_of_four(*held[row]) for row in _ROWS])
        preferred = _sparing_pairs(fullest, self.spare) if minding_sets else fullest
        chosen = first_of(preferred, self._mask)
        in_chosen, in_fullest = _cards_of_rows(chosen), _cards_of_rows(fullest)
        used = list(map(and_, in_chosen, held))
        self._note(
            needed=list(map(xor, in_chosen, used)),
            helpful=list(map(xor, in_fullest, map(and_, in_fullest, held))),
            promising=list(map(xor, in_fullest, in_chosen)),
        )
        self.spare = self.spare.minus(used)
        sets, above, below = self.melds
        beyond = [0] * RUN_SIZE * RANK_STEP
        above, below = or_each(above, beyond + chosen), or_each(below, chosen[RANK_STEP:] + beyond)
        self.melds = SlicedMelds(sets, above, below)

    def _choose_sets(self, count: int) -> None:
        """A set takes every card of its rank, since the extra ones can be added to it."""
        counts = _rank_counts(self.spare)
        full = [three for _, _, three in counts]
        chosen = tied = [0] * len(counts)
        for _ in range(count):
            fullest = self._fullest(counts)
            picks = first_of(fullest, self._mask)
            chosen, tied = or_each(chosen, picks), or_each(tied, fullest)
            counts = [
                and_each(self._mask ^ picked, count)
                for count, picked in zip(counts, picks, strict=True)
            ]
        self._note(
            needed=for_each_suit(list(map(and_not, chosen, full))),
            helpful=for_each_suit(list(map(and_not, tied, full))),
            promising=for_each_suit(list(map(xor, tied, chosen))),
        )
        self.spare = self.spare.without_ranks(chosen)
        self.melds = self.melds._replace(sets=chosen)

    def _fullest(self, counts: Sequence[Count]) -> list[Mask]:
        """For each meld, the deals in which no other is fuller. Also counts and fills its gaps."""
        levels = list(zip(*counts, strict=True))
        reached = [any_of(level) & self._mask for level in levels]
        self.missing = incremented(self.missing, self._mask ^ reached[0])  # a meld needs a natural
        for mask in reached[1:]:
            self._fill_gap(self._mask ^ mask)
        fullest = [0] * len(counts)
        for level, exactly in zip(levels, map(xor, reached, [*reached[1:], 0]), strict=True):
            if exactly:
                fullest = or_each(fullest, and_each(exactly, level))
        return fullest

    def _fill_gap(self, mask: Mask) -> None:
        self.gaps = incremented(self.gaps, mask)
        self.missing = incremented(self.missing, and_not(mask, self.spare.wilds[0]))
        self.spare = self.spare._replace(wilds=decremented(self.spare.wilds, mask))

    def _note(self, needed: ByCard, helpful: ByCard, promising: ByCard) -> None:
        self.needed = or_each(self.needed, needed)
        self.helpful = or_each(self.helpful, helpful)
        self.promising = or_each(self.promising, promising)


def _cards_of_rows(rows: list[Mask]) -> ByCard:
    """For each card, the deals in which one of these rows includes it."""
    gap = [0] * RANK_STEP
    pairs = or_each(rows + gap, gap + rows)
    return or_each(pairs + 2 * gap, 2 * gap + pairs)


def _sparing_pairs(rows: list[Mask], hand: SlicedHand) -> list[Mask]:
    """Of these rows, keep those that break up no pair. Where all of them do, keep all."""
    paired = for_each_suit([two for _, two, _ in _rank_counts(hand)])
    in_a_pair = list(map(and_, hand.once, paired))
    in_two_places = or_each(in_a_pair, in_a_pair[RANK_STEP:])
    breakers = list(map(and_, rows, or_each(in_two_places, in_two_places[2 * RANK_STEP :])))
    has_choice = any_of(map(xor, rows, breakers))
    return [row ^ breaker & has_choice for row, breaker in zip(rows, breakers, strict=True)]


def _rank_counts(hand: SlicedHand) -> list[Count]:
    counts = []
    for first in range(0, len(PACK), RANK_STEP):
        one, two, three, _ = _count_of_four(*hand.once[first : first + RANK_STEP])
        doubled = any_of(hand.twice[first : first + RANK_STEP])
        counts.append([one, two | doubled, three | two & doubled])
    return counts


def _count_of_four(a: Mask, b: Mask, c: Mask, d: Mask) -> Count:
    left, right, both_left, both_right = a | b, c | d, a & b, c & d
    one_of_each, a_whole_pair = left & right, both_left | both_right
    two, three = one_of_each | a_whole_pair, one_of_each & a_whole_pair
    return [left | right, two, three, both_left & both_right]
