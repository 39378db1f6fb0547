"""Finds the plays in a hand. Every hand here is in order, lowest card first."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import combinations, permutations, product
from operator import attrgetter

from cardhall_games.big_two.combinations import RUNS, Kind, Play, identify
from cardhall_games.cards import Card, Cards, Rank, Suit, without

KINDS = tuple(Kind)


def plays_of(hand: Cards, kind: Kind) -> list[Play]:
    """Every play of one kind, weakest first."""
    return sorted(_find(hand, kind), key=attrgetter("strength"))


def all_plays(hand: Cards) -> Iterator[Play]:
    """The smallest first, and within a size the weakest first."""
    for kind in KINDS:
        yield from plays_of(hand, kind)


def plays_beating(hand: Cards, table: Play) -> Iterator[Play]:
    """Weakest first."""
    for kind in _kinds_that_may_beat(table):
        for play in plays_of(hand, kind):
            if play.strength > table.strength:
                yield play


def can_beat(hand: Cards, table: Play) -> bool:
    if len(table.cards) == 1:
        highest = identify(hand[-1:])
        return highest is not None and highest.beats(table)
    return any(
        play.beats(table) for kind in _kinds_that_may_beat(table) for play in _find(hand, kind)
    )


def largest_size(hand: Cards, holding: Card | None = None) -> int:
    """How many cards the largest play has."""
    return next(
        kind.size
        for kind in reversed(KINDS)
        for play in _find(hand, kind)
        if holding is None or holding in play.cards
    )


def _kinds_that_may_beat(table: Play) -> tuple[Kind, ...]:
    return KINDS[table.kind :] if len(table.cards) == 5 else (table.kind,)


def _find(hand: Cards, kind: Kind) -> Iterator[Play]:
    # Two packs can give the same play twice, and a run or a flush may be a straight flush.
    seen = set()
    for some in _CANDIDATES[kind](hand):
        play = identify(some)
        if play and play.kind is kind and play.cards not in seen:
            seen.add(play.cards)
            yield play


@lru_cache(maxsize=1024)
def _by_rank(hand: Cards) -> dict[Rank, list[Card]]:
    groups: dict[Rank, list[Card]] = {}
    for card in hand:
        groups.setdefault(card.rank, []).append(card)
    return groups


@lru_cache(maxsize=1024)
def _long_suits(hand: Cards) -> list[Cards]:
    groups: dict[Suit, list[Card]] = {}
    for card in hand:
        groups.setdefault(card.suit, []).append(card)
    return [tuple(suit) for suit in groups.values() if len(suit) >= 5]


def _sets(hand: Cards, size: int) -> list[Cards]:
    groups = _by_rank(hand).values()
    return [some for group in groups if len(group) >= size for some in combinations(group, size)]


def _runs(hand: Cards) -> Iterator[Cards]:
    groups = _by_rank(hand)
    held = set(groups)
    for run in RUNS:
        if held.issuperset(run):
            yield from product(*[groups[rank] for rank in run])


def _flushes(hand: Cards) -> Iterator[Cards]:
    for suit in _long_suits(hand):
        yield from combinations(suit, 5)


def _full_houses(hand: Cards) -> Iterator[Cards]:
    repeated = [group for group in _by_rank(hand).values() if len(group) >= 2]
    for main, other in permutations(repeated, 2):
        if len(main) >= 3:
            for three, two in product(combinations(main, 3), combinations(other, 2)):
                yield three + two


def _fours_of_a_kind(hand: Cards) -> Iterator[Cards]:
    for four in _sets(hand, 4):
        for fifth in without(hand, four):
            yield (*four, fifth)


def _running_flushes(hand: Cards) -> Iterator[Cards]:
    for suit in _long_suits(hand):
        yield from _runs(suit)


_CANDIDATES: dict[Kind, Callable[[Cards], Iterable[Cards]]] = {
    Kind.SINGLE: lambda hand: combinations(hand, 1),
    Kind.PAIR: lambda hand: _sets(hand, 2),
    Kind.TRIPLE: lambda hand: _sets(hand, 3),
    Kind.RUN: _runs,
    Kind.FLUSH: _flushes,
    Kind.FULL_HOUSE: _full_houses,
    Kind.FOUR_OF_A_KIND: _fours_of_a_kind,
    Kind.RUNNING_FLUSH: _running_flushes,
}
