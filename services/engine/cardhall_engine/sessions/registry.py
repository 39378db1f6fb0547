"""Finds or makes the session for a table, and keeps the most recent idle ones of live tables."""

from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from cardhall_engine.sessions.session import OnCommit, TableSession
from cardhall_engine.storage.log_format import load_entry
from cardhall_engine.storage.tables import TableStore, not_found, read_table
from cardhall_engine.table.creation import TABLE_ID
from cardhall_engine.table.model import Table
from cardhall_runtime.errors import Refusal

_MOST_IDLE_SESSIONS = 1024


class SessionRegistry:
    def __init__(self, storage: TableStore, on_commit: OnCommit) -> None:
        self._storage = storage
        self._on_commit = on_commit
        self._sessions: dict[str, TableSession] = {}
        self._callers: Counter[str] = Counter()
        # An idle session's cached table saves a read when the next move comes without a stream.
        self._idle: OrderedDict[str, TableSession] = OrderedDict()

    @contextmanager
    def open(self, table_id: str) -> Iterator[TableSession]:
        if table_id not in self._sessions:
            if not TABLE_ID.fullmatch(table_id):
                raise not_found(table_id)
            kept = self._idle.pop(table_id, None)
            self._sessions[table_id] = kept or TableSession(
                table_id, self._storage, self._on_commit
            )
        self._callers[table_id] += 1
        try:
            yield self._sessions[table_id]
        finally:
            self._callers[table_id] -= 1
            if not self._callers[table_id]:
                del self._callers[table_id]
                session = self._sessions.pop(table_id)
                if session.is_live:
                    self._idle[table_id] = session
                if len(self._idle) > _MOST_IDLE_SESSIONS:
                    self._idle.popitem(last=False)

    @property
    def in_use(self) -> int:
        return len(self._sessions)

    def find(self, table_id: str) -> TableSession | None:
        """The table's session, if it is in use."""
        return self._sessions.get(table_id)

    async def current(self, table_id: str) -> Table:
        with self.open(table_id) as session:
            return await session.current()

    def apply_notice(self, table_id: str, before: str, table_size: str, body: bytes) -> None:
        """Take in a change that commit.lua published from another engine."""
        if not (session := self.find(table_id)):
            return
        stored, entry = body[: int(table_size)], body[int(table_size) :]
        try:
            table = read_table(stored)
            logged = load_entry(entry, table.setup.game) if entry else None
            session.apply_remote_change(before, table, logged)
        except Refusal:
            session.resynchroniser.start()

    def resynchronise_all(self) -> None:
        for session in self._sessions.values():
            session.resynchroniser.start()
