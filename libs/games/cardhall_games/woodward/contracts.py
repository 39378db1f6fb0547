"""The five contracts: how far a hand is from one, and the ways to lay it down."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, combinations, product, repeat
from typing import NamedTuple

from cardhall_games.cards import PACK, RANKS, Card, Cards, Rank, without
from cardhall_games.woodward import texts
from cardhall_games.woodward.melds import RUN_SIZE, SET_SIZE, WILDS, points


class Contract(NamedTuple):
    sets: int
    runs: int

    @property
    def sizes(self) -> tuple[int, ...]:
        return (SET_SIZE,) * self.sets + (RUN_SIZE,) * self.runs

    @property
    def is_all_runs(self) -> bool:
        return self.runs > 0 and not self.sets

    @property
    def name(self) -> str:
        return texts.CONTRACTS[self]


CONTRACTS = {
    1: Contract(sets=2, runs=0),
    2: Contract(sets=1, runs=1),
    3: Contract(sets=0, runs=2),
    4: Contract(sets=3, runs=0),
    5: Contract(sets=2, runs=1),
}

LayDown = tuple[Cards, ...]


@lru_cache(maxsize=4096)
def cards_missing(hand: Cards, contract: Contract) -> int:
    """The fewest cards that the hand must gain to hold the contract."""
    naturals = [card for card in hand if card not in WILDS]
    wilds = len(hand) - len(naturals)
    # Each meld needs a natural card. One can always be moved over from a fuller meld, so this
    # matters only when the hand has fewer naturals than the contract has melds.
    bare_melds = contract.sets + contract.runs - len(naturals)
    return max(0, _gaps(naturals, contract) - wilds, bare_melds)


def find_contract(hand: Cards, contract: Contract) -> LayDown | None:
    """A way to lay down that spends the fewest wilds, and favours high-scoring cards."""
    return next(lay_downs(hand, contract), None)


def lay_downs(hand: Cards, contract: Contract) -> Iterator[LayDown]:
    """Every way to lay down, fewest wilds first.

    Ways that differ only in the order of the melds, or in the suits of the wilds, count as one.
    """
    if cards_missing(hand, contract):
        return
    naturals, wilds = _naturals_and_wilds(hand)
    for spent in range(_gaps(naturals, contract), len(wilds) + 1):
        seen = set()
        for shapes in _shapes(naturals, spent, contract):
            if (unordered := tuple(sorted(shapes))) not in seen:
                seen.add(unordered)
                yield _filled(shapes, iter(wilds))


def nearest_melds(hand: Cards, contract: Contract) -> LayDown:
    """As much of each of the contract's melds as the hand can make, with its wilds in place."""
    naturals, wilds = _naturals_and_wilds(hand)
    shapes = next(_shapes(naturals, _gaps(naturals, contract), contract), ())
    return tuple(tuple(_held(meld)) for meld in _filled(shapes, chain(wilds, repeat(_GAP))))


def usable_cards(hand: Cards, contract: Contract) -> set[Card]:
    """For a hand that holds the contract, every card that is in some way to lay it down."""
    naturals, wilds = _naturals_and_wilds(hand)
    sets, runs = contract
    usable = set(wilds)
    for shapes, rest in (
        (_set_shapes, Contract(sets - 1, runs)),
        (_run_shapes, Contract(sets, runs - 1)),
    ):
        for shape in shapes(naturals, len(wilds)) if min(rest) >= 0 else ():
            (meld,) = _filled((shape,), iter(wilds))
            if not usable.issuperset(meld) and not cards_missing(without(hand, meld), rest):
                usable.update(meld)
    return usable


def _naturals_and_wilds(hand: Cards) -> tuple[Cards, Cards]:
    naturals = tuple(sorted(card for card in hand if card not in WILDS))
    return naturals, tuple(sorted(card for card in hand if card in WILDS))


# A shape is a meld with this card in every place that a wild is to fill.
_GAP = Card.JOKER


