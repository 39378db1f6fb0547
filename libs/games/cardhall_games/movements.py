"""Cards that go from zone to zone, and chips that go from seat to pot. docs/api.md has the rules
by which a client follows them."""

from functools import cache

from msgspec import Struct

from cardhall_games.cards import Cards
from cardhall_games.moves import Seat
from cardhall_games.views import HAND, zone_id

# Two places that no view shows.
DECK = "deck"  # where the cards of a new deal come from
ASIDE = "aside"  # where cards go once they are out of play


class Movement(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """Whoever gets the event sees `cards`, so a public event only counts cards that are secret.

    A seat isn't sent the count of hidden cards that enter its own hand. A private event must bring
    it those cards instead. A movement within one zone turns cards face up. One that counts all the
    cards left in a zone empties it, even for a seat that sees them.
    """

    source: str
    destination: str
    cards: Cards = ()
    hidden: int = 0

    def is_seen_by(self, viewer: Seat | None) -> bool:
        return viewer is None or not self.hidden or self.destination != hand_of(viewer)


class Payment(Struct, frozen=True, array_like=True):
    """Each end is a seat, or the name of the counter that shows a pot."""

    payer: Seat | str
    payee: Seat | str
    amount: int


@cache
def hand_of(seat: Seat) -> str:
    return zone_id(HAND, owner=seat)
