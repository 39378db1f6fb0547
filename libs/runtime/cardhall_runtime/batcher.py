"""Sends the commands of one moment to Redis together."""

import asyncio
from collections.abc import Callable
from typing import Any

import hiredis
from redis.asyncio import ConnectionPool
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import ResponseError

Argument = bytes | str | int | float

_pack: Callable[..., bytes] = hiredis.pack_command


def client_options(timeout: float) -> dict[str, Any]:
    """Nothing is retried: a command whose reply was lost may have run."""
    return {
        "retry": Retry(NoBackoff(), 0),
        "socket_timeout": timeout,
        "socket_connect_timeout": timeout,
        "protocol": 2,
    }


class Batcher:
    """Pipelines commands, so that all that wait share one round trip and one fsync.

    It has a connection to itself: the client's pool and pipelines cost more than a move's rules.
    """

    def __init__(self, url: str, timeout: float) -> None:
        pool = ConnectionPool.from_url(url, **client_options(timeout))
        self._connection: AbstractConnection = pool.connection_class(**pool.connection_kwargs)
        self._connection.socket_timeout = None  # one timer covers the whole batch
        self._timeout = timeout
        self._waiting: list[tuple[bytes, asyncio.Future[Any]]] = []
        self._sender: asyncio.Task[None] | None = None

    def execute_command(self, *command: Argument) -> asyncio.Future[Any]:
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((_pack(command), answer))
        if not self._sender:
            self._sender = asyncio.create_task(self._send_all())
        return answer

    async def close(self) -> None:
        await self._connection.disconnect(nowait=True)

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

    async def _send(self, commands: list[bytes]) -> list[Any]:
        try:
            async with asyncio.timeout(self._timeout):
                await self._forget_if_hung_up()
                packed = b"".join(commands)
                await self._connection.send_packed_command(packed, check_health=False)
                return [await self._reply() for _ in commands]
        except Exception as error:
            await self.close()  # replies that came late would be taken for the next batch's
            return [RedisConnectionError(str(error) or type(error).__name__) for _ in commands]

    async def _forget_if_hung_up(self) -> None:
        """Redis may have restarted since the last batch, which is no reason to fail this one."""
        try:
            if self._connection.is_connected:
                await self._connection.can_read()
        except RedisConnectionError:
            await self.close()

    async def _reply(self) -> Any:
        try:
            return await self._connection.read_response()
        except ResponseError as error:
            return error
