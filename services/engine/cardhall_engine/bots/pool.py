"""Turns a bot's turn into a task that holds only what its seat may know."""

import asyncio

from cardhall.v1.internal_pb2 import BotTask
from cardhall_engine.bots.broker import Backlog, Broker
from cardhall_engine.bots.passes import Pass, Signer
from cardhall_engine.live.catch_up import this_deal
from cardhall_engine.metrics import bot_tasks_counter
from cardhall_engine.picture import Lens, Picture
from cardhall_engine.storage import Storage
from cardhall_engine.table import events
from cardhall_engine.table.model import DEFAULT_BOT, Table
from cardhall_games.moves import Seat
from cardhall_runtime.background import spawn
from cardhall_runtime.bot_tasks import needs_history
from cardhall_runtime.leases import now_ms
from cardhall_wire.views import event_to_wire

_HINT_LEVEL = "hard"


class BotPool:
    def __init__(self, broker: Broker, signer: Signer, storage: Storage) -> None:
        self._broker = broker
        self._signer = signer
        self._storage = storage

    def follow(self, before: Table, table: Table) -> None:
        """Send the turns that a commit made due. If we die first, a sweeper sends them."""
        already = before.bots_owing if before.step == table.step else []
        if seats := [seat for seat in table.bots_owing if seat not in already]:
            spawn(self._send_when_due(table, seats), table_id=table.setup.id)

    async def send_turns(self, table: Table, seats: list[Seat], *, resent: bool = False) -> None:
        for seat in seats:
            level = table.chairs[seat].bot_level or DEFAULT_BOT
            task = await self._task(table, Pass(table.setup.id, seat, table.prompt_id), level)
            task.resent = resent
            task.due_time.FromMilliseconds(table.bots_due_at)
            await self._broker.send(task)
            bot_tasks_counter("resent" if resent else "turn").inc()

    async def send_hint(self, table: Table, seat: Seat, hint_for: str) -> None:
        granted = Pass(table.setup.id, seat, table.prompt_id, hint_for)
        task = await self._task(table, granted, _HINT_LEVEL)
        task.due_time.GetCurrentTime()
        await self._broker.send(task)
        bot_tasks_counter("hint").inc()

    async def backlog(self) -> Backlog | None:
        return await self._broker.backlog()

    async def _send_when_due(self, table: Table, seats: list[Seat]) -> None:
        if (pause_ms := table.bots_due_at - now_ms()) > 0:
            await asyncio.sleep(pause_ms / 1000)
        await self.send_turns(table, seats)

    async def _task(self, table: Table, granted: Pass, level: str) -> BotTask:
        task = BotTask(level=level, token=self._signer.sign(granted), hint=bool(granted.hint_for))
        task.update.MergeFromString(Picture(table).serialised(Lens(granted.seat, legal_moves=True)))
        if needs_history(level):
            seen, names = (
                events.seen_by(granted.seat, await this_deal(table, self._storage)),
                table.names,
            )
            task.history.extend(
                event_to_wire(event, names) for event in seen if event.kind not in events.MEANINGS
            )
        return task
