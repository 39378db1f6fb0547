"""A match of Big Two at one moment."""

from functools import cached_property

from msgspec import Struct

from cardhall_games.big_two.combinations import Play, identify
from cardhall_games.big_two.ranking import Ranking, ranking_of
from cardhall_games.cards import PACK, Card, Cards
from cardhall_games.moves import Seat

HAND_SIZE = 13
LONG_HAND_SIZE = 17  # when three players share the whole pack


class HouseRules(Struct, frozen=True, omit_defaults=True, dict=True, cache_hash=True):
    deals: int = 1
    packs: int = 1
    must_open_with_lowest: bool = False
    pass_locks_out: bool = False
    heavy_penalties: bool = False
    suit_order: str = "dchs"
    runs: str = "wrap"
    flushes: str = "by_suit"
    triples: bool = True
    same_kind: bool = False
    bombs: bool = False
    deal_all: bool = False
    winner_leads: bool = False
    guard_last_card: bool = False

    @property
    def pack(self) -> Cards:
        return PACK * self.packs

    @cached_property
    def ranking(self) -> Ranking:
        return ranking_of(
            self.suit_order, self.runs, self.flushes, self.triples, self.same_kind, self.bombs
        )

    def shares_out_the_pack(self, seats: int) -> bool:
        return self.deal_all and seats == 3 and self.packs == 1

    def lowest_card_opens(self, deal: int) -> bool:
        return deal == 1 or not self.winner_leads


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
        return identify(self.table, self.house.ranking) if self.table else None

    def card_owed(self, seat: Seat) -> Card | None:
        """The card that this seat's play must hold, if the house rules name one."""
        if self.house.must_open_with_lowest and not (self.table or self.spent):
            return self.hands[seat][0] if self.house.lowest_card_opens(self.deal) else None
        return None

    def guard(self, seat: Seat) -> Card | None:
        """The only single that this seat may play, while it must guard against a last card."""
        if self.house.guard_last_card and len(self.hands[(seat + 1) % self.seats]) == 1:
            return self.hands[seat][-1]
        return None

    def forced_guard(self, seat: Seat) -> Card | None:
        """The seat's `guard`, if that beats a single on the table, so that it may not pass."""
        guard = self.guard(seat)
        if guard is None or len(self.table) != 1:
            return None
        power = self.house.ranking.power
        return guard if power[guard] > power[self.table[0]] else None
