"""Finds the plays in a hand. Every hand here is in order, lowest card first."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import combinations, permutations, product
from operator import attrgetter

from cardhall_games.big_two.combinations import Play, identify
from cardhall_games.big_two.ranking import Kind, Ranking
from cardhall_games.cards import Card, Cards, Rank, Suit, without


def plays_of(hand: Cards, kind: Kind, ranking: Ranking) -> list[Play]:
    """Every play of one kind, weakest first."""
    return sorted(_find(hand, kind, ranking), key=attrgetter("strength"))


def all_plays(hand: Cards, ranking: Ranking) -> Iterator[Play]:
    """The smallest first, and within a size the weakest first."""
    for kind in ranking.kinds:
        yield from plays_of(hand, kind, ranking)


def plays_beating(hand: Cards, table: Play, ranking: Ranking) -> Iterator[Play]:
    """Weakest first."""
    for kind in table.beaten_by:
        for play in plays_of(hand, kind, ranking):
            if play.strength > table.strength:
                yield play


def can_beat(hand: Cards, table: Play, kinds: Iterable[Kind], ranking: Ranking) -> bool:
    """Whether the hand has a play of one of these kinds that beats the table."""
    for kind in kinds:
        if kind.size == 1:
            if ranking.power[hand[-1]] > table.power:
                return True
        elif any(play.beats(table) for play in _find(hand, kind, ranking)):
            return True
    return False


def largest_size(hand: Cards, ranking: Ranking, holding: Card | None = None) -> int:
    """How many cards the largest play has."""
    return next(
        kind.size
        for kind in reversed(ranking.kinds)
        for play in _find(hand, kind, ranking)
        if holding is None or holding in play.cards
    )


def _find(hand: Cards, kind: Kind, ranking: Ranking) -> Iterator[Play]:
    # Two packs can give the same play twice, and a run or a flush may be a running flush.
    seen = set()
    for some in _CANDIDATES[kind](hand, ranking):
        play = identify(some, ranking)
        if play and play.kind is kind and play.cards not in seen:
            seen.add(play.cards)
            yield play


@lru_cache(maxsize=16)  # one search asks often, and keeping more slows garbage collection
def _by_rank(hand: Cards) -> dict[Rank, list[Card]]:
    groups: dict[Rank, list[Card]] = {}
    for card in hand:
        groups.setdefault(card.rank, []).append(card)
    return groups


@lru_cache(maxsize=16)
def _long_suits(hand: Cards) -> list[Cards]:
    groups: dict[Suit, list[Card]] = {}
    for card in hand:
        groups.setdefault(card.suit, []).append(card)
    return [tuple(suit) for suit in groups.values() if len(suit) >= 5]


def _sets(hand: Cards, size: int) -> list[Cards]:
    groups = _by_rank(hand).values()
    return [some for group in groups if len(group) >= size for some in combinations(group, size)]


def _runs(hand: Cards, ranking: Ranking) -> Iterator[Cards]:
    groups = _by_rank(hand)
    held = set(groups)
    for ranks, run in ranking.runs.items():
        if ranks <= held:
            yield from product(*[groups[rank] for rank in run.ranks])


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


def _running_flushes(hand: Cards, ranking: Ranking) -> Iterator[Cards]:
    for suit in _long_suits(hand):
        yield from _runs(suit, ranking)


_CANDIDATES: dict[Kind, Callable[[Cards, Ranking], Iterable[Cards]]] = {
    Kind.SINGLE: lambda hand, _: combinations(hand, 1),
    Kind.PAIR: lambda hand, _: _sets(hand, 2),
    Kind.TRIPLE: lambda hand, _: _sets(hand, 3),
    Kind.RUN: _runs,
    Kind.FLUSH: lambda hand, _: _flushes(hand),
    Kind.FULL_HOUSE: lambda hand, _: _full_houses(hand),
    Kind.FOUR_OF_A_KIND: lambda hand, _: _fours_of_a_kind(hand),
    Kind.RUNNING_FLUSH: _running_flushes,
}
