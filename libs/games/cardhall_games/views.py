"""What a game shows. Nothing is visible unless a game puts it in one of these."""

from msgspec import Struct

from cardhall_games.cards import Cards
from cardhall_games.moves import Seat

HAND = "hand"  # the zone of a seat's cards: counted in public, shown in private
NEW = "new"  # the private zone that marks the cards just added to the hand
TOTAL = "total"  # every seat's first counter: its points or chips


class Zone(Struct, frozen=True):
    """A named heap of cards. Several may share a name, as melds do."""

    name: str
    label: str
    cards: Cards = ()
    hidden: int = 0  # how many more lie face down
    seat: Seat | None = None  # who put a zone of the middle there
    target: int = 0  # the number by which a move names this zone, from 1


class Counter(Struct, frozen=True):
    name: str
    label: str
    value: int


class Area(Struct, frozen=True):
    """The middle of the table, what lies before a seat, or what only that seat sees."""

    zones: tuple[Zone, ...] = ()
    counters: tuple[Counter, ...] = ()
    status: str = ""  # a few words: "passed", "all in", "two sets"

    def zone(self, name: str) -> Zone | None:
        return next((zone for zone in self.zones if zone.name == name), None)

    def cards(self, name: str) -> Cards:
        zone = self.zone(name)
        return zone.cards if zone else ()

    def counter(self, name: str, default: int = 0) -> int:
        return next((each.value for each in self.counters if each.name == name), default)


class View(Struct, frozen=True):
    """The table as a spectator sees it."""

    deal: int  # counts from 1
    dealer: Seat
    phase: str
    middle: Area
    seats: tuple[Area, ...]
