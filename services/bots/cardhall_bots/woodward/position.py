"""The part of a situation that every bot looks at, in the game's own terms."""

from msgspec import Struct

from cardhall_games.cards import Card, Cards
from cardhall_games.moves import Seat
from cardhall_games.situation import Situation
from cardhall_games.standings import clockwise_after
from cardhall_games.woodward.contracts import CONTRACTS, Contract
from cardhall_games.woodward.greedy import NOTHING_OWED
from cardhall_games.woodward.melds import Meld
from cardhall_games.woodward.sampling import melds_in
from cardhall_games.woodward.vocabulary import PILE


class Position(Struct, frozen=True):
    situation: Situation
    hand: Cards  # sorted
    melds: tuple[Meld, ...]
    contract: Contract
    down: frozenset[Seat]
    playable: frozenset[Card]  # the cards that some meld takes

    @staticmethod
    def of(situation: Situation) -> "Position":
        melds = melds_in(situation.view)
        return Position(
            situation,
            tuple(sorted(situation.hand)),
            melds,
            CONTRACTS[situation.view.deal],
            frozenset(meld.owner for meld in melds),
            frozenset(card for meld in melds for card in meld.takes()),
        )

    @property
    def is_down(self) -> bool:
        return self.situation.seat in self.down

    @property
    def owed(self) -> Contract:
        return NOTHING_OWED if self.is_down else self.contract

    @property
    def top(self) -> Card:
        return self.situation.view.middle.cards(PILE)[0]

    @property
    def hand_with_top(self) -> Cards:
        return tuple(sorted((*self.hand, self.top)))

    @property
    def rivals(self) -> tuple[Seat, ...]:
        """In the order of their turns."""
        return clockwise_after(self.situation.seat, self.situation.seats)[:-1]

    @property
    def next_seat(self) -> Seat:
        return (self.situation.seat + 1) % self.situation.seats
