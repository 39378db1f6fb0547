"""A match of Big Two at one moment."""

from msgspec import Struct

from cardhall_games.big_two.combinations import Play, identify
from cardhall_games.cards import PACK, Card, Cards
from cardhall_games.moves import Seat

HAND_SIZE = 13


class HouseRules(Struct, frozen=True, omit_defaults=True):
    deals: int = 1
    packs: int = 1
    must_open_with_lowest: bool = False
    pass_locks_out: bool = False
    heavy_penalties: bool = False

    @property
    def pack(self) -> Cards:
        return PACK * self.packs


class State(Struct, frozen=True, kw_only=True):
    house: HouseRules
    deal: int
    dealer: Seat
    totals: tuple[int, ...]
    hands: tuple[Cards, ...]  # each lowest card first
    undealt: Cards
    turn: Seat | None  # None once the match is over
    table: Cards = ()  # the play to beat; empty at a lead
    played_by: Seat | None = None
    passed: tuple[Seat, ...] = ()  # the seats that the turn skips
    spent: Cards = ()  # played in this deal, and no longer on the table

    @property
    def seats(self) -> int:
        return len(self.hands)

    @property
    def to_beat(self) -> Play | None:
        return identify(self.table) if self.table else None

    def card_owed(self, seat: Seat) -> Card | None:
        """The card that this seat's play must hold, if the house rules name one."""
        if self.house.must_open_with_lowest and not (self.table or self.spent):
            return self.hands[seat][0]
        return None
