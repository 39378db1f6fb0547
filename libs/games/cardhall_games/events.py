"""What happened, as data and as a sentence."""

from collections.abc import Sequence

from msgspec import Struct

from cardhall_games.cards import Cards, spell
from cardhall_games.moves import Seat

DEAL_STARTED = "deal_started"
DEALT = "dealt"
RESHUFFLED = "reshuffled"
SCORED = "scored"
DEAL_ENDED = "deal_ended"


class Event(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Logs store events as arrays, so a new field goes last and has a default."""

    kind: str
    text: str  # names its players with `who`
    seat: Seat | None = None
    cards: Cards = ()
    amount: int = 0
    target: int = 0
    private: bool = False  # only `seat` learns of it

    def sentence(self, names: Sequence[str]) -> str:
        return self.text.format(*names)

    def is_seen_by(self, viewer: Seat | None) -> bool:
        return not self.private or self.seat == viewer


def who(seat: Seat) -> str:
    """Stands for a player's name in an event's text: the rules know only seats."""
    return f"{{{seat}}}"


def deal_started(deal: int, dealer: Seat, *, called: str = "Deal") -> Event:
    return Event(DEAL_STARTED, f"{called} {deal}: {who(dealer)} deals.", dealer, amount=deal)


def dealt(seat: Seat, hand: Cards) -> Event:
    return Event(DEALT, f"{who(seat)} is dealt {spell(hand)}.", seat, hand, private=True)


def reshuffled(stock_size: int) -> Event:
    return Event(RESHUFFLED, "The discards are shuffled into a new stock.", amount=stock_size)
