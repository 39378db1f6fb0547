"""All that there is to know about a match of Woodward Special."""

from msgspec import Struct

from cardhall_games.cards import Cards
from cardhall_games.moves import Seat
from cardhall_games.standings import clockwise_after
from cardhall_games.woodward.contracts import CONTRACTS, Contract
from cardhall_games.woodward.greedy import NOTHING_OWED
from cardhall_games.woodward.melds import Meld
from cardhall_games.woodward.vocabulary import Phase

HAND_SIZE = 10
LAST_ROUND = max(CONTRACTS)
TURN_LIMIT = 400


class HouseRules(Struct, frozen=True):
    buy_before_laying_down: bool
    main_stake: int
    round_ante: int
    buy_price: int


class Player(Struct, frozen=True, array_like=True):
    total: int
    cents: int
    hand: Cards = ()  # sorted
    fresh: Cards = ()  # the part of the hand that came since this player's last discard


class State(Struct, frozen=True, kw_only=True, omit_defaults=True):
    house: HouseRules
    round: int
    dealer: Seat
    turn: Seat
    phase: Phase
    players: tuple[Player, ...]
    stock: Cards  # top first
    pile: Cards  # the discards, top last
    main_pot: int
    round_pot: int
    melds: tuple[Meld, ...] = ()
    turns: int = 0  # finished in this round
    restocks: int = 0
    undecided: tuple[Seat, ...] = ()  # asked to buy, and yet to answer
    bidders: tuple[Seat, ...] = ()  # ascending

    @property
    def seats(self) -> int:
        return len(self.players)

    @property
    def contract(self) -> Contract:
        return CONTRACTS[self.round]

    def is_down(self, seat: Seat) -> bool:
        return any(meld.owner == seat for meld in self.melds)

    def owed(self, seat: Seat) -> Contract:
        """The melds that a seat has yet to lay down."""
        return NOTHING_OWED if self.is_down(seat) else self.contract

    def players_with(self, seat: Seat, player: Player) -> tuple[Player, ...]:
        return (*self.players[:seat], player, *self.players[seat + 1 :])

    def possible_buyers(self) -> tuple[Seat, ...]:
        """Who may buy the top discard if the player in turn draws, the first claim first."""
        if self.round == LAST_ROUND:
            return ()
        others = clockwise_after(self.turn, self.seats)[:-1]
        if self.turns:  # leave out the discarder; the first upcard has none
            others = others[:-1]
        if self.house.buy_before_laying_down:
            return others
        return tuple(seat for seat in others if self.is_down(seat))