def _shapes(naturals: Cards, gaps: int, contract: Contract) -> Iterator[LayDown]:
    """The contract's melds, sets first, with exactly so many gaps among them."""
    sets, runs = contract
    if not sets and not runs:
        if not gaps:
            yield ()
        return
    rest = Contract(sets - 1, runs) if sets else Contract(0, runs - 1)
    firsts = _set_shapes(naturals, gaps) if sets else _run_shapes(naturals, gaps)
    for first in sorted(firsts, key=lambda shape: -points(_held(shape))):
        left, gaps_left = without(naturals, _held(first)), gaps - first.count(_GAP)
        if _gaps(left, rest) <= gaps_left:
            for others in _shapes(left, gaps_left, rest):
                yield (first, *others)


def _set_shapes(naturals: Cards, most_gaps: int) -> Iterator[Cards]:
    for rank in dict.fromkeys(card.rank for card in naturals):
        alike = [card for card in naturals if card.rank is rank]
        for gaps in range(min(most_gaps + 1, SET_SIZE)):
            for some in dict.fromkeys(combinations(alike, SET_SIZE - gaps)):
                yield some + (_GAP,) * gaps


def _run_shapes(naturals: Cards, most_gaps: int) -> Iterator[Cards]:
    held = set(naturals)
    for row in ROWS:
        if len(held.intersection(row)) >= max(1, RUN_SIZE - most_gaps):
            for shape in product(*[(card, _GAP) if card in held else (_GAP,) for card in row]):
                if shape.count(_GAP) <= min(most_gaps, RUN_SIZE - 1):
                    yield shape


def _held(shape: Cards) -> list[Card]:
    return [card for card in shape if card is not _GAP]


def _filled(shapes: LayDown, wilds: Iterator[Card]) -> LayDown:
    return tuple(tuple(next(wilds) if card is _GAP else card for card in each) for each in shapes)


# Counting gaps takes most of this game's time, so it works on integers with a hex digit for each
# rank. In `once` and `twice`, a digit has a bit for each suit that is held that often. In `tally`,
# a digit is the number of cards held of the rank. A row is the four cards of a possible run.

_HIGHEST_START = Rank.KING - RUN_SIZE + 1
ROWS = tuple(
    PACK[card : card + 4 * RUN_SIZE : 4] for card in PACK if card.rank <= _HIGHEST_START
)  # the forty runs of four
# By card, the row that starts on it (or else ends on the king), and its suit. No other rows need
# trying: a run can always slide up to start on a held card without losing one.
_ROW_FROM = tuple(
    (0x1111 << Card.of(min(card.rank, _HIGHEST_START), card.suit), int(card.suit)) for card in PACK
)
_ONE_OF_EACH_RANK = int("1" * len(RANKS), 16)
_TOP_BITS = 8 * _ONE_OF_EACH_RANK
# Adding one of these to a tally sets the top bit of each digit that is at least `size`.
_AT_LEAST = tuple((size, (8 - size) * _ONE_OF_EACH_RANK) for size in range(SET_SIZE, 0, -1))


def _gaps(naturals: Iterable[Card], contract: Contract) -> int:
    """How many of the contract's places these cards must leave empty."""
    once = twice = tally = 0
    rows = set()
    for card in naturals:
        twice |= once & 1 << card
        once |= 1 << card
        tally += 1 << (card & ~3)
        rows.add(_ROW_FROM[card])
    sets, runs = contract
    return sets * SET_SIZE + runs * RUN_SIZE - _most_placed(once, twice, tally, rows, sets, runs)


def _most_placed(
    once: int, twice: int, tally: int, rows: set[tuple[int, int]], sets: int, runs: int
) -> int:
    if not runs:
        return _most_in_sets(tally, sets)
    # A run takes every held card in its row: giving one up gains the other melds one at most.
    best = others_at_most = _most_placed(once, twice, tally, rows, sets, runs - 1)
    for row, suit in rows:
        used = once & row
        size = used.bit_count()
        if size + others_at_most > best:
            left = once ^ used | twice & used, twice & ~used, tally - (used >> suit)
            best = max(best, size + _most_placed(*left, rows, sets, runs - 1))
    return best


def _most_in_sets(tally: int, sets: int) -> int:
    placed = 0
    for _ in range(sets):
        for size, lift in _AT_LEAST:
            if ranks := (tally + lift) & _TOP_BITS:
                tally -= size * ((ranks & -ranks) >> 3)
                placed += size
                break
    return placed
