"""The order of the cards at a table, and which plays it allows, as its house rules say."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache

from msgspec import Struct

from cardhall_games.big_two import texts
from cardhall_games.cards import PACK, RANKS, SUITS, Card, Cards, Rank, Suit


class Kind(IntEnum):
    """Among the five-card kinds, a later one is the higher."""

    SINGLE, PAIR, TRIPLE, RUN, FLUSH, FULL_HOUSE, FOUR_OF_A_KIND, RUNNING_FLUSH = range(8)

    def __init__(self, number: int) -> None:
        self.id = self.name.lower()
        self.words = texts.KINDS[self.id]
        self.size = number + 1 if number < 3 else 5


class Run(Struct, frozen=True):
    ranks: tuple[Rank, ...]  # as a player lays them out
    level: int  # a run of a higher level wins
    decider: Rank  # between runs of one level, the higher card of this rank wins


def _height(rank: Rank) -> int:
    """0 for a three, up to 12 for a two."""
    return (rank - Rank.THREE) % len(RANKS)


def _five_from(first: Rank) -> tuple[Rank, ...]:
    return (RANKS * 2)[first - 1 : first + 4]


def _runs_from(*firsts: Rank, two_decides: tuple[Rank, ...] = ()) -> tuple[Run, ...]:
    """The runs that begin at these ranks, lowest first. Most are decided by their last card."""
    return tuple(
        Run(_five_from(first), level, Rank.TWO if first in two_decides else _five_from(first)[-1])
        for level, first in enumerate(firsts)
    )


_ACE, _TWO, _THREE_TO_TEN = Rank.ACE, Rank.TWO, RANKS[2:10]
RUNS = {
    "wrap": tuple(Run(ranks, 0, max(ranks, key=_height)) for ranks in map(_five_from, RANKS)),
    "in_order": _runs_from(*_THREE_TO_TEN, Rank.JACK),
    "poker": _runs_from(_ACE, _TWO, *_THREE_TO_TEN),
    "two_high": _runs_from(_ACE, *_THREE_TO_TEN, _TWO, two_decides=(_TWO,)),
    "ace_high": _runs_from(*_THREE_TO_TEN, _TWO, _ACE, two_decides=(_TWO, _ACE)),
}

_SUIT_OF_LETTER = {suit.name[0].lower(): suit for suit in SUITS}


class Ranking:
    """Get one from `ranking_of`: caches tell rankings apart by identity, which is quick."""

    def __init__(
        self, suit_order: str, runs: str, flushes: str, triples: bool, same_kind: bool, bombs: bool
    ) -> None:
        self.suits: tuple[Suit, ...] = tuple(map(_SUIT_OF_LETTER.__getitem__, suit_order))
        # By card: 0 for the three of the lowest suit, up to 51 for the two of the highest.
        self.power = tuple(_height(card.rank) * 4 + self.suits.index(card.suit) for card in PACK)
        self.runs = {frozenset(run.ranks): run for run in RUNS[runs]}
        self.runs_wrap = runs == "wrap"
        self.flushes_by_rank = flushes == "by_rank"
        allowed = {Kind.TRIPLE: triples, Kind.FLUSH: flushes != "none"}
        self.kinds = tuple(kind for kind in Kind if allowed.get(kind, True))
        self.bombs: tuple[Kind, ...] = (Kind.FOUR_OF_A_KIND, Kind.RUNNING_FLUSH) if bombs else ()

        def may_beat(kind: Kind, table: Kind) -> bool:
            is_higher_five = kind.size == table.size and not same_kind
            return kind is table or (kind > table and (is_higher_five or kind in self.bombs))

        self.beaten_by = {
            table: tuple(kind for kind in self.kinds if may_beat(kind, table)) for table in Kind
        }

    def in_order(self, some: Iterable[Card]) -> Cards:
        """Lowest first."""
        return tuple(sorted(some, key=self.power.__getitem__))


ranking_of = cache(Ranking)
