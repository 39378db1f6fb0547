"""Reads the gauges' values from Redis."""

from contextlib import suppress

from redis.exceptions import ResponseError

from cardhall_matchmaker.archive.backlog import BACKLOG
from cardhall_matchmaker.metrics import (
    ARCHIVE_BACKLOG,
    PLAYERS,
    QUEUE_DEPTH,
    REDIS_MAX_MEMORY,
    REDIS_MEMORY,
)
from cardhall_matchmaker.players.directory import PlayerDirectory
from cardhall_matchmaker.queue.tickets import queue_key
from cardhall_matchmaker.storage.jobs import Job
from cardhall_matchmaker.storage.store import MatchmakerStore


class Gauges:
    def __init__(self, store: MatchmakerStore, directory: PlayerDirectory) -> None:
        self._store = store
        self._directory = directory
        self._queues: set[str] = set()  # a queue stays here once empty, so that it reports 0
        self._nodes: set[str] = set()

    async def refresh(self) -> None:
        await self._measure_queues()
        with suppress(ResponseError):  # a hosted Redis may forbid INFO
            await self._measure_memory()
        ARCHIVE_BACKLOG.set(*await self._store.run(("ZCARD", BACKLOG)))
        PLAYERS.set(await self._directory.count())

    async def _measure_queues(self) -> None:
        self._queues.update(await Job.MATCH_QUEUE.due_soon(self._store))
        depths = await self._store.run(*(("SCARD", queue_key(each)) for each in self._queues))
        for queue, depth in zip(self._queues, depths, strict=True):
            QUEUE_DEPTH.labels(*queue.rsplit(":", 1)).set(depth)

    async def _measure_memory(self) -> None:
        memory = await self._store.connection.memory()
        for node in self._nodes - memory.keys():  # it is no longer a primary
            REDIS_MEMORY.remove(node)
            REDIS_MAX_MEMORY.remove(node)
        self._nodes = set(memory)
        for node, figures in memory.items():
            REDIS_MEMORY.labels(node).set(figures["used_memory"])
            REDIS_MAX_MEMORY.labels(node).set(figures.get("maxmemory", 0))
