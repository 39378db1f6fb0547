"""What the hand in each lane is building toward the contract.

It picks the fullest run, and then the fullest meld of what is left, and so on. That never claims
a contract that isn't there, but now and then it overlooks one.
"""

from collections.abc import Sequence
from operator import and_, xor

from cardhall_bots.woodward.kernel.hands import NO_CARDS, ByCard, Hand, for_each_suit
from cardhall_bots.woodward.kernel.lanes import (
    Lanes,
    Tally,
    any_of,
    either,
    first_of,
    lowered,
    only_in,
    raised,
    unless,
)
from cardhall_bots.woodward.kernel.melds import A_RANK, Melds
from cardhall_games.cards import PACK
from cardhall_games.woodward.contracts import Contract
from cardhall_games.woodward.melds import RUN_SIZE

_MOST_GAPS = 6


class Plan:
    def __init__(self, hand: Hand, contract: Contract, lanes: Lanes, everywhere: Lanes) -> None:
        """Outside `lanes` it plans nothing, and the whole hand is spare."""
        self._lanes, self._everywhere = lanes, everywhere
        self.spare = hand
        self.melds = Melds.of([])
        self.gaps: Tally = [0] * _MOST_GAPS  # the places that no natural card fills
        self.missing: Tally = [0] * _MOST_GAPS  # those that no wild fills either
        self.needed = NO_CARDS  # would fill a gap in a chosen meld
        self.helpful = NO_CARDS  # would fill a gap in that, or in another that is as full
        self.promising = NO_CARDS  # belongs to such another
        if lanes:
            for _ in range(contract.runs):
                self._choose_run(minding_sets=contract.sets > 0)
            if contract.sets:
                self._choose_sets(contract.sets)

    @property
    def is_complete(self) -> Lanes:
        return self._lanes ^ self.missing[0]

    def _choose_run(self, *, minding_sets: bool) -> None:
        held = self.spare.once
        fullest = self._fullest(_row_tallies(held))
        preferred = _sparing_pairs(fullest, self.spare) if minding_sets else fullest
        chosen = first_of(preferred, self._lanes)
        in_chosen, in_fullest = _cards_of_rows(chosen), _cards_of_rows(fullest)
        used = list(map(and_, in_chosen, held))
        self._note(
            needed=list(map(xor, in_chosen, used)),
            helpful=list(map(xor, in_fullest, map(and_, in_fullest, held))),
            promising=list(map(xor, in_fullest, in_chosen)),
        )
        self.spare = self.spare.minus(used)
        sets, above, below = self.melds
        beyond = [0] * RUN_SIZE * A_RANK
        above, below = either(above, beyond + chosen), either(below, chosen[A_RANK:] + beyond)
        self.melds = Melds(sets, above, below)

    def _choose_sets(self, count: int) -> None:
        """A set takes every card of its rank, since the extra ones can be added to it."""
        tallies = _rank_tallies(self.spare)
        full = [three for _, _, three in tallies]
        chosen = tied = [0] * len(tallies)
        for _ in range(count):
            fullest = self._fullest(tallies)
            picks = first_of(fullest, self._lanes)
            chosen, tied = either(chosen, picks), either(tied, fullest)
            tallies = [
                only_in(self._lanes ^ picked, tally)
                for tally, picked in zip(tallies, picks, strict=True)
            ]
        self._note(
            needed=for_each_suit(list(map(unless, chosen, full))),
            helpful=for_each_suit(list(map(unless, tied, full))),
            promising=for_each_suit(list(map(xor, tied, chosen))),
        )
        self.spare = self.spare.without_ranks(chosen, self._everywhere)
        self.melds = self.melds._replace(sets=chosen)

    def _fullest(self, tallies: Sequence[Tally]) -> list[Lanes]:
        """For each meld, the lanes in which none is fuller. Wilds go to fill the gaps in one."""
        levels = list(zip(*tallies, strict=True))
        reached = [any_of(level) & self._lanes for level in levels]
        self.missing = raised(self.missing, self._lanes ^ reached[0])  # a meld needs a natural
        for lanes in reached[1:]:
            self._fill_gap(self._lanes ^ lanes)
        fullest = [0] * len(tallies)
        for level, exactly in zip(levels, map(xor, reached, [*reached[1:], 0]), strict=True):
            if exactly:
                fullest = either(fullest, only_in(exactly, level))
        return fullest

    def _fill_gap(self, lanes: Lanes) -> None:
        self.gaps = raised(self.gaps, lanes)
        self.missing = raised(self.missing, unless(lanes, self.spare.wilds[0]))
        self.spare = self.spare._replace(wilds=lowered(self.spare.wilds, lanes))

    def _note(self, needed: ByCard, helpful: ByCard, promising: ByCard) -> None:
        if self.needed is not NO_CARDS:
            needed, helpful = either(needed, self.needed), either(helpful, self.helpful)
            promising = either(promising, self.promising)
        self.needed, self.helpful, self.promising = needed, helpful, promising


# A row is four places in a suit, numbered as its lowest card. It is counted as two pairs.


def _row_tallies(held: ByCard) -> list[Tally]:
    one = either(held, held[A_RANK:])
    two = list(map(and_, held, held[A_RANK:]))
    pairs = zip(one, two, one[2 * A_RANK :], two[2 * A_RANK :], strict=False)
    return [_tally_of_four(*each) for each in pairs]


def _cards_of_rows(rows: list[Lanes]) -> ByCard:
    gap = [0] * A_RANK
    pairs = either(rows + gap, gap + rows)
    return either(pairs + 2 * gap, 2 * gap + pairs)


def _sparing_pairs(rows: list[Lanes], hand: Hand) -> list[Lanes]:
    """Of these rows, those that take no card from a pair, or all if each does."""
    paired = for_each_suit([two for _, two, _ in _rank_tallies(hand)])
    dear = list(map(and_, hand.once, paired))
    in_pair = either(dear, dear[A_RANK:])
    spoilers = list(map(and_, rows, either(in_pair, in_pair[2 * A_RANK :])))
    has_choice = any_of(map(xor, rows, spoilers))
    return [row ^ spoiler & has_choice for row, spoiler in zip(rows, spoilers, strict=True)]


def _rank_tallies(hand: Hand) -> list[Tally]:
    tallies = []
    for first in range(0, len(PACK), A_RANK):
        a, b, c, d = hand.once[first : first + A_RANK]
        one, two, three, _ = _tally_of_four(a | b, a & b, c | d, c & d)
        doubled = any_of(hand.twice[first : first + A_RANK])
        tallies.append([one, two | doubled, three | two & doubled])
    return tallies


def _tally_of_four(one: Lanes, two: Lanes, other_one: Lanes, other_two: Lanes) -> Tally:
    """From the tallies of two pairs."""
    in_each, a_whole_pair = one & other_one, two | other_two
    return [one | other_one, in_each | a_whole_pair, in_each & a_whole_pair, two & other_two]
