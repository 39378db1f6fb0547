"""Lua scripts, and the batching that sends those of one moment to Redis together."""

import asyncio
import hashlib
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from redis.asyncio import Redis
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import RedisError

Argument = bytes | str | int | float


class Script:
    """The file `lua/NAME.lua` of a package. All of a script's keys share one hash tag."""

    def __init__(self, package: str, name: str) -> None:
        self.source = files(package).joinpath("lua", f"{name}.lua").read_text(encoding="utf-8")
        self.sha = hashlib.sha1(self.source.encode(), usedforsecurity=False).hexdigest()


class Batcher:
    """Pipelines commands, so that all that wait share one round trip and one fsync."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._waiting: list[tuple[Sequence[Argument], asyncio.Future[Any]]] = []
        self._sender: asyncio.Task[None] | None = None

    def execute_command(self, *command: Argument) -> asyncio.Future[Any]:
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((command, answer))
        if not self._sender:
            self._sender = asyncio.create_task(self._send_all())
        return answer

    async def _send_all(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                replies = await self._send([command for command, _ in batch])
                for (_, answer), reply in zip(batch, replies, strict=True):
                    if answer.cancelled():
                        continue
                    if isinstance(reply, Exception):
                        answer.set_exception(reply)
                    else:
                        answer.set_result(reply)
        finally:
            self._sender = None

    async def _send(self, commands: list[Sequence[Argument]]) -> list[Any]:
        pipeline = self._redis.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        try:
            return await pipeline.execute(raise_on_error=False)
        except (RedisError, OSError) as error:
            return [RedisConnectionError(str(error)) for _ in commands]
