"""Sends the commands that are waiting to Redis in one write."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

import hiredis
from redis.asyncio import ConnectionPool
from redis.asyncio.connection import AbstractConnection, DefaultParser
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError as RedisConnectionError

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
    """Pipelines commands, so that all that wait share one round trip and one fsync."""

    def __init__(self, url: str, timeout: float) -> None:
        pool = ConnectionPool.from_url(url, **client_options(timeout))
        self._new_connection = partial(pool.connection_class, **pool.connection_kwargs)
        self._new_connection()  # raises now for an option in the URL that it doesn't know
        self._timeout = timeout
        self._connection: _Connection | None = None

    def execute_command(self, *command: Argument) -> asyncio.Future[Any]:
        if not (self._connection and self._connection.is_open):
            self._connection = _Connection(self._new_connection(), self._timeout)
        return self._connection.send(_pack(command))

    async def close(self) -> None:
        if self._connection:
            await self._connection.close()


class _Connection(asyncio.Protocol):
    """One connection. When it fails, so does every command that is waiting.

    redis-py connects and logs in, and then this takes over its socket, because redis-py's own
    sending and reading cost more CPU than applying a move does.
    """

    def __init__(self, connection: AbstractConnection, timeout: float) -> None:
        self.is_open = True
        self._timeout = timeout
        self._loop = asyncio.get_running_loop()
        self._replies = hiredis.Reader(replyError=DefaultParser.parse_error)
        self._unsent: list[bytes] = []
        self._futures: deque[asyncio.Future[Any]] = deque()  # for sent commands, then unsent
        self._is_idle = False
        self._timer = self._start_timer()
        self._task = self._loop.create_task(self._connect_and_stay_open(connection))

    def send(self, command: bytes) -> asyncio.Future[Any]:
        if self._is_idle:
            self._is_idle = False
            self._loop.call_soon(self._send_batch)
        self._unsent.append(command)
        self._futures.append(future := self._loop.create_future())
        return future

    async def close(self) -> None:
        self._fail("the connection was closed")
        await asyncio.wait([self._task])

    def data_received(self, data: bytes) -> None:
        self._replies.feed(data)
        while self._futures and (reply := self._replies.gets()) is not False:
            _resolve(self._futures.popleft(), reply)
        if len(self._futures) == len(self._unsent):
            self._send_batch()

    def connection_lost(self, error: Exception | None) -> None:
        self._fail(str(error or "Redis closed the connection"))

    async def _connect_and_stay_open(self, connection: AbstractConnection) -> None:
        try:
            await connection.connect()  # type: ignore[no-untyped-call]
            self._transport = transport_of(connection)
            self._transport.set_protocol(self)
            self._send_batch()
            await self._loop.create_future()
        except Exception as error:
            self._fail(str(error) or type(error).__name__)
        finally:
            await connection.disconnect(nowait=True)

    def _send_batch(self) -> None:
        self._timer.cancel()
        if not self._unsent:
            self._is_idle = True
        elif self._transport.is_closing():
            self.connection_lost(None)
        else:
            self._timer = self._start_timer()
            self._transport.write(b"".join(self._unsent))
            self._unsent.clear()

    def _start_timer(self) -> asyncio.TimerHandle:
        return self._loop.call_later(self._timeout, self._fail, "Redis did not answer in time")

    def _fail(self, why: str) -> None:
        if self.is_open:
            self.is_open = False
            self._timer.cancel()
            self._task.cancel()
            self._unsent.clear()
            while self._futures:
                _resolve(self._futures.popleft(), RedisConnectionError(why))


def transport_of(connection: AbstractConnection) -> asyncio.Transport:
    """redis-py has no public way to it, so pyproject.toml holds redis-py to one minor version."""
    transport: asyncio.Transport = connection._writer.transport  # type: ignore[union-attr, assignment]
    return transport


def _resolve(future: asyncio.Future[Any], reply: Any) -> None:
    if future.cancelled():
        return
    if isinstance(reply, Exception):
        future.set_exception(reply)
    else:
        future.set_result(reply)
