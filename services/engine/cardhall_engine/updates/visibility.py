"""Who may see what. A game's views decide the cards; this decides the rest."""

from collections.abc import Iterable

from msgspec import Struct

from cardhall_engine.table.events import CHAT
from cardhall_games.events import Event
from cardhall_games.moves import Seat
from cardhall_wire.presentation import PLAIN, Presentation


class ViewOptions(Struct, frozen=True):
    """Who is looking, and what they asked to be sent."""

    seat: Seat | None  # None for a spectator
    legal_moves: bool = False
    suggestion: bool = False
    presentation: Presentation = PLAIN


def seen_by(viewer: Seat | None, events: Iterable[Event]) -> list[Event]:
    """Every event that leaves the engine passes through here."""
    if viewer is None:
        return [event for event in events if not event.private and event.kind != CHAT]
    return [event for event in events if event.is_seen_by(viewer)]
