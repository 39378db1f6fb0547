"""Which of a table's seats have a stream open, at any engine.

Nothing is stored. Engines that have viewers for the same table tell each other their own seats, at
each change and each heartbeat. A gateway sends a table's players to one engine, so this is rare.
"""

import time
from collections.abc import Iterable

from cardhall_engine.sessions.broadcaster import Broadcaster
from cardhall_engine.storage.tables import TableStore
from cardhall_games.moves import Seat
from cardhall_runtime.background import spawn


class Presence:
    def __init__(self, table_id: str, storage: TableStore, broadcaster: Broadcaster) -> None:
        self._table_id = table_id
        self._storage = storage
        self._broadcaster = broadcaster
        self._other_engines: set[str] = set()  # by their channels
        self._reports: dict[str, tuple[frozenset[Seat], float]] = {}  # seats, and when they came

    @property
    def seats(self) -> set[Seat]:
        return self._seats_here().union(*(seats for seats, _ in self._reports.values()))

    def set_other_engines(self, channels: Iterable[str]) -> None:
        self._other_engines = set(channels)

    def refresh(self) -> None:
        """Call it when a viewer comes or goes."""
        for engine in self._other_engines | self._reports.keys():
            self._report_to(engine)
        self._tell_viewers()
        if not self._broadcaster.viewers:
            self._reports.clear()  # no more will come, so these would go out of date

    def expire_reports(self, older_than_seconds: float) -> None:
        """An engine that was killed can't say that its players have gone."""
        oldest = time.monotonic() - older_than_seconds
        self._reports = {key: each for key, each in self._reports.items() if each[1] > oldest}
        self.refresh()

    def take_report(self, engine: str, seats: frozenset[Seat], *, wants_ours: bool) -> None:
        if not self._broadcaster.viewers:
            return
        self._reports[engine] = (seats, time.monotonic())
        if wants_ours:
            self._report_to(engine)
        self._tell_viewers()

    def _seats_here(self) -> set[Seat]:
        viewers = self._broadcaster.viewers
        return {viewer.options.seat for viewer in viewers if viewer.options.seat is not None}

    def _report_to(self, engine: str) -> None:
        wants_theirs = bool(self._broadcaster.viewers) and engine not in self._reports
        report = self._storage.report_presence(
            engine, self._table_id, self._seats_here(), wants_theirs=wants_theirs
        )
        spawn(report, table_id=self._table_id)

    def _tell_viewers(self) -> None:
        if asking := [viewer for viewer in self._broadcaster.viewers if viewer.wants_presence]:
            seats = self.seats
            for viewer in asking:
                viewer.send_presence(seats)
