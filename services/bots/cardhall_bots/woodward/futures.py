"""Deals the unseen cards many ways, and plays a hand out in all of those deals at once.

A set of moments is an integer with a byte for each deal and a bit for each turn, so one `&`
or `|` answers a question for every deal and turn. Turn 0 is the turn in progress.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import chain, groupby, repeat
from operator import or_
from random import Random

from cardhall_games.cards import PACK, Card, Cards
from cardhall_games.woodward.contracts import ROWS, Contract
from cardhall_games.woodward.melds import RUN_SIZE, SET_SIZE, WILDS

TURNS = 8

Moments = int
# At index n, the moments at which some melds have no more than n places left to fill.
Gaps = list[Moments]

# A deal gives a card from the stock at each turn, and offers a discard at each later one.
_CHANCES = [(turn, False) for turn in range(TURNS)] + [(turn, True) for turn in range(1, TURNS)]
_FROM_TURN = [0xFF << turn & 0xFF for turn in range(TURNS)]
_MOST_WILDS_TO_COME = 3


def deal_futures(
    unseen: Sequence[Card], offered: Sequence[float], rng: Random, shuffles: Iterable[int]
) -> "Futures":
    """`offered` is, by card, the chance that it would be discarded to this seat and be of use."""
    copies = list(range(len(unseen)))
    deals: list[list[int]] = []
    for _ in shuffles:
        rng.shuffle(copies)
        starts = range(0, max(1, len(copies) - len(_CHANCES) + 1), len(_CHANCES))
        deals += [copies[start : start + len(_CHANCES)] for start in starts]
    arrivals = [bytearray(len(deals)) for _ in unseen]
    for number, deal in enumerate(deals):
        for copy, (turn, is_discard) in zip(deal, _CHANCES, strict=False):
            if not is_discard or rng.random() < offered[unseen[copy]]:
                arrivals[copy][number] = _FROM_TURN[turn]
    moments = [int.from_bytes(each) for each in arrivals]
    return Futures(len(deals), list(zip(unseen, moments, strict=True)))


class Futures:
    """A hand is taken to keep whatever helps it, which flatters all hands about alike."""

    def __init__(self, deals: int, arrivals: list[tuple[Card, Moments]]) -> None:
        self._deals = deals
        self._arrivals = arrivals
        self._now = int.from_bytes(b"\x01" * deals)
        self._always = self._now * 0xFF
        by_card: list[list[Moments]] = [[] for _ in PACK]
        for card, moments in arrivals:
            by_card[card].append(moments)
        self._has_card = [reduce(or_, copies, 0) for copies in by_card]
        self._has_of_rank = {
            rank: self._at_least([each for card in alike for each in by_card[card]], 2 * SET_SIZE)
            for rank, alike in groupby(PACK, lambda card: card.rank)
        }
        self._has_wilds = self._has_of_rank[min(WILDS).rank][: _MOST_WILDS_TO_COME + 1]
        self._known_runs: dict[Cards, Gaps] = {}
        self._known_sets: dict[tuple[tuple[int, ...], int, int], Gaps] = {}

    def without_a_draw_now(self) -> "Futures":
        later = [(card, when & ~((when & self._now) * 0xFF)) for card, when in self._arrivals]
        return Futures(self._deals, later)

    def chances(self, hand: Cards, contract: Contract) -> list[float]:
        """By turn, the share of the deals in which the hand holds the contract by then."""
        naturals = tuple(sorted(card for card in hand if card not in WILDS))
        wilds = len(hand) - len(naturals)
        gaps = self._gaps(naturals, contract, wilds + len(self._has_wilds))
        done = reduce(or_, [gaps[wilds + more] & when for more, when in enumerate(self._has_wilds)])
        return [(done >> turn & self._now).bit_count() / self._deals for turn in range(TURNS)]

    def _gaps(self, naturals: Cards, contract: Contract, depth: int) -> Gaps:
        sets, runs = contract
        if not runs:
            return self._set_gaps(tuple([card.rank for card in naturals]), sets, depth)
        best = [0] * depth
        for row, held in _likely_rows(naturals):
            gaps = self._run_gaps(tuple([card for card in row if card not in held]))
            if sets or runs > 1:
                rest = list(naturals)
                for card in held:
                    rest.remove(card)
                gaps = _both(gaps, self._gaps(tuple(rest), Contract(sets, runs - 1), depth))
            best = _either(best, gaps)
        return best

    def _run_gaps(self, lacking: Cards) -> Gaps:
        if lacking not in self._known_runs:
            come = self._at_least(
                [self._has_card[card] for card in lacking if card not in WILDS], len(lacking)
            )
            self._known_runs[lacking] = come[::-1]
        return self._known_runs[lacking]

    def _set_gaps(self, ranks: tuple[int, ...], sets: int, depth: int) -> Gaps:
        """The best of building none, one or two of the sets on the first of these ranks."""
        if not sets or not ranks:
            return [0 if sets else self._always] * depth
        key = ranks, sets, depth
        if key not in self._known_sets:
            held = ranks.count(ranks[0])
            best = self._set_gaps(ranks[held:], sets, depth)
            for built in range(1, min(sets, 1 if held < SET_SIZE else 2) + 1):
                lacking = max(0, built * SET_SIZE - held)
                gaps = self._has_of_rank[ranks[0]][lacking::-1]
                best = _either(best, _both(gaps, self._set_gaps(ranks[held:], sets - built, depth)))
            self._known_sets[key] = best
        return self._known_sets[key]

    def _at_least(self, events: list[Moments], most: int) -> list[Moments]:
        """At index n, the moments by which n of the events have happened."""
        counts = [self._always] + [0] * most
        for event in events:
            for count in range(most, 0, -1):
                counts[count] |= counts[count - 1] & event
        return counts


_ROWS_WITH = [[row for row in ROWS if card in row] for card in PACK]


def _likely_rows(naturals: Cards) -> list[tuple[Cards, list[Card]]]:
    """The runs that are within a card of the best begun, and what is held of each."""
    begun: dict[Cards, list[Card]] = {}
    for card in set(naturals):
        for row in _ROWS_WITH[card]:
            begun.setdefault(row, []).append(card)
    fullest = max(map(len, begun.values()), default=RUN_SIZE)
    return [(row, held) for row, held in begun.items() if len(held) >= fullest - 1]


def _both(one: Gaps, others: Gaps) -> Gaps:
    together = [0] * len(others)
    for gaps, moments in enumerate(one):
        if moments:
            for total in range(gaps, len(others)):
                together[total] |= moments & others[total - gaps]
    return together


def _either(best: Gaps, other: Gaps) -> Gaps:
    """`other` may stop short, at the count of gaps that always holds."""
    return list(map(or_, best, chain(other, repeat(other[-1]))))
