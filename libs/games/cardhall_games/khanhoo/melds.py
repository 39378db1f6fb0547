"""The table of melds."""

from collections.abc import Iterable, Iterator
from enum import Enum
from functools import cache
from itertools import combinations

from msgspec import Struct

from cardhall_games.cards import Card, Cards, cards, without
from cardhall_games.events import CardSet
from cardhall_games.khanhoo import texts
from cardhall_games.khanhoo.pack import JOKER, PICTURES, RANKS, SUITS, Tally, in_order, tally
from cardhall_games.texts import spelled

ACES = cards("AH AS AD")
KHANHOO = cards("AH 2S 3D")
COURTS = (cards("KC 9H 9H"), cards("QC 8S 8S"), cards("JC 7D 7D"))
TRIPLETS = tuple(tuple(Card.of(rank, suit) for suit in SUITS) for rank in RANKS[1:])

# Six or more cards of a sequence, or of aces, always score more as two melds.
USEFUL_LENGTHS = (3, 4, 5)


class Kind(Enum):
    SEQUENCE = "sequence", 1
    ACES = "aces", 1
    TRIPLET = "triplet", 2
    ROYAL_ASSEMBLY = "royal_assembly", 3
    COURT_MELD = "court_meld", 4
    KHANHOO = "khanhoo", 5
    DOUBLE_ACES = "double_aces", 10
    DOUBLE_TRIPLET = "double_triplet", 10
    DOUBLE_ROYAL = "double_royal", 10
    DOUBLE_KHANHOO = "double_khanhoo", 15

    def __init__(self, combination: str, points: int) -> None:
        self.id = combination
        self.label = texts.KINDS[combination]
        self.points = points


class Meld(Struct, frozen=True):
    kind: Kind
    cards: Cards  # with the joker in the place of the card that it stands for
    stands_for: Cards = ()  # with the joker, the same meld without it

    @property
    def points(self) -> int:
        return self.kind.points

    @property
    def text(self) -> str:
        """Such as "triplet 5H 5S 5D (2)"."""
        return texts.MELD(kind=self.kind.label, cards=spelled(self.cards), points=self.points)

    @property
    def card_set(self) -> CardSet:
        label = texts.MELD_NAME(kind=self.kind.label)
        return CardSet(label, self.cards, self.points, self.kind.id, self.stands_for)

    def with_joker(self) -> Iterator["Meld"]:
        for place in range(len(self.cards)):
            wild = (*self.cards[:place], JOKER, *self.cards[place + 1 :])
            yield Meld(self.kind, wild, self.cards)


@cache
def natural_sets() -> tuple[Meld, ...]:
    """Every meld but the sequences, without the joker."""
    aces = (some for size in USEFUL_LENGTHS for some in combinations(sorted(ACES * 2), size))
    return (
        *(Meld(Kind.ACES, some) for some in dict.fromkeys(aces)),
        *(Meld(Kind.TRIPLET, triplet) for triplet in TRIPLETS),
        Meld(Kind.ROYAL_ASSEMBLY, PICTURES),
        *(Meld(Kind.COURT_MELD, court) for court in COURTS),
        Meld(Kind.KHANHOO, KHANHOO),
        Meld(Kind.DOUBLE_ACES, ACES * 2),
        *(Meld(Kind.DOUBLE_TRIPLET, triplet * 2) for triplet in TRIPLETS),
        Meld(Kind.DOUBLE_ROYAL, PICTURES * 2),
        Meld(Kind.DOUBLE_KHANHOO, KHANHOO * 2),
    )


@cache
def sets() -> dict[Tally, Meld]:
    """Every meld but the sequences, by its cards."""
    return _by_cards(natural_sets())


@cache
def sequences() -> dict[Tally, Meld]:
    return _by_cards(
        Meld(Kind.SEQUENCE, tuple(Card.of(rank, suit) for rank in RANKS[start : start + length]))
        for suit in SUITS
        for length in USEFUL_LENGTHS
        for start in range(len(RANKS) - length + 1)
    )


def _by_cards(naturals: Iterable[Meld]) -> dict[Tally, Meld]:
    """Index the melds and their forms with the joker. The same cards count as their best meld."""
    every = (meld for natural in naturals for meld in (natural, *natural.with_joker()))
    return {tally(meld.cards): meld for meld in sorted(every, key=lambda meld: meld.points)}


def bumped_meld(three: Cards) -> Meld | None:
    """The meld that a discard and two cards from a hand make, if a bump may make it."""
    return sets().get(tally(three))


@cache
def pairs_to_bump(discard: Card) -> tuple[tuple[Cards, Meld], ...]:
    """Each two cards with which this discard can be bumped, the best melds first."""
    melds = (meld for meld in sets().values() if len(meld.cards) == 3 and discard in meld.cards)
    return tuple(
        (in_order(without(meld.cards, (discard,))), meld)
        for meld in sorted(melds, key=lambda meld: (-meld.points, JOKER in meld.cards))
    )
