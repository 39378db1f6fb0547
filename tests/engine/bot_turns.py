"""Bots' turns on a real Redis and a made-up clock."""

import asyncio

from redis.asyncio import Redis

from cardhall.v1.internal_pb2 import BotTask
from cardhall_engine.bots import turns
from cardhall_engine.bots.broker import Broker, Priority
from cardhall_engine.bots.dispatcher import BotDispatcher
from cardhall_engine.bots.installed import InstalledBots
from cardhall_engine.bots.tokens import BotToken, BotTokenSigner
from cardhall_engine.sessions.registry import SessionRegistry
from cardhall_engine.storage.tables import TableStore
from cardhall_runtime.bot_tasks import QUEUE
from cardhall_runtime.store import Store
from tests.engine.driver import fresh_id, task_in
from tests.engine.stored_tables import change, dealt_table, suggested_move
from tests.support.waiting import eventually

FORCED, CHOICE = (True,), (False,)
ANSWER_SECONDS = (0.25, 0.3125, 0.375, 0.5)


class Engine:
    """The parts of an engine that take bots' turns. The test is its workers, and its clock."""

    def __init__(self, url):
        self.now = 0.0
        self.commits = []
        self.store, self.broker, self.redis = Store(url), Broker(url), Redis.from_url(url)
        self.storage = TableStore(self.store, record_days=1)
        self.sessions = SessionRegistry(self.storage, lambda _, made: self.commits.append(made))
        signer, installed = BotTokenSigner("secret"), InstalledBots(self.broker, [])
        dispatcher = BotDispatcher(self.broker, signer, self.storage, installed)
        self.turns = turns.BotTurns(dispatcher, self.sessions)
        self._worker = None

    async def sleep(self, seconds):
        self.now += max(seconds, 0)

    async def free_a_worker(self):
        self._worker = asyncio.create_task(self.redis.brpop("an empty queue"))
        await self._until_blocked(1)

    async def lose_the_worker(self):
        self._worker.cancel()
        await self._until_blocked(0)

    async def _until_blocked(self, count):
        async def is_so():
            return (await self.redis.info("clients"))["blocked_clients"] == count

        await eventually(is_so)

    async def queue_up(self, count, player):
        for _ in range(count):
            await self.broker.send(BotTask(level="easy"), fresh_id(), [player], Priority.WAITING)

    async def table_where(self, forced, game="big-two", **how):
        """Only bots are asked, and `forced` says which of them have one legal move."""
        while True:
            table = await dealt_table(self.storage, self.sessions, game, **how)
            while not table.has_ended:
                counts = [len(list(table.game.moves(table.state, s))) for s in table.awaited]
                if not table.players_awaited and tuple(n == 1 for n in counts) == forced:
                    return table
                table = await change(self.sessions, table, suggested_move)

    async def take(self, table):
        """Gives the seconds that passed, and the seats that got tasks. The queue is put back."""
        self.commits.clear()
        keys = (QUEUE, Priority.WAITING.order, Priority.WAITING.totals)
        started, saved = self.now, {key: await self.redis.dump(key) for key in keys}
        await self.turns.take(table, table.bots_awaited)
        updates = [task_in(message).update for message in await self.redis.lrange(QUEUE, 0, -1)]
        await self.redis.delete(*keys)
        for key, value in saved.items():
            if value:
                await self.redis.restore(key, 0, value)
        return self.now - started, sorted(u.seat for u in updates if u.table.id == table.setup.id)

    async def time_answers(self, all_seconds=ANSWER_SECONDS, game="big-two", **how):
        """Turns with a choice are sent together, and answered after those times."""
        tables = [await self.table_where(CHOICE, game, **how) for _ in all_seconds]
        for table in tables:
            await self.take(table)
        started = self.now
        for table, seconds in zip(tables, all_seconds, strict=True):
            self.now = started + seconds
            self.turns.note_answer(BotToken(table.setup.id, table.awaited[0], table.prompt_id))

    async def close(self):
        if self._worker:
            self._worker.cancel()
        await asyncio.gather(self.store.close(), self.broker.close(), self.redis.aclose())
