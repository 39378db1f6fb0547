"""Acts on tables whose time has come: it runs out clocks, and sends lost bot turns again.

Every engine sweeps every shard. A short lease on each table keeps two from doing the same work.
"""

from cardhall_engine.bots.dispatcher import BotDispatcher
from cardhall_engine.gateway import GatewayCheck
from cardhall_engine.metrics import OLDEST_BOT_TURN, TABLES
from cardhall_engine.reasons import Reason
from cardhall_engine.sessions.registry import SessionRegistry
from cardhall_engine.sessions.session import TableSession
from cardhall_engine.storage.tables import Sweep, TableStore
from cardhall_engine.table.clock import LEASE_MS, enforce_deadlines, give_up_on_bots
from cardhall_engine.table.model import Status, Table
from cardhall_runtime.background import repeat, spawn
from cardhall_runtime.directing import directed_since
from cardhall_runtime.errors import AnyCall, Refusal
from cardhall_runtime.leases import now_ms
from cardhall_runtime.logs import log
from cardhall_runtime.store import Store, refusal_for

_EVERY_SECONDS = 0.4
_BROKEN_TABLE_PAUSE_MS = 60_000
_DESERTED_TABLE_PAUSE_MS = 10_000
# A turn that workers keep taking for this long, with no answer, must be crashing them.
_BOT_TIMEOUT_MS = 30_000


class Sweeper:
    def __init__(
        self,
        store: Store,
        storage: TableStore,
        sessions: SessionRegistry,
        bots: BotDispatcher,
        gateway: GatewayCheck | None = None,
    ) -> None:
        self._store = store
        self._storage = storage
        self._sessions = sessions
        self._bots = bots
        self._gateway = gateway

    async def run(self) -> None:
        await repeat(self._sweep, every=_EVERY_SECONDS)

    async def _sweep(self) -> None:
        if self._gateway and not await self._gateway.is_up():
            return  # the gap between sweeps will count as an outage
        now = now_ms()
        answers = await self._storage.sweep(now)
        sweeps = [answer for answer in answers if isinstance(answer, Sweep)]
        for sweep in sweeps:
            for table_id in sweep.table_ids:
                # Not awaited: a slow table must not look like an outage.
                spawn(self._handle(table_id, now, sweep.outage_ended), table_id=table_id)
        for answer in answers:
            if isinstance(answer, BaseException):
                raise answer
        TABLES.set(sum(sweep.tables for sweep in sweeps))
        oldest = min(sweep.oldest_bot_turn or now for sweep in sweeps)
        OLDEST_BOT_TURN.set(max(0, now - oldest) / 1000)

    async def _handle(self, table_id: str, swept_at: int, outage_ended: int) -> None:
        try:
            with self._sessions.open(table_id) as session:
                outage_ended = max(outage_ended, await self._announced_at(await session.cached()))
                await session.change(lambda table: enforce_deadlines(table, swept_at, outage_ended))
                await self._resend_bot_turns(session, await session.cached(), outage_ended)
        except Exception as error:
            if not refusal_for(error):  # if Redis is down, a later sweep will try again
                await self._handle_failure(table_id, error)

    async def _announced_at(self, table: Table) -> int:
        """A tournament's table waits for players who can't have heard of it."""
        code = table.setup.tournament_code
        is_waiting = table.status is Status.WAITING and now_ms() < table.abandon_at
        return await directed_since(self._store, code) if code and is_waiting else 0

    async def _handle_failure(self, table_id: str, error: Exception) -> None:
        reason = error.reason if isinstance(error, Refusal) else ""
        if reason == Reason.TABLE_NOT_FOUND.name:
            await self._storage.forget(table_id)
        elif reason in (
            AnyCall.NEWER_DATA.name,
            AnyCall.DATABASE_AWAY.name,
            Reason.TABLE_BUSY.name,
        ):
            # When the lease runs out another engine may do better, as in a rolling upgrade.
            log.debug("a table is left to another sweep", table_id=table_id, reason=reason)
        else:
            log.error("a table can't be swept", table_id=table_id, exc_info=error)
            await self._storage.postpone(table_id, now_ms() + _BROKEN_TABLE_PAUSE_MS)

    async def _resend_bot_turns(
        self, session: TableSession, table: Table, outage_ended: int
    ) -> None:
        if not table.bots_due_at or now_ms() - table.bots_due_at < LEASE_MS:
            return
        if not (seats := await self._bots.missing_turns(table)):
            return
        unanswered_since = max(table.bots_due_at, outage_ended, self._bots.last_behind)
        if now_ms() - unanswered_since > _BOT_TIMEOUT_MS and not table.is_deserted:
            log.error("a bot never answered", table_id=session.id, seats=table.bots_awaited)
            await session.change(lambda latest: give_up_on_bots(latest, table.prompt_id, now_ms()))
        elif not await self._bots.resend_turns(table, seats):
            await self._storage.postpone(session.id, now_ms() + _DESERTED_TABLE_PAUSE_MS)
