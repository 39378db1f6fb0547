"""The options of a table, and what they make of the pack."""

import msgspec
from msgspec import Struct

from cardhall_games.cards import PACK, Card, Cards, Rank, Suit
from cardhall_games.end320.texts import text
from cardhall_games.options import Flag, Number, OneOf, Options

SEATS = range(2, 5)
HAND_SIZE = 6
MOST_CHIPS = 1_000_000
MOST_EXTRA_ROUNDS = 3

OPTIONS = (
    Number("rounds", text("option.rounds", "Rounds of betting and discards in a deal."), 3, 1, 10),
    Number("jokers", text("option.jokers", "Jokers in the pack."), 2, 1, 2),
    Number(
        "end_hand",
        text("option.end_hand", "The most cards that may be counted; 0 leaves it free."),
        0,
        0,
        HAND_SIZE,
    ),
    Number("chips", text("option.chips", "Each player's chips at the start."), 200, 1, MOST_CHIPS),
    Number(
        "ante",
        text("option.ante", "The ante, which is also the least bet. At most chips."),
        5,
        1,
        MOST_CHIPS,
    ),
    Number("deals", text("option.deals", "The most deals in a match."), 10, 1, 500),
    OneOf(
        "draw_cards",
        text(
            "option.draw_cards",
            "The black numbers that are draw cards beside the 2: 4 6 8 10, or 3 5 7 9.",
        ),
        "even",
        ("even", "odd"),
    ),
    Flag(
        "aces_double_add_on",
        text("option.aces_double_add_on", "The add-on card is added before the doubling."),
    ),
    Flag("may_stand", text("option.may_stand", "A player may keep all six cards.")),
)

_RED = (Suit.DIAMONDS, Suit.HEARTS)
_ALWAYS_DRAW = (Rank.TWO, Rank.JACK, Rank.QUEEN, Rank.KING, Rank.JOKER)
_DRAW_NUMBERS = {"even": (4, 6, 8, 10), "odd": (3, 5, 7, 9)}


class HouseRules(Struct, frozen=True):
    rounds: int
    jokers: int
    end_hand: int
    chips: int
    ante: int
    deals: int
    draw_cards: str
    aces_double_add_on: bool
    may_stand: bool

    @staticmethod
    def of(options: Options) -> "HouseRules":
        return msgspec.convert(dict(options), HouseRules)

    @property
    def pack(self) -> Cards:
        return PACK + (Card.JOKER,) * self.jokers

    @property
    def draw_numbers(self) -> tuple[int, ...]:
        return _DRAW_NUMBERS[self.draw_cards]

    def is_draw_card(self, card: Card) -> bool:
        return card.suit in _RED or card.rank in _ALWAYS_DRAW or card.rank in self.draw_numbers


def plays_as_five(card: Card) -> bool:
    return card.rank in (Rank.FIVE, Rank.JOKER)
