"""Playing cards. A card is a small integer, so it can index a table or a bit set."""

from collections.abc import Iterable
from enum import IntEnum

_RANK_TEXTS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")


class Suit(IntEnum):
    DIAMONDS = 0
    CLUBS = 1
    HEARTS = 2
    SPADES = 3
    NONE = 4  # the joker's


class Rank(IntEnum):
    ACE, TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING = range(1, 14)
    JOKER = 14

    @property
    def word(self) -> str:
        return self.name.lower()

    @property
    def plural(self) -> str:
        return "sixes" if self is Rank.SIX else f"{self.word}s"


class Card(IntEnum):
    """Stored tables and the shuffle depend on these numbers, so they never change."""

    ACE_OF_DIAMONDS, ACE_OF_CLUBS, ACE_OF_HEARTS, ACE_OF_SPADES = range(4)
    TWO_OF_DIAMONDS, TWO_OF_CLUBS, TWO_OF_HEARTS, TWO_OF_SPADES = range(4, 8)
    THREE_OF_DIAMONDS, THREE_OF_CLUBS, THREE_OF_HEARTS, THREE_OF_SPADES = range(8, 12)
    FOUR_OF_DIAMONDS, FOUR_OF_CLUBS, FOUR_OF_HEARTS, FOUR_OF_SPADES = range(12, 16)
    FIVE_OF_DIAMONDS, FIVE_OF_CLUBS, FIVE_OF_HEARTS, FIVE_OF_SPADES = range(16, 20)
    SIX_OF_DIAMONDS, SIX_OF_CLUBS, SIX_OF_HEARTS, SIX_OF_SPADES = range(20, 24)
    SEVEN_OF_DIAMONDS, SEVEN_OF_CLUBS, SEVEN_OF_HEARTS, SEVEN_OF_SPADES = range(24, 28)
    EIGHT_OF_DIAMONDS, EIGHT_OF_CLUBS, EIGHT_OF_HEARTS, EIGHT_OF_SPADES = range(28, 32)
    NINE_OF_DIAMONDS, NINE_OF_CLUBS, NINE_OF_HEARTS, NINE_OF_SPADES = range(32, 36)
    TEN_OF_DIAMONDS, TEN_OF_CLUBS, TEN_OF_HEARTS, TEN_OF_SPADES = range(36, 40)
    JACK_OF_DIAMONDS, JACK_OF_CLUBS, JACK_OF_HEARTS, JACK_OF_SPADES = range(40, 44)
    QUEEN_OF_DIAMONDS, QUEEN_OF_CLUBS, QUEEN_OF_HEARTS, QUEEN_OF_SPADES = range(44, 48)
    KING_OF_DIAMONDS, KING_OF_CLUBS, KING_OF_HEARTS, KING_OF_SPADES = range(48, 52)
    JOKER = 52

    def __init__(self, number: int) -> None:
        # Plain attributes, not properties: the rules read them in their hottest loops.
        self.rank = Rank(number // 4 + 1)
        is_joker = self.rank is Rank.JOKER
        self.suit = Suit.NONE if is_joker else Suit(number % 4)
        self.text = "JK" if is_joker else _RANK_TEXTS[number // 4] + self.suit.name[0]

    def __str__(self) -> str:
        return self.text

    __repr__ = __str__

    def __format__(self, spec: str) -> str:
        return format(self.text, spec)

    @staticmethod
    def of(rank: int, suit: int) -> "Card":
        return PACK[(rank - 1) * 4 + suit]


Cards = tuple[Card, ...]

SUITS = (Suit.DIAMONDS, Suit.CLUBS, Suit.HEARTS, Suit.SPADES)
RANKS = tuple(rank for rank in Rank if rank is not Rank.JOKER)
PACK: Cards = tuple(card for card in Card if card is not Card.JOKER)
CARD_BY_TEXT = {card.text: card for card in Card}


def cards(text: str) -> Cards:
    """Read cards in their exact form, such as "3D 10H JK". `notation` reads what people type."""
    return tuple(CARD_BY_TEXT[word] for word in text.split())


def spell(some: Iterable[Card]) -> str:
    return " ".join([card.text for card in some])


def without(held: Iterable[Card], taken: Iterable[Card]) -> Cards:
    """Remove one copy for each card taken. Raises ValueError if one is not held."""
    left = list(held)
    for card in taken:
        left.remove(card)
    return tuple(left)
