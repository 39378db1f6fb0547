"""Turns a bot's turn into a task that holds only what its seat may know."""

import asyncio
from itertools import chain

from cardhall.v1.internal_pb2 import BotTask
from cardhall_engine.bots.broker import Broker, Priority, cost_of
from cardhall_engine.bots.installed import InstalledBots
from cardhall_engine.bots.tokens import BotToken, BotTokenSigner
from cardhall_engine.metrics import BOT_QUEUE_DEPTH, bot_tasks_counter
from cardhall_engine.storage.tables import TableStore
from cardhall_engine.table import events
from cardhall_engine.table.model import DEFAULT_BOT, Table
from cardhall_engine.updates.builder import UpdateBuilder
from cardhall_engine.updates.visibility import ViewOptions, seen_by
from cardhall_games.moves import Seat
from cardhall_runtime.background import spawn
from cardhall_runtime.leases import now_ms
from cardhall_wire.events import event_to_wire
from cardhall_wire.presentation import FOR_BOTS

_HINT_LEVEL = "hard"
# All deserted tables share this much of the workers' time, in the units of `cost_of`.
_DESERTED_COST_PER_SECOND = 20
_DESERTED_BURST_MS = 10_000


class BotDispatcher:
    def __init__(
        self, broker: Broker, signer: BotTokenSigner, storage: TableStore, installed: InstalledBots
    ) -> None:
        self._installed = installed
        self._broker = broker
        self._signer = signer
        self._storage = storage
        self._deserted_paid_until = 0
        self.last_behind = now_ms()  # when tasks last waited for a worker, or the broker was away

    def send_new_turns(self, before: Table, table: Table) -> None:
        """Send the turns that a commit made due. If this engine dies first, a sweeper will."""
        is_same_turn = before.step_tag == table.step_tag and before.bots_due_at == table.bots_due_at
        already = before.bots_awaited if is_same_turn else []
        if seats := [seat for seat in table.bots_awaited if seat not in already]:
            spawn(self._send_when_due(table, seats), table_id=table.setup.id)

    async def send_turns(self, table: Table, seats: list[Seat], *, resent: bool = False) -> bool:
        """False if the table is deserted, and such tables have had their share for now."""
        levels = [table.seats[seat].bot_level or DEFAULT_BOT for seat in seats]
        if table.is_deserted and not self._spend_on_deserted(sum(map(cost_of, levels))):
            return False
        players = table.players_present or table.player_ids
        for seat, level in zip(seats, levels, strict=True):
            task = await self._task(table, BotToken(table.setup.id, seat, table.prompt_id), level)
            task.resent = resent
            task.due_time.FromMilliseconds(table.bots_due_at)
            await self._broker.send(task, _name_of_turn(table, seat), players, _priority(table))
            bot_tasks_counter("resent" if resent else "turn").inc()
        return True

    async def send_hint(self, table: Table, seat: Seat, hint_for: str, language: str) -> None:
        token = BotToken(table.setup.id, seat, table.prompt_id, hint_for)
        task = await self._task(table, token, _HINT_LEVEL)
        task.language = language
        task.due_time.GetCurrentTime()
        await self._broker.send(task, hint_for, [table.seats[seat].player_id], Priority.WAITING)
        bot_tasks_counter("hint").inc()

    async def missing_turns(self, table: Table) -> list[Seat]:
        """The bots' seats whose tasks are neither queued nor known to be at a worker."""
        return [
            seat
            for seat in table.bots_awaited
            if await self._broker.is_missing(_name_of_turn(table, seat), _priority(table))
        ]

    async def measure_queues(self) -> None:
        depths = await self._broker.depths()
        if not depths or depths[Priority.WAITING]:
            self.last_behind = now_ms()
        for priority, depth in depths.items():
            BOT_QUEUE_DEPTH.labels(priority.name.lower()).set(depth)

    def _spend_on_deserted(self, cost: int) -> bool:
        now = now_ms()
        paid_until = max(self._deserted_paid_until, now - _DESERTED_BURST_MS)
        if paid_until > now:
            return False
        self._deserted_paid_until = paid_until + 1000 * cost // _DESERTED_COST_PER_SECOND
        return True

    async def _send_when_due(self, table: Table, seats: list[Seat]) -> None:
        if (pause_ms := table.bots_due_at - now_ms()) > 0:
            await asyncio.sleep(pause_ms / 1000)
        await self.send_turns(table, seats)

    async def _task(self, table: Table, token: BotToken, level: str) -> BotTask:
        task = BotTask(level=level, token=self._signer.sign(token), hint=bool(token.hint_for))
        options = ViewOptions(token.seat, legal_moves=True, presentation=FOR_BOTS)
        task.update.MergeFromString(UpdateBuilder(table).serialised(options))
        task.without_history = not (
            task.hint or self._installed.needs_history(table.setup.game, level)
        )
        if not task.without_history:
            deal = await self._storage.deal_so_far(table)
            seen = seen_by(token.seat, chain.from_iterable(deal.values()))
            names = table.names
            task.history.extend(
                event_to_wire(event, names, FOR_BOTS)
                for event in seen
                if event.kind not in events.MEANINGS
            )
        return task


def _name_of_turn(table: Table, seat: Seat) -> str:
    return f"{table.setup.id}.{seat}.{table.prompt_id}"


def _priority(table: Table) -> Priority:
    return Priority.DESERTED if table.is_deserted else Priority.WAITING
