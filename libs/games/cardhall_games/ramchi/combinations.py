"""The three-card combinations, and which beats which."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache, lru_cache
from itertools import combinations

from msgspec import Struct

from cardhall_games.cards import PACK, Card, Cards, Rank
from cardhall_games.ramchi import texts
from cardhall_games.texts import RANK, RANK_PLURAL

ACE = 14
HEIGHT = tuple(ACE if card.rank is Rank.ACE else int(card.rank) for card in PACK)  # by card

Heights = tuple[int, int, int]  # highest first

_RAMCHI = (5, 3, 2)
# Weakest first: 4 3 2 up to A K Q, then the Ramchi, then A 2 3.
_STRAIGHTS = (*((top, top - 1, top - 2) for top in range(4, ACE + 1)), _RAMCHI, (ACE, 3, 2))


class Kind(IntEnum):
    """Weakest first."""

    UNRELATED, FLUSH, STRAIGHT, STRAIGHT_FLUSH, THREE_OF_A_KIND = range(5)

    @property
    def id(self) -> str:
        return self.name.lower()


class Combination(Struct, frozen=True):
    kind: Kind
    strength: int  # suits never break a tie, so equals share a strength
    cards: Cards  # lowest first

    def beats(self, other: "Combination") -> bool:
        return self.strength > other.strength

    @property
    def name(self) -> str:
        return _name(self.kind, self.cards)


def in_order(some: Iterable[Card]) -> Cards:
    """Lowest first, with aces high."""
    return tuple(sorted(some, key=lambda card: (HEIGHT[card], card)))


@lru_cache(maxsize=1024)
def identify(some: Cards) -> Combination | None:
    """The combination that these cards make, in whatever order they come."""
    found = combinations_in(some) if len(some) == 3 else []
    return found[0] if found else None


def combinations_in(hand: Cards) -> list[Combination]:
    """Every combination that these cards could make, strongest first."""
    found = []
    for three in combinations(in_order(hand), 3):
        low, middle, high = three
        suits = len({low.suit, middle.suit, high.suit})
        if ranking := _ranking((HEIGHT[high], HEIGHT[middle], HEIGHT[low]), suits):
            found.append(Combination(*ranking, three))
    return strongest_first(found)


def strongest_first(some: Iterable[Combination]) -> list[Combination]:
    return sorted(some, key=lambda combination: -combination.strength)


def best_four_of_a_kind(hand: Cards) -> Cards:
    """The highest four of a rank in a hand that is in order, or no cards."""
    for start in reversed(range(len(hand) - 3)):
        if hand[start].rank is hand[start + 3].rank:
            return hand[start : start + 4]
    return ()


@lru_cache(maxsize=1024)
def _name(kind: Kind, three: Cards) -> str:
    top = three[-1].rank
    if kind is Kind.THREE_OF_A_KIND:
        return texts.THREE(ranks=RANK_PLURAL[top])
    heights, words = tuple(HEIGHT[card] for card in reversed(three)), texts.KINDS[kind.id]
    if heights in _STRAIGHTS[-2:]:
        return (texts.RAMCHI if heights == _RAMCHI else texts.ACE_TWO_THREE)(kind=words)
    return texts.HIGH(kind=words, rank=RANK[top])


@cache
def _ranking(heights: Heights, suits: int) -> tuple[Kind, int] | None:
    """The kind and strength of three cards of these heights, in so many different suits."""
    high, middle, low = heights
    within_kind = high << 8 | middle << 4 | low
    if high == low:
        kind = Kind.THREE_OF_A_KIND
    elif heights in _STRAIGHTS:
        kind = Kind.STRAIGHT_FLUSH if suits == 1 else Kind.STRAIGHT
        within_kind = _STRAIGHTS.index(heights)
    elif suits == 1:
        kind = Kind.FLUSH
    elif suits == 3 and high > middle > low:
        kind = Kind.UNRELATED
    else:
        return None
    return kind, kind << 12 | within_kind
