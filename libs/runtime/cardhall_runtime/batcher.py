"""Sends the commands of one moment to Redis together."""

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
        self._line: _Line | None = None

    def execute_command(self, *command: Argument) -> asyncio.Future[Any]:
        if not (self._line and self._line.is_open):
            self._line = _Line(self._new_connection(), self._timeout)
        return self._line.ask(_pack(command))

    async def close(self) -> None:
        if self._line:
            await self._line.close()


class _Line(asyncio.Protocol):
    """One connection. When it fails, so does every command that is waiting.

    The Redis client connects and logs in, and then this takes over the socket: the client's own
    sending and reading cost more than a move's rules.
    """

    def __init__(self, connection: AbstractConnection, timeout: float) -> None:
        self.is_open = True
        self._timeout = timeout
        self._loop = asyncio.get_running_loop()
        self._replies = hiredis.Reader(replyError=DefaultParser.parse_error)
        self._unsent: list[bytes] = []
        self._answers: deque[asyncio.Future[Any]] = deque()  # the sent, and then the unsent
        self._is_idle = False
        self._timer = self._start_timer()
        self._holding = self._loop.create_task(self._hold(connection))

    def ask(self, command: bytes) -> asyncio.Future[Any]:
        if self._is_idle:
            self._is_idle = False
            self._loop.call_soon(self._send_batch)
        self._unsent.append(command)
        self._answers.append(answer := self._loop.create_future())
        return answer

    async def close(self) -> None:
        self._fail("the connection was closed")
        await asyncio.wait([self._holding])

    def data_received(self, data: bytes) -> None:
        self._replies.feed(data)
        while self._answers and (reply := self._replies.gets()) is not False:
            _settle(self._answers.popleft(), reply)
        if len(self._answers) == len(self._unsent):
            self._send_batch()

    def connection_lost(self, error: Exception | None) -> None:
        self._fail(str(error or "Redis closed the connection"))

    async def _hold(self, connection: AbstractConnection) -> None:
        try:
            await connection.connect()  # type: ignore[no-untyped-call]
            self._transport = connection._writer.transport  # type: ignore[union-attr]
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
            self._holding.cancel()
            self._unsent.clear()
            while self._answers:
                _settle(self._answers.popleft(), RedisConnectionError(why))


def _settle(answer: asyncio.Future[Any], reply: Any) -> None:
    if answer.cancelled():
        return
    if isinstance(reply, Exception):
        answer.set_exception(reply)
    else:
        answer.set_result(reply)
