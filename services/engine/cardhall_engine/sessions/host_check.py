"""Notices that a table's host has stayed disconnected."""

from cardhall_engine.sessions.session import TableSession
from cardhall_engine.table.hosts import replace_disconnected_host
from cardhall_engine.table.model import Table
from cardhall_engine.table.transaction import Change
from cardhall_games.moves import Seat
from cardhall_runtime.leases import now_ms


class HostCheck:
    def __init__(self, session: TableSession, absent_ms: int) -> None:
        self._session = session
        self._absent_ms = absent_ms
        self._missing: Seat | None = None
        self._missing_since = 0

    async def run(self) -> None:
        """Call it at each heartbeat."""
        table, presence = await self._session.cached(), self._session.presence
        if (host := table.host) is None or host in presence.seats:
            self._missing = None
            return
        if host != self._missing:
            self._missing, self._missing_since = host, now_ms()

        def decide(latest: Table) -> Change | None:
            return replace_disconnected_host(
                latest, host, now_ms(), connected=presence.seats, absent_ms=self._absent_ms
            )

        if now_ms() - self._missing_since >= self._absent_ms and decide(table):
            await self._session.change(decide)
