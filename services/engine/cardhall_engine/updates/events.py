"""An update's events."""

from collections.abc import Sequence

from msgspec.structs import replace

from cardhall_engine.table.events import CHAT
from cardhall_engine.table.model import Table
from cardhall_engine.updates.fields import event_field
from cardhall_engine.updates.visibility import ViewOptions, seen_by
from cardhall_games.events import Event
from cardhall_games.moves import Seat
from cardhall_wire.presentation import PLAIN, Presentation


class EncodedEvents:
    """Serialises some events for each viewer. Where all get the same bytes, it does so once."""

    def __init__(self, events: Sequence[Event], table: Table) -> None:
        self._events, self._game, self._names = events, table.game, table.names
        self._are_public = len(seen_by(None, events)) == len(events)
        self._for_all: bytes | None = None

    def for_viewer(self, options: ViewOptions) -> bytes:
        seat, how = options.seat, options.presentation
        if not (self._are_public and how is PLAIN):
            return self._serialise(seen_by(seat, self._events), how, seat)
        if self._for_all is None:
            self._for_all = self._serialise(self._events, PLAIN, None)
        return self._for_all

    def _serialise(self, events: Sequence[Event], how: Presentation, seat: Seat | None) -> bytes:
        return b"".join([event_field(each, self._names, how, seat, self._game) for each in events])


class PastEvents(EncodedEvents):
    """The events of an earlier entry of the log, when a late-comer's seat may have been a bot's."""

    def __init__(self, events: Sequence[Event], table: Table, sequence: int) -> None:
        super().__init__(events, table)
        self._names = table.names_at(sequence)
        self._yet_to_come = [
            seat for seat, each in enumerate(table.seats) if each.joined_at > sequence
        ]

    def for_viewer(self, options: ViewOptions) -> bytes:
        if (seat := options.seat) not in self._yet_to_come:
            return super().for_viewer(options)
        seen = [event for event in seen_by(seat, self._events) if event.kind != CHAT]
        return self._serialise(seen, replace(options.presentation, you=False), seat)
