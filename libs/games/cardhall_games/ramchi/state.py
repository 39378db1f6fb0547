"""A match of Ramchi at one moment."""

from enum import StrEnum

from msgspec import Struct

from cardhall_games.cards import Card, Cards
from cardhall_games.moves import Seat
from cardhall_games.ramchi.arrangements import Arrangement

SEATS = 3
HAND_SIZE = 17
SWAP_CARD = Card.TWO_OF_DIAMONDS


class Phase(StrEnum):
    SWAPPING = "swapping"
    ARRANGING = "arranging"
    OVER = "over"


class HouseRules(Struct, frozen=True, omit_defaults=True):
    chips: int = 50
    deals: int = 10
    four_of_a_kind: bool = True


class Answer(Struct, frozen=True, omit_defaults=True):
    """What a seat has said in the sealed step."""

    swaps: bool = False
    arrangement: Arrangement = ()
    stops: bool = False


NO_ANSWERS: tuple[Answer | None, ...] = (None,) * SEATS


class State(Struct, frozen=True, kw_only=True):
    house: HouseRules
    deal: int
    dealer: Seat
    chips: tuple[int, ...]
    phase: Phase
    hands: tuple[Cards, ...]  # each lowest card first
    upcard: Card
    taken: Card | None = None  # the card that was swapped for
    answers: tuple[Answer | None, ...] = NO_ANSWERS
    shown: tuple[Arrangement, ...] = ((),) * SEATS  # by seat, in the last deal of the match
    thrown: Cards = ()
