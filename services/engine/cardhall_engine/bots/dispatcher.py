"""Turns a bot's turn into a task that holds only what its seat may know."""

from cardhall.v1.internal_pb2 import BotTask
from cardhall_engine.bots.broker import Broker, Priority, cost_of
from cardhall_engine.bots.history import DealHistories
from cardhall_engine.bots.installed import InstalledBots
from cardhall_engine.bots.tokens import BotToken, BotTokenSigner
from cardhall_engine.metrics import BOT_QUEUE_DEPTH, bot_tasks_counter
from cardhall_engine.storage.tables import TableStore
from cardhall_engine.table.model import DEFAULT_BOT, Table
from cardhall_engine.updates.builder import UpdateBuilder
from cardhall_engine.updates.visibility import ViewOptions
from cardhall_games.moves import Seat
from cardhall_runtime.leases import now_ms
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
        self.histories = DealHistories(storage)
        self._deserted_paid_until = 0
        self.last_behind = now_ms()  # when tasks last waited for a worker, or the broker was away

    def admits(self, table: Table, seats: list[Seat]) -> bool:
        """False if the table is deserted, and such tables have had their share for now."""
        if not table.is_deserted:
            return True
        return self._spend_on_deserted(sum(cost_of(level_of(table, seat)) for seat in seats))

    async def send_turn(self, table: Table, seat: Seat, *, resent: bool = False) -> int | None:
        """Gives the task's place in the queue, as `Broker.enqueue` does."""
        token = BotToken(table.setup.id, seat, table.prompt_id)
        task = await self._task(table, token, level_of(table, seat))
        task.resent = resent
        task.due_time.FromMilliseconds(table.bots_due_at)
        bot_tasks_counter("resent" if resent else "turn").inc()
        name = _name_of_turn(table, seat)
        return await self._broker.send(task, name, _charged(table), priority_of(table))

    async def resend_turns(self, table: Table, seats: list[Seat]) -> bool:
        """False if the table is not admitted."""
        if not self.admits(table, seats):
            return False
        for seat in seats:
            await self.send_turn(table, seat, resent=True)
        return True

    async def place_in_queue(self, table: Table, level: str) -> int | None:
        """What `send_turn` would give for a bot of that level."""
        return await self._broker.place_for(cost_of(level), _charged(table), priority_of(table))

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
            if await self._broker.is_missing(_name_of_turn(table, seat), priority_of(table))
        ]

    async def players_waiting(self) -> int:
        """Roughly: the queue is fair, so a newcomer's turn would be behind one of each player's."""
        place = await self._broker.place_for(1, ["a newcomer"], Priority.WAITING)
        return place - 1 if place else 0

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

    async def _task(self, table: Table, token: BotToken, level: str) -> BotTask:
        task = BotTask(level=level, token=self._signer.sign(token), hint=bool(token.hint_for))
        options = ViewOptions(token.seat, legal_moves=True, presentation=FOR_BOTS)
        task.update.MergeFromString(UpdateBuilder(table).serialised(options))
        task.without_history = not (
            task.hint or self._installed.needs_history(table.setup.game, level)
        )
        if not task.without_history:
            task.MergeFromString(await self.histories.seen_by(table, token.seat))
        return task


def _name_of_turn(table: Table, seat: Seat) -> str:
    return f"{table.setup.id}.{seat}.{table.prompt_id}"


def _charged(table: Table) -> list[str]:
    return table.players_present or table.player_ids


def level_of(table: Table, seat: Seat) -> str:
    return table.seats[seat].bot_level or DEFAULT_BOT


def priority_of(table: Table) -> Priority:
    return Priority.DESERTED if table.is_deserted else Priority.WAITING
