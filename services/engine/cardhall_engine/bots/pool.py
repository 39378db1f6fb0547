"""Turns a bot's turn into a task that holds only what its seat may know."""

import asyncio

from cardhall.v1.internal_pb2 import BotTask
from cardhall_engine.bots.broker import Broker
from cardhall_engine.bots.passes import Pass, Signer
from cardhall_engine.live.catch_up import this_deal
from cardhall_engine.metrics import BOT_TASKS
from cardhall_engine.picture import Lens, Picture
from cardhall_engine.storage import Storage
from cardhall_engine.table import events
from cardhall_engine.table.model import DEFAULT_BOT, Table
from cardhall_games.moves import Seat
from cardhall_runtime.leases import now_ms
from cardhall_runtime.logs import log
from cardhall_runtime.store import refusal_for
from cardhall_wire.views import event_to_wire

# The baselines never look back, and reading the log is the dearest part of a task.
_WITHOUT_HISTORY = ("random", "easy")
_HINT_LEVEL = "hard"


class BotPool:
    def __init__(self, broker: Broker, signer: Signer, storage: Storage) -> None:
        self._broker = broker
        self._signer = signer
        self._storage = storage
        self._pausing: set[asyncio.Task[None]] = set()

    def follow(self, before: Table, table: Table) -> None:
        """Send the turns that a commit made due. If we die first, a sweeper sends them."""
        already = before.bots_owing if before.step == table.step else []
        if seats := [seat for seat in table.bots_owing if seat not in already]:
            task = asyncio.create_task(self._send_when_due(table, seats))
            self._pausing.add(task)
            task.add_done_callback(self._pausing.discard)

    async def send_turns(self, table: Table, seats: list[Seat], *, resent: bool = False) -> None:
        for seat in seats:
            level = table.chairs[seat].bot_level or DEFAULT_BOT
            task = await self._task(table, Pass(table.setup.id, seat, table.prompt_id), level)
            task.resent = resent
            task.due_time.FromMilliseconds(table.bots_due_at)
            self._broker.send(task)
            BOT_TASKS.labels("resent" if resent else "turn").inc()

    async def send_hint(self, table: Table, seat: Seat, hint_for: str) -> None:
        granted = Pass(table.setup.id, seat, table.prompt_id, hint_for)
        task = await self._task(table, granted, _HINT_LEVEL)
        task.due_time.GetCurrentTime()
        self._broker.send(task)
        BOT_TASKS.labels("hint").inc()

    async def backlog(self) -> int | None:
        return await self._broker.backlog()

    async def _send_when_due(self, table: Table, seats: list[Seat]) -> None:
        if (pause_ms := table.bots_due_at - now_ms()) > 0:
            await asyncio.sleep(pause_ms / 1000)
        try:
            await self.send_turns(table, seats)
        except Exception as error:
            if not refusal_for(error):
                log.exception("could not send a bot's turn", table_id=table.setup.id)

    async def _task(self, table: Table, granted: Pass, level: str) -> BotTask:
        task = BotTask(level=level, token=self._signer.sign(granted), hint=bool(granted.hint_for))
        task.update.MergeFromString(Picture(table).serialised(Lens(granted.seat, legal_moves=True)))
        if level not in _WITHOUT_HISTORY:
            seen, names = (
                events.seen_by(granted.seat, await this_deal(table, self._storage)),
                table.names,
            )
            task.history.extend(
                event_to_wire(event, names) for event in seen if event.kind not in events.MEANINGS
            )
        return task
