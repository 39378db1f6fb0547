"""What each seat has seen of the present deal, serialised for bots' tasks."""

from collections import OrderedDict
from collections.abc import Iterable
from itertools import chain

from msgspec import Struct

from cardhall.v1.internal_pb2 import BotTask
from cardhall_engine.storage.tables import TableStore
from cardhall_engine.table import events
from cardhall_engine.table.model import Table
from cardhall_engine.table.transaction import Change
from cardhall_engine.updates.visibility import seen_by
from cardhall_games.events import DEAL_STARTED, Event
from cardhall_games.moves import Seat
from cardhall_wire.events import event_to_wire
from cardhall_wire.presentation import FOR_BOTS
from cardhall_wire.splicing import field

_MOST_TABLES = 2048


class _History(Struct):
    cursor: str  # where in the log it ends
    names: tuple[str, ...]
    fields: list[tuple[int, bytes]] = []  # each event, after a bit for each seat that saw it

    def extend(self, happened: Iterable[Event]) -> None:
        for event in happened:
            if event.kind == DEAL_STARTED:
                self.fields.clear()
            if event.kind not in events.MEANINGS:
                seats = sum(1 << seat for seat in range(len(self.names)) if seen_by(seat, [event]))
                message = event_to_wire(event, self.names, FOR_BOTS).SerializeToString()
                self.fields.append((seats, field(BotTask.HISTORY_FIELD_NUMBER, message)))


class DealHistories:
    """Follows this engine's commits, so that a deal's log is not read again for every turn."""

    def __init__(self, storage: TableStore) -> None:
        self._storage = storage
        self._histories: OrderedDict[str, _History] = OrderedDict()

    async def seen_by(self, table: Table, seat: Seat) -> bytes:
        """The `history` of a `BotTask`."""
        history = self._histories.get(table.setup.id)
        if not history or (history.cursor, history.names) != (table.cursor, table.names):
            history = _History(table.cursor, table.names)
            history.extend(chain.from_iterable((await self._storage.deal_so_far(table)).values()))
        self._histories[table.setup.id] = history
        self._histories.move_to_end(table.setup.id)
        if len(self._histories) > _MOST_TABLES:
            self._histories.popitem(last=False)
        return b"".join([event for seats, event in history.fields if seats >> seat & 1])

    def follow(self, before: Table, change: Change) -> None:
        table = change.table
        if not (history := self._histories.get(table.setup.id)):
            return
        if history.cursor != before.cursor or change.cuts_log or table.has_ended:
            del self._histories[table.setup.id]
        elif change.entry:
            history.cursor = table.cursor
            history.extend(change.entry.events)
