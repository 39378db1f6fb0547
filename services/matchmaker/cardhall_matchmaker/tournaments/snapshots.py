"""Reads each version of a tournament once at a replica, however many are watching it."""

import asyncio
import time
from collections import deque
from weakref import WeakValueDictionary

from sqlalchemy import select
from sqlalchemy.orm import Session

from cardhall_matchmaker.tournaments.messages import (
    Snapshot,
    TournamentRows,
    read_rows,
    snapshot_of,
)
from cardhall_matchmaker.tournaments.rows import Tournament
from cardhall_matchmaker.tournaments.store import TournamentStore, shared_task

_MOST_KEPT_UNWATCHED = 16
# A new version wakes every watcher, so a large tournament rests after each, to leave time for play.
_REST_SECONDS_PER_ENTRANT = 0.0005


class SnapshotReader:
    def __init__(self, store: TournamentStore, code: str) -> None:
        self._store = store
        self._code = code
        self._latest: Snapshot | None = None
        self._next_read: asyncio.Task[Snapshot | None] | None = None
        self._reading = asyncio.Lock()
        self._checked_at = self._rested_at = 0.0

    async def read(self, *, max_age: float = 0) -> Snapshot | None:
        """It has every change up to `max_age` seconds ago. None if there is no such tournament."""
        if self._latest and time.monotonic() - self._checked_at < max_age:
            return self._latest
        if not self._next_read:
            self._next_read = shared_task(self._read())
        return await asyncio.shield(self._next_read)

    async def _read(self) -> Snapshot | None:
        async with self._reading:
            await asyncio.sleep(max(self._rested_at - time.monotonic(), 0))
            self._next_read, started = None, time.monotonic()  # later callers need a later read
            if rows := await self._store.read(self._rows_if_changed):
                self._latest = await asyncio.to_thread(snapshot_of, rows)
                self._rested_at = time.monotonic() + _REST_SECONDS_PER_ENTRANT * len(rows.entrants)
            self._checked_at = started
            return self._latest

    def _rows_if_changed(self, session: Session) -> TournamentRows | None:
        known = self._latest.version if self._latest else None
        tournament = session.scalar(select(Tournament).filter_by(code=self._code))
        return (
            read_rows(session, tournament) if tournament and tournament.version != known else None
        )


class SnapshotReaders:
    def __init__(self, store: TournamentStore) -> None:
        self._store = store
        self._by_code = WeakValueDictionary[str, SnapshotReader]()
        self._recent = deque[SnapshotReader](maxlen=_MOST_KEPT_UNWATCHED)

    def of(self, code: str) -> SnapshotReader:
        if not (reader := self._by_code.get(code)):
            reader = self._by_code[code] = SnapshotReader(self._store, code)
            self._recent.append(reader)
        return reader
