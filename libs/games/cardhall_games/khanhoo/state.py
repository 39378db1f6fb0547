"""A match of Khanhoo, as it is stored."""

from enum import StrEnum

from msgspec import Struct

from cardhall_games.cards import Card, Cards
from cardhall_games.khanhoo.melds import Meld, sets
from cardhall_games.khanhoo.pack import tally
from cardhall_games.moves import Seat

HAND_SIZE = 15
OUT_BONUS = 5
DISCARD_LIMIT = 200
SEATS_WITHOUT_STOCK = 4


class Phase(StrEnum):
    DRAW = "draw"
    TAKE = "take"
    TAKE_PASSED = "take_passed"
    DISCARD = "discard"
    BUMP = "bump"
    CONTEST = "contest"
    OVER = "over"


BUMPING = (Phase.BUMP, Phase.CONTEST)


class HouseRules(Struct, frozen=True):
    target: int


class Claim(Struct, frozen=True):
    """A bump that is not settled yet. Its two cards are still in the hand."""

    seat: Seat
    pair: Cards
    points: int


class State(Struct, frozen=True, kw_only=True, omit_defaults=True):
    options: HouseRules
    deal: int
    dealer: Seat
    totals: tuple[int, ...]
    phase: Phase
    turn: Seat  # while a discard may be bumped, the player whose turn is next
    hands: tuple[Cards, ...]  # each in order
    face_up: tuple[tuple[Cards, ...], ...]  # each seat's bumped melds
    stock: Cards  # top first
    pile: Cards = ()  # top last
    received: Card | None = None  # drawn or taken by the player who must now discard
    waiting: tuple[Seat, ...] = ()  # yet to answer the sealed step
    claims: tuple[Claim, ...] = ()  # while a bump is contested, only the best so far
    discards: int = 0
    restocks: int = 0

    @property
    def seats(self) -> int:
        return len(self.hands)

    @property
    def has_stock(self) -> bool:
        return self.seats != SEATS_WITHOUT_STOCK

    @property
    def barred(self) -> Card | None:
        """With four players, the card just taken: it and its twin are discarded only to go out."""
        return None if self.has_stock else self.received

    @property
    def points_to_match(self) -> int:
        """What a bump must be worth now."""
        return self.claims[0].points if self.phase is Phase.CONTEST else 0

    def left_of(self, seat: Seat) -> Seat:
        return (seat + 1) % self.seats

    def right_of(self, seat: Seat) -> Seat:
        return (seat - 1) % self.seats

    def must_discard(self, seat: Seat) -> bool:
        return self.phase is Phase.DISCARD and seat == self.turn

    def melds_of(self, seat: Seat) -> tuple[Meld, ...]:
        return tuple([sets()[tally(three)] for three in self.face_up[seat]])

    def face_up_points(self, seat: Seat) -> int:
        return sum([meld.points for meld in self.melds_of(seat)])

    def out_points(self, seat: Seat, in_hand: int) -> int:
        """What the seat scores by going out with melds of so many points in its hand."""
        return in_hand + self.face_up_points(seat) + OUT_BONUS

    def holds_twin(self, seat: Seat) -> bool:
        """Whether the seat has the top discard's twin, in its hand or face up."""
        return any(self.pile[-1] in some for some in (self.hands[seat], *self.face_up[seat]))

    def hands_with(self, seat: Seat, hand: Cards) -> tuple[Cards, ...]:
        return (*self.hands[:seat], hand, *self.hands[seat + 1 :])
