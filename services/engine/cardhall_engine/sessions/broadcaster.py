"""Sends a table's updates to its viewers at this engine, with any that they missed."""

import re
from collections.abc import Sequence

from cardhall.v1.table_pb2 import Update
from cardhall_engine.sessions.viewer import Viewer
from cardhall_engine.storage.tables import TableStore
from cardhall_engine.table.model import LogEntry, Table
from cardhall_engine.updates.builder import UpdateBuilder
from cardhall_engine.updates.events import PastEvents

_CURSOR = re.compile(r"([1-9][0-9]{0,8})-([0-9a-f]+)")
_MOST_ENTRIES_TO_CATCH_UP = 1000


class Broadcaster:
    def __init__(self, storage: TableStore) -> None:
        self.viewers: list[Viewer] = []
        self._storage = storage

    async def add(self, viewer: Viewer, cursor: str, table: Table) -> None:
        await self._send_since([viewer], cursor, table)
        self.viewers.append(viewer)

    def send_change(self, before: Table, table: Table, entry: LogEntry | None) -> None:
        # Whoever has just moved is waiting to see it, and so is written to first.
        viewers = sorted(self.viewers, key=lambda viewer: viewer.options.seat not in before.asked)
        if not entry and table.deadline == before.deadline:
            # Only the seat that gave a sealed answer may learn of it.
            answered = set(before.awaited) ^ set(table.awaited)
            viewers = [viewer for viewer in viewers if viewer.options.seat in answered]
        if viewers:
            _send(viewers, table, UpdateBuilder(table, entry.events if entry else ()))

    async def catch_up(self, before: Table, table: Table) -> None:
        """Like `send_change`, where any number of changes may lie between the two."""
        if before.take_backs != table.take_backs:
            await self._send_reset(self.viewers, table)
        elif before.cursor == table.cursor:
            self.send_change(before, table, None)
        else:
            await self._send_since(self.viewers, before.cursor, table)

    async def _send_since(self, viewers: Sequence[Viewer], cursor: str, table: Table) -> None:
        missed = await self._entries_after(cursor, table)
        if missed is None:
            await self._send_reset(viewers, table)
            return
        # The log keeps no views, so every update but the last holds only events.
        for sequence, entry in enumerate(missed[:-1], table.sequence - len(missed) + 1):
            head = Update(sequence=sequence, cursor=f"{sequence}-{entry.tag}").SerializeToString()
            past = PastEvents(entry.events, table, sequence)
            for viewer in viewers:
                viewer.send(head + past.for_viewer(viewer.options))
        _send(viewers, table, UpdateBuilder(table, missed[-1].events if missed else ()))

    async def _send_reset(self, viewers: Sequence[Viewer], table: Table) -> None:
        deal = await self._storage.deal_so_far(table)
        past = [PastEvents(events, table, sequence) for sequence, events in deal.items()]
        _send(viewers, table, UpdateBuilder(table, reset=True), past)

    async def _entries_after(self, cursor: str, table: Table) -> list[LogEntry] | None:
        """None if the cursor isn't in this table's log, or is too far back."""
        if cursor == table.cursor:
            return []
        match = _CURSOR.fullmatch(cursor)
        if not match or not 0 < table.sequence - int(match[1]) <= _MOST_ENTRIES_TO_CATCH_UP:
            return None
        entries = await self._storage.entries(table, int(match[1]), table.sequence)
        if entries and (entries[0].tag, entries[-1].tag) == (match[2], table.entry_tag):
            return entries[1:]
        return None


def _send(
    viewers: Sequence[Viewer], table: Table, builder: UpdateBuilder, past: Sequence[PastEvents] = ()
) -> None:
    for viewer in viewers:
        update = builder.serialised(viewer.options)
        for events in past:
            update += events.for_viewer(viewer.options)
        viewer.send(update)
    if table.has_ended:
        for viewer in viewers:
            viewer.finish()
