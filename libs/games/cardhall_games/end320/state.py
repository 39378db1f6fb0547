"""All that there is to know about a match between two moves."""

from msgspec import Struct

from cardhall_games.cards import Card, Cards
from cardhall_games.end320.betting import Betting
from cardhall_games.end320.end_hand import EndHand, best_end_hand
from cardhall_games.end320.house_rules import HouseRules
from cardhall_games.end320.vocabulary import Phase
from cardhall_games.moves import Seat
from cardhall_games.standings import clockwise_after


class State(Struct, frozen=True, kw_only=True):
    rules: HouseRules
    deal: int
    dealer: Seat
    round: int
    phase: Phase
    turn: Seat
    betting: Betting
    hands: tuple[Cards, ...]  # a folded hand stays here, so that it is never reshuffled
    drawn: tuple[Cards, ...]  # by each seat in its latest discard turn
    stock: Cards  # top first
    pile: Cards  # top last
    restocks: int
    out_in: tuple[int | None, ...]  # the deal in which a seat lost its last chip

    @property
    def seats(self) -> int:
        return len(self.hands)

    @property
    def add_on(self) -> Card:
        return self.pile[-1]

    @property
    def chips(self) -> tuple[int, ...]:
        return tuple(stake.chips for stake in self.betting.stakes)

    @property
    def in_turn(self) -> list[Seat]:
        """The players still in, from the dealer's left."""
        stakes = self.betting.stakes
        return [seat for seat in clockwise_after(self.dealer, self.seats) if stakes[seat].is_in]

    @property
    def extra_round(self) -> int:
        """From 1, or 0 in one of the usual rounds."""
        return max(0, self.round - self.rules.rounds)

    @property
    def is_paid_out(self) -> bool:
        return self.phase in (Phase.SHOWDOWN, Phase.OVER)

    def end_hand(self, seat: Seat) -> EndHand:
        return best_end_hand(self.hands[seat], self.rules, self.add_on)
