"""One table at one engine: a cached copy of it, and the commits made through that copy.

The copy may be out of date. Redis decides every commit, and is read again before any refusal.
"""

import asyncio
from collections.abc import Callable

from cardhall_engine.reasons import Reason
from cardhall_engine.sessions.broadcaster import Broadcaster
from cardhall_engine.sessions.presence import Presence
from cardhall_engine.sessions.resynchroniser import Resynchroniser
from cardhall_engine.sessions.viewer import Viewer
from cardhall_engine.storage.tables import RequestKey, RequestResult, TableStore
from cardhall_engine.table.model import LogEntry, Table
from cardhall_engine.table.transaction import Change
from cardhall_games.errors import RulesError
from cardhall_runtime.errors import Refusal

Decide = Callable[[Table], Change | None]
OnCommit = Callable[[Table, Change], None]

_MOST_CONFLICTS = 20


class TableSession:
    def __init__(self, table_id: str, storage: TableStore, on_commit: OnCommit) -> None:
        self.id = table_id
        self._storage = storage
        self._on_commit = on_commit
        self._table: Table | None = None
        self._lock = asyncio.Lock()
        self.broadcaster = Broadcaster(storage)
        self.presence = Presence(table_id, storage, self.broadcaster)
        self.resynchroniser = Resynchroniser(table_id, self.broadcaster, self._lock, self._reload)

    @property
    def is_live(self) -> bool:
        return self._table is not None and not self._table.has_ended

    async def current(self) -> Table:
        async with self._lock:
            table, _ = await self._reload()
            return table

    async def cached(self) -> Table:
        return self._table or await self.current()

    async def change(self, decide: Decide, request: RequestKey | None = None) -> RequestResult:
        """Commit the change that `decide` makes to the table, at most once for each request.

        If the cached table gives no change, a refusal or a conflict, it is read and tried again.
        """
        async with self._lock:
            table, is_fresh = self._table, False
            for _ in range(_MOST_CONFLICTS):
                if table is None:
                    (table, earlier), is_fresh = await self._reload(request), True
                    if earlier and request:
                        return _result_of_retry(earlier, request)
                try:
                    change = decide(table)
                except (Refusal, RulesError):
                    if is_fresh:
                        raise
                    change = None
                if change and (result := await self._commit(table, change, request)):
                    return result
                if not change and is_fresh:
                    return RequestResult(b"")
                table = None
        raise Reason.TABLE_BUSY("the table is busy: try again")

    async def add_viewer(self, cursor: str, viewer_for: Callable[[Table], Viewer]) -> Viewer:
        """The viewer is first sent all that came after `cursor`."""
        async with self._lock:
            table = self._table
            # While there are viewers, other engines tell this one of each change.
            is_current = self.broadcaster.viewers and not self.resynchroniser.is_needed
            if not (table and is_current and cursor in ("", table.cursor)):
                table, _ = await self._reload(subscribe=True)
            viewer = viewer_for(table)
            await self.broadcaster.add(viewer, cursor, table)
            self.presence.refresh()
            return viewer

    def remove_viewer(self, viewer: Viewer) -> None:
        self.broadcaster.viewers.remove(viewer)
        viewer.close()
        self.presence.refresh()

    def apply_remote_change(self, before: str, table: Table, entry: LogEntry | None) -> None:
        """Take in a change that another engine made to version `before`."""
        known = self._table
        follows = known and known.version == before and known.take_backs == table.take_backs
        if known and follows and not self._lock.locked():
            self.broadcaster.send_change(known, table, entry)
            self._table = table
        else:
            self.resynchroniser.start()

    async def _commit(
        self, table: Table, change: Change, request: RequestKey | None
    ) -> RequestResult | None:
        move = change.moves[0].move if change.moves else ""
        result = RequestResult(request.content if request else b"", table.step, move)
        try:
            if not await self._storage.commit(table, change, request, result):
                return None
        except BaseException:
            self.resynchroniser.start()  # the script may have run, though no reply came
            raise
        self._on_commit(table, change)
        if change.cuts_log:
            self.resynchroniser.start()  # viewers need the deal again, which is read from the log
        else:
            self._table = change.table
            self.broadcaster.send_change(table, change.table, change.entry)
        return result

    async def _reload(
        self, request: RequestKey | None = None, *, subscribe: bool = False
    ) -> tuple[Table, RequestResult | None]:
        cached, subscribe = self._table, subscribe or bool(self.broadcaster.viewers)
        loaded = await self._storage.load(self.id, cached, request=request, subscribe=subscribe)
        self.presence.set_other_engines(loaded.other_engines)
        if cached and loaded.table is not cached and self.broadcaster.viewers:
            await self.broadcaster.catch_up(cached, loaded.table)
        self._table = loaded.table
        return loaded.table, loaded.result


def _result_of_retry(earlier: RequestResult, request: RequestKey) -> RequestResult:
    if earlier.content != request.content:
        raise Reason.REQUEST_ID_REUSED(
            "this request_id was used for another request: send a new one"
        )
    return earlier
