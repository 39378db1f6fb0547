"""Keeps tables moving. Every engine sweeps every shard, and leases keep them from clashing."""

from cardhall_engine.bots.pool import BotPool
from cardhall_engine.gateway import GatewayCheck
from cardhall_engine.live.room import Room
from cardhall_engine.live.rooms import Rooms
from cardhall_engine.metrics import OLDEST_BOT_TURN, TABLES
from cardhall_engine.reasons import Reason
from cardhall_engine.storage import Storage, Sweep
from cardhall_engine.table.clock import LEASE_MS, give_up_on_bots, pass_time
from cardhall_engine.table.model import Table
from cardhall_runtime.background import repeat, spawn
from cardhall_runtime.errors import AnyCall, Refusal
from cardhall_runtime.leases import now_ms
from cardhall_runtime.logs import log
from cardhall_runtime.store import refusal_for

_EVERY_SECONDS = 0.4
_BROKEN_TABLE_PAUSE_MS = 60_000
_DESERTED_TABLE_PAUSE_MS = 10_000
# Workers that take a turn's tasks for this long and never answer must be dying of it.
_BOT_PATIENCE_MS = 30_000


class Sweeper:
    def __init__(
        self, storage: Storage, rooms: Rooms, pool: BotPool, gateway: GatewayCheck | None = None
    ) -> None:
        self._storage = storage
        self._rooms = rooms
        self._pool = pool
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
                spawn(self._tend(table_id, now, sweep.outage_ended), table_id=table_id)
        for answer in answers:
            if isinstance(answer, BaseException):
                raise answer
        TABLES.set(sum(sweep.tables for sweep in sweeps))
        oldest = min(sweep.oldest_bot_turn or now for sweep in sweeps)
        OLDEST_BOT_TURN.set(max(0, now - oldest) / 1000)

    async def _tend(self, table_id: str, swept_at: int, outage_ended: int) -> None:
        try:
            with self._rooms.enter(table_id) as room:
                await room.change(lambda table: pass_time(table, swept_at, outage_ended))
                await self._chase_bots(room, await room.as_last_seen(), outage_ended)
        except Exception as error:
            if not refusal_for(error):  # else Redis is away, and the lease will run out
                await self._set_aside(table_id, error)

    async def _set_aside(self, table_id: str, error: Exception) -> None:
        reason = error.reason if isinstance(error, Refusal) else ""
        if reason == Reason.TABLE_NOT_FOUND.name:
            await self._storage.forget(table_id)
        elif reason in (AnyCall.NEWER_DATA.name, Reason.TABLE_BUSY.name):
            # When the lease runs out another engine may do better, as in a rolling upgrade.
            log.debug("a table is left to another sweep", table_id=table_id, reason=reason)
        else:
            log.error("a table can't be swept", table_id=table_id, exc_info=error)
            await self._storage.postpone(table_id, now_ms() + _BROKEN_TABLE_PAUSE_MS)

    async def _chase_bots(self, room: Room, table: Table, outage_ended: int) -> None:
        if not table.bots_due_at or now_ms() - table.bots_due_at < LEASE_MS:
            return
        if not (seats := await self._pool.missing_turns(table)):
            return
        unanswered_since = max(table.bots_due_at, outage_ended, self._pool.last_behind)
        if now_ms() - unanswered_since > _BOT_PATIENCE_MS and not table.is_deserted:
            log.error("a bot never answered", table_id=room.id, seats=table.bots_owing)
            await room.change(lambda now: give_up_on_bots(now, table.prompt_id, now_ms()))
        elif not await self._pool.send_turns(table, seats, resent=True):
            await self._storage.postpone(room.id, now_ms() + _DESERTED_TABLE_PAUSE_MS)
