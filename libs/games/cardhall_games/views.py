"""What a game shows. Nothing is visible unless a game puts it in one of these."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from cardhall_games import texts
from cardhall_games.cards import Cards, Suit
from cardhall_games.moves import Seat

HAND = "hand"  # the zone of a seat's cards: counted in public, shown in private
NEW = "new"  # the private zone that marks the cards just added to the hand
TOTAL = "total"  # every seat's first counter: its points or chips


class Role(StrEnum):
    """What sort of thing a zone is, which tells a client how to draw it."""

    HAND = "hand"
    STOCK = "stock"  # face down
    PILE = "pile"  # only the top card shows
    TRICK = "trick"  # the cards just played
    MELD = "meld"  # cards laid down together
    SPREAD = "spread"  # any other cards on the table
    MARK = "mark"  # points at cards that lie in a hand, and holds none of its own


class Zone(Struct, frozen=True, gc=False):
    """A named heap of cards. Several may share a name, as melds do."""

    name: str
    label: str
    cards: Cards = ()
    hidden: int = 0  # how many more lie face down
    seat: Seat | None = None  # who put a zone of the middle there
    target: int = 0  # the number by which a move names this zone, from 1
    role: Role | None = None  # left out, it is guessed from the name and the cards
    number: int = 0  # tells zones of one name apart, where their order can change
    combination: str = ""  # the id of what the cards make: "full_house"
    stands_for: Cards = ()  # where there are wilds, the card that each of `cards` counts as

    @property
    def known_role(self) -> Role:
        if self.role:
            return self.role
        if self.name in (HAND, NEW):
            return Role.HAND if self.name == HAND else Role.MARK
        if self.hidden:
            return Role.PILE if self.cards else Role.STOCK
        return Role.MELD if self.target else Role.SPREAD


class Counter(Struct, frozen=True):
    name: str
    label: str
    value: int


class Area(Struct, frozen=True, cache_hash=True, gc=False):  # areas are keys of caches
    """The middle of the table, what lies before a seat, or what only that seat sees."""

    zones: tuple[Zone, ...] = ()
    counters: tuple[Counter, ...] = ()
    status: str = ""  # a few words: "passed", "all in", "two sets"
    status_id: str = ""  # the same for programs, from the glossary: "all_in"
    facts: tuple[tuple[str, int], ...] = ()  # named numbers for programs, which aren't shown

    def zone(self, name: str) -> Zone | None:
        return next((zone for zone in self.zones if zone.name == name), None)

    def cards(self, name: str) -> Cards:
        zone = self.zone(name)
        return zone.cards if zone else ()

    def counter(self, name: str, default: int = 0) -> int:
        return next((each.value for each in self.counters if each.name == name), default)

    def fact(self, name: str, default: int = 0) -> int:
        return dict(self.facts).get(name, default)

    def zone_ids(self, owner: Seat | None) -> list[str]:
        """Zones with no number or target of their own are numbered in order, from the second."""
        ids: list[str] = []
        counts: dict[str, int] = {}
        for zone in self.zones:
            nth = counts[zone.name] = counts.get(zone.name, 0) + 1
            number = zone.number or zone.target or (nth if nth > 1 else 0)
            ids.append(zone_id(zone.name, owner=owner, number=number))
        return ids


class View(Struct, frozen=True):
    """The table as a spectator sees it."""

    deal: int  # counts from 1
    dealer: Seat
    phase: str
    middle: Area
    seats: tuple[Area, ...]


class HandOrder(Struct, frozen=True):
    """A way to sort a hand. A client leaves a gap between the groups."""

    name: str
    label: str
    groups: tuple[Cards, ...]


def by_suit(hand: Cards, suits: Iterable[Suit] = Suit) -> HandOrder:
    """A group for each suit, in which the cards keep the order that they have in `hand`."""
    groups = [tuple(card for card in hand if card.suit is suit) for suit in suits]
    return HandOrder("suit", texts.BY_SUIT, tuple(filter(None, groups)))


def zone_id(name: str, *, owner: Seat | None = None, number: int = 0) -> str:
    """Such as "stock", "2.hand" or "1.meld.2". Zones of the middle have no owner."""
    prefix = "" if owner is None else f"{owner}."
    return f"{prefix}{name}.{number}" if number else f"{prefix}{name}"
