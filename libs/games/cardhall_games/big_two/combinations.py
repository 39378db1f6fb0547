"""The order of the cards, the plays that they make, and which play beats which."""

from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache

from msgspec import Struct

from cardhall_games.big_two import texts
from cardhall_games.cards import PACK, RANKS, Card, Cards, Rank
from cardhall_games.texts import RANK, RANK_PLURAL, SUIT

# By card: 0 for the three of diamonds, up to 51 for the two of spades.
POWER = tuple((card - Card.THREE_OF_DIAMONDS) % len(PACK) for card in PACK)

# A run may wrap around from the highest rank to the lowest, so one starts at every rank.
RUNS = tuple((RANKS * 2)[start : start + 5] for start in range(len(RANKS)))
_RUN_OF_RANKS: dict[frozenset[Rank], tuple[Rank, ...]] = {frozenset(run): run for run in RUNS}


class Kind(IntEnum):
    """Among the five-card kinds, a later one beats an earlier one."""

    SINGLE, PAIR, TRIPLE, RUN, FLUSH, FULL_HOUSE, FOUR_OF_A_KIND, RUNNING_FLUSH = range(8)

    def __init__(self, number: int) -> None:
        self.id = self.name.lower()
        self.words = texts.KINDS[self.id]
        self.size = number + 1 if number < 3 else 5


class Play(Struct, frozen=True):
    kind: Kind
    cards: Cards  # as a player lays them out
    strength: tuple[int, ...]  # orders the plays of one size
    name: str

    def beats(self, other: "Play") -> bool:
        return len(self.cards) == len(other.cards) and self.strength > other.strength


def in_order(some: Iterable[Card]) -> Cards:
    """Lowest first."""
    return tuple(sorted(some, key=POWER.__getitem__))


@lru_cache(maxsize=8192)
def identify(some: Cards) -> Play | None:
    """The play that these cards make, in whatever order they come."""
    some = in_order(some)
    if len(some) == 5:
        return _five_card_play(some)
    if not 1 <= len(some) <= 3 or some[0].rank != some[-1].rank:
        return None
    rank = some[0].rank
    if len(some) == 1:
        return _play(Kind.SINGLE, some, _from_the_top(some), RANK[rank])
    kind = Kind.PAIR if len(some) == 2 else Kind.TRIPLE
    return _play(kind, some, _from_the_top(some), RANK_PLURAL[rank])


def _five_card_play(some: Cards) -> Play | None:
    ranks = frozenset([card.rank for card in some])
    if len(ranks) <= 2:
        return _full_house_or_four(some, some[2].rank)
    top = some[-1]
    one_suit = all(card.suit == top.suit for card in some)
    if run := _RUN_OF_RANKS.get(ranks):
        kind = Kind.RUNNING_FLUSH if one_suit else Kind.RUN
        corner = [card.rank for card in some].index(run[0])
        laid_out = some[corner:] + some[:corner]
        name = texts.RUN_NAME(kind=kind.words, rank=RANK[top.rank])
        return Play(kind, laid_out, (kind, POWER[top]), name)
    if one_suit:
        return _play(Kind.FLUSH, some, (top.suit, *_from_the_top(some)), SUIT[top.suit])
    return None


def _full_house_or_four(some: Cards, main_rank: Rank) -> Play:
    # Two packs allow five of a rank: that is four of a kind, with the lowest as the odd card.
    main = tuple([card for card in some if card.rank == main_rank][-4:])
    rest = some[len(main) :] if some[-1].rank != main_rank else some[: -len(main)]
    kind = Kind.FULL_HOUSE if len(main) == 3 else Kind.FOUR_OF_A_KIND
    return _play(kind, main + rest, _from_the_top(main), RANK_PLURAL[main_rank])


def _from_the_top(some: Cards) -> tuple[int, ...]:
    return tuple([POWER[card] for card in reversed(some)])


def _play(kind: Kind, some: Cards, within_kind: tuple[int, ...], detail: str) -> Play:
    return Play(kind, some, (kind, *within_kind), texts.PLAY_NAME(kind=kind.words, detail=detail))
