"""The rooms that this engine has callers in, or lately had."""

from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cardhall_engine.live.room import Room
from cardhall_engine.log_format import load_entry
from cardhall_engine.storage import Storage, not_found, read_table
from cardhall_engine.table.draft import Change
from cardhall_engine.table.model import Table
from cardhall_engine.table.opening import TABLE_ID
from cardhall_runtime.errors import Refusal

_MOST_EMPTY_ROOMS = 1024


class Rooms:
    def __init__(self, storage: Storage, on_commit: Callable[[Table, Change], None]) -> None:
        self._storage = storage
        self._on_commit = on_commit
        self._rooms: dict[str, Room] = {}
        self._callers: Counter[str] = Counter()
        # Kept for their copies of the tables, which save a read when the next move comes in a call.
        self._empty: OrderedDict[str, Room] = OrderedDict()

    @contextmanager
    def enter(self, table_id: str) -> Iterator[Room]:
        if table_id not in self._rooms:
            if not TABLE_ID.fullmatch(table_id):
                raise not_found(table_id)
            kept = self._empty.pop(table_id, None)
            self._rooms[table_id] = kept or Room(table_id, self._storage, self._on_commit)
        self._callers[table_id] += 1
        try:
            yield self._rooms[table_id]
        finally:
            self._callers[table_id] -= 1
            if not self._callers[table_id]:
                del self._callers[table_id]
                self._empty[table_id] = self._rooms.pop(table_id)
                if len(self._empty) > _MOST_EMPTY_ROOMS:
                    self._empty.popitem(last=False)

    async def current(self, table_id: str) -> Table:
        with self.enter(table_id) as room:
            return await room.current()

    def hear_change(self, table_id: str, before: str, table_size: str, body: bytes) -> None:
        """Take in what commit.lua published."""
        if not (room := self._rooms.get(table_id)):
            return
        stored, entry = body[: int(table_size)], body[int(table_size) :]
        try:
            room.hear(before, read_table(stored), load_entry(entry) if entry else None)
        except Refusal:
            room.resync()

    def resync_all(self) -> None:
        for room in self._rooms.values():
            room.resync()
