"""An update's events."""

from collections.abc import Sequence

from cardhall.v1.table_pb2 import Update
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

    def as_update(self, sequence: int, tag: str, options: ViewOptions) -> bytes:
        """An update that holds nothing else."""
        head = Update(sequence=sequence, cursor=f"{sequence}-{tag}").SerializeToString()
        return head + self.for_viewer(options)

    def _serialise(self, events: Sequence[Event], how: Presentation, seat: Seat | None) -> bytes:
        return b"".join([event_field(each, self._names, how, seat, self._game) for each in events])
