"""The queue of bots' tasks, in the Celery broker.

Celery's own sender blocks, needs a thread, and costs as much as a whole move. So this writes
version 2 of Celery's message protocol itself.
"""

import asyncio
import base64
import re
import secrets
from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

import msgspec

from cardhall.v1.internal_pb2 import BotTask
from cardhall_runtime.batcher import Argument, Batcher
from cardhall_runtime.bot_tasks import (
    NAME_HEADER,
    QUEUE,
    TASK_NAME,
    pack_task,
    thinking_key,
)
from cardhall_runtime.leases import now_ms
from cardhall_runtime.logs import log
from cardhall_runtime.scripts import Script
from cardhall_runtime.settings import BadSetting
from cardhall_runtime.store import REDIS_ERRORS

_TIMEOUT = 2.0
_SENT_AT = "cardhall_sent_at"  # the first release's engines read it
_INSTALLED_FOR_MS = 30_000
_ENQUEUE = Script("cardhall_engine", "enqueue")
_LEVELS_WITHOUT_SEARCH = ("random", "easy", "medium")
_SEARCH_COST = 10


class Priority(IntEnum):
    """Workers take all of one before any of the next. Celery has four: 0, 3, 6 and 9."""

    WAITING = 0  # someone is at the table
    DESERTED = 3
    REVIEW = 6

    @property
    def queue(self) -> str:
        """The list that Celery reads for this priority."""
        return f"{QUEUE}\x06\x16{self.value}" if self else QUEUE

    @property
    def order(self) -> str:
        return f"{QUEUE}:order:{self.value}"

    @property
    def totals(self) -> str:
        return f"{QUEUE}:totals:{self.value}"


class Task(NamedTuple):
    celery_task: str
    arguments: Sequence[object]
    name: str  # what it asks for; every copy has the same
    cost: int = 1


def cost_of(level: str) -> int:
    """Roughly the work in a turn, where a bot that doesn't search costs 1."""
    return 1 if level in _LEVELS_WITHOUT_SEARCH else _SEARCH_COST


class Broker:
    """A task that can't be sent is dropped: the sweeper sends it again."""

    def __init__(self, url: str) -> None:
        try:
            self.redis = Batcher(redis_url_for(url), _TIMEOUT)
        except (ValueError, TypeError):
            raise BadSetting("CARDHALL_BROKER_URL: is not a URL that Redis accepts") from None
        self._is_failing = False

    async def send(
        self, task: BotTask, name: str, players: Sequence[str], priority: Priority
    ) -> int | None:
        turn = Task(TASK_NAME, [pack_task(task)], name, cost_of(task.level))
        return await self.enqueue(turn, players, priority)

    async def enqueue(self, task: Task, players: Sequence[str], priority: Priority) -> int | None:
        """Queue a task in the share of one of `players`, unless one of its name is queued.

        Gives its place: 0 if a worker is free to take it, 1 if it is the next to be taken, and so
        on. None if it was not queued.
        """
        message = _message_for(task, priority)
        return await self._run_enqueue(task.name, message, task.cost, players, priority)

    async def place_for(self, cost: int, players: Sequence[str], priority: Priority) -> int | None:
        """The place that a task would have, or None while the broker is away."""
        return await self._run_enqueue("", b"", cost, players, priority)

    async def is_missing(self, name: str, priority: Priority) -> bool:
        """Whether the task is neither queued nor known to be at a worker. False with no broker."""
        match await self._read(
            ("ZREVRANK", priority.order, name),
            ("LLEN", priority.queue),
            ("EXISTS", thinking_key(name)),
        ):
            case behind, length, is_thinking:
                return not is_thinking and (behind is None or behind >= length)
        return False

    async def depths(self) -> dict[Priority, int]:
        """How many tasks wait for a worker. Empty while the broker is away."""
        lengths = await self._read(*(("LLEN", priority.queue) for priority in Priority))
        return dict(zip(Priority, lengths, strict=False))

    async def listed_bots(self, key: str) -> set[str]:
        """Those that a worker has lately listed under this key."""
        since = now_ms() - _INSTALLED_FOR_MS
        replies = await self._read(("ZRANGEBYSCORE", key, since, "+inf"))
        return {name.decode() for names in replies for name in names}

    async def close(self) -> None:
        await self.redis.close()

    async def _run_enqueue(
        self, name: str, message: bytes, cost: int, players: Sequence[str], priority: Priority
    ) -> int | None:
        keys = (priority.queue, priority.order, priority.totals)
        arguments: list[Argument] = [name, message, cost, *(players or [""])]
        try:
            place = await _ENQUEUE.run(self.redis.execute_command, keys, *arguments)
        except REDIS_ERRORS as error:
            self._note_failure(error)
            return None
        self._is_failing = False
        return None if place is None else int(place)

    async def _read(self, *commands: Sequence[Argument]) -> list[Any]:
        """The replies, or none while the broker is away."""
        try:
            replies = await asyncio.gather(
                *(self.redis.execute_command(*each) for each in commands)
            )
        except REDIS_ERRORS as error:
            self._note_failure(error)
            return []
        self._is_failing = False
        return replies

    def _note_failure(self, error: Exception) -> None:
        if not self._is_failing:
            log.warning("the broker is away", error=type(error).__name__)
        self._is_failing = True


def redis_url_for(broker_url: str) -> str:
    """The workers' URL as the Redis client spells it."""
    place, mark, query = re.sub(r"^redis\+socket:", "unix:", broker_url).partition("?")
    query = re.sub(r"\bvirtual_host=", "db=", query)
    return (
        place + mark + re.sub(r"(?<=ssl_cert_reqs=)CERT_(\w+)", lambda how: how[1].lower(), query)
    )


def _message_for(task: Task, priority: Priority) -> bytes:
    task_id = secrets.token_hex(16)
    call = msgspec.json.encode([task.arguments, {}, {}])  # arguments, keywords, what follows
    message = {
        "body": base64.b64encode(call).decode(),
        "content-type": "application/json",
        "content-encoding": "utf-8",
        "headers": {
            "lang": "py",
            "task": task.celery_task,
            "id": task_id,
            "argsrepr": "(hidden)",  # Celery would otherwise log the hand and the token
            _SENT_AT: now_ms(),
            NAME_HEADER: task.name,
        },
        "properties": {
            "body_encoding": "base64",
            "correlation_id": task_id,
            "delivery_tag": task_id,
            "priority": priority.value,
            "delivery_info": {"exchange": "", "routing_key": QUEUE},
        },
    }
    return msgspec.json.encode(message)
