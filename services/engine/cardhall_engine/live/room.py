"""One table at one engine: a cached copy of it, and the streams that follow it.

The copy is a hint. Redis decides every commit, and is read again before anything is refused.
"""

import asyncio
from collections.abc import Callable

from cardhall_engine.live.catch_up import entries_after, show_entries, show_picture, this_deal
from cardhall_engine.live.viewer import Viewer
from cardhall_engine.picture import Picture
from cardhall_engine.reasons import Reason
from cardhall_engine.storage import Outcome, Request, Storage
from cardhall_engine.table.draft import Change
from cardhall_engine.table.model import Entry, Table
from cardhall_games.errors import RulesError
from cardhall_runtime.errors import Refusal
from cardhall_runtime.logs import log
from cardhall_runtime.store import refusal_for

Decide = Callable[[Table], Change | None]

_MOST_CONFLICTS = 20
_RESYNC_PAUSE = 0.25


class Room:
    def __init__(
        self, table_id: str, storage: Storage, on_commit: Callable[[Table, Change], None]
    ) -> None:
        self.id = table_id
        self.viewers: list[Viewer] = []
        self._storage = storage
        self._on_commit = on_commit
        self._table: Table | None = None
        self._lock = asyncio.Lock()
        self._is_behind = False
        self._resync: asyncio.Task[None] | None = None

    async def current(self) -> Table:
        async with self._lock:
            table, _ = await self._reload()
            return table

    async def as_last_seen(self) -> Table:
        return self._table or await self.current()

    async def change(self, decide: Decide, request: Request | None = None) -> Outcome:
        """Commit what `decide` makes of the table, at most once for a request."""
        async with self._lock:
            table, is_fresh = self._table, False
            for _ in range(_MOST_CONFLICTS):
                if table is None:
                    (table, earlier), is_fresh = await self._reload(request), True
                    if earlier and request:
                        return _repeated(earlier, request)
                try:
                    change = decide(table)
                except (Refusal, RulesError):
                    if is_fresh:
                        raise
                    change = None
                if change and (outcome := await self._commit(table, change, request)):
                    return outcome
                if not change and is_fresh:
                    return Outcome(b"")
                table = None
        raise Reason.TABLE_BUSY("the table is busy: try again")

    async def admit(self, cursor: str, viewer_for: Callable[[Table], Viewer]) -> Viewer:
        """Add a viewer, and show it all that came after `cursor`."""
        async with self._lock:
            table = self._table
            # With viewers here already, news of the table is coming in.
            if not (
                table and self.viewers and not self._is_behind and cursor in ("", table.cursor)
            ):
                table, _ = await self._reload(watch=True)
            viewer = viewer_for(table)
            await self._bring_up([viewer], cursor, table)
            self.viewers.append(viewer)
            return viewer

    def hear(self, before: str, table: Table, entry: Entry | None) -> None:
        """Take in a change that another engine made to version `before`."""
        if self._table and self._table.version == before and not self._lock.locked():
            self._advance(self._table, table, [entry] if entry else [])
        else:
            self.resync()

    def resync(self) -> None:
        """Catch up from Redis, in the background and until it works."""
        self._is_behind = True
        if not self._resync:
            self._resync = asyncio.create_task(self._resync_while_behind())

    async def _commit(
        self, table: Table, change: Change, request: Request | None
    ) -> Outcome | None:
        move = change.moves[0].move if change.moves else ""
        outcome = Outcome(request.content if request else b"", table.step, move)
        try:
            if not await self._storage.commit(table, change, request, outcome):
                return None
        except BaseException:
            self.resync()  # the script may have run, though we were cut off or cancelled
            raise
        self._on_commit(table, change)
        self._advance(table, change.table, [change.entry] if change.entry else [])
        return outcome

    async def _reload(
        self, request: Request | None = None, *, watch: bool = False
    ) -> tuple[Table, Outcome | None]:
        known = self._table
        table, outcome = await self._storage.load(
            self.id, known, request=request, watch=watch or bool(self.viewers)
        )
        if known and table is not known and self.viewers:
            if known.cursor == table.cursor:
                self._advance(known, table, [])
            else:
                await self._bring_up(self.viewers, known.cursor, table)
        self._table = table
        return table, outcome

    async def _bring_up(self, viewers: list[Viewer], cursor: str, table: Table) -> None:
        missed = await entries_after(cursor, table, self._storage)
        if missed is None:
            events = await this_deal(table, self._storage)
            show_picture(viewers, table, Picture(table, events, reset=True))
        else:
            show_entries(viewers, table, missed)

    def _advance(self, before: Table, table: Table, entries: list[Entry]) -> None:
        self._table = table
        # Whoever has just moved is waiting to see it, and so is written to first.
        viewers = sorted(self.viewers, key=lambda viewer: viewer.lens.seat not in before.asked)
        if not entries and table.deadline == before.deadline:
            # A sealed answer is news only to the seat that gave it.
            answered = set(before.owing) ^ set(table.owing)
            viewers = [viewer for viewer in viewers if viewer.lens.seat in answered]
        if viewers:
            show_entries(viewers, table, entries)

    async def _resync_while_behind(self) -> None:
        try:
            while self._is_behind:
                async with self._lock:
                    if not self.viewers:
                        return
                    self._is_behind = False
                    if await self._try_reload():
                        continue
                    self._is_behind = True
                await asyncio.sleep(_RESYNC_PAUSE)
        finally:
            self._resync = None

    async def _try_reload(self) -> bool:
        try:
            await self._reload()
        except Refusal as refusal:
            for viewer in self.viewers:
                viewer.stream.cut_off(refusal)
        except Exception as error:
            if not refusal_for(error):
                log.exception("could not catch up", table_id=self.id)
            return False
        return True


def _repeated(earlier: Outcome, request: Request) -> Outcome:
    if earlier.content != request.content:
        raise Reason.REQUEST_ID_REUSED(
            "this request_id was used for another request: send a new one"
        )
    return earlier
