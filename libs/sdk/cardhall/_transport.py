"""The few things that asyncio and blocking code do differently.

The rest of the client is written once, as coroutines. Over `BlockingTransport` they never suspend,
so the blocking client runs them to their end with no event loop.
"""

import asyncio
import queue
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import grpc
from google.protobuf.message import Message

from cardhall._address import channel_options
from cardhall._errors import CardhallError, from_call, from_refusal, unreachable
from cardhall.v1.play_pb2 import Heartbeat, PlayRequest, PlayResponse

Headers = tuple[tuple[str, str], ...]

_ENGINE_SERVICES = {"GameService", "TableService"}
# HAProxy and most other proxies allow 100 calls at once on a connection, and gRPC makes any more
# wait. Past this many streams another is opened, which leaves room for unary calls.
_STREAMS_PER_CONNECTION = 80
_ANSWER_TO_HEARTBEAT = PlayRequest(heartbeat=Heartbeat())


@dataclass(frozen=True)
class Method:
    path: str
    shape: str  # as a channel names it: "unary_stream"
    on_engine: bool
    response: type[Message]


_METHODS: dict[type[Message], Method] = {}


def method_for(response: type[Message]) -> Method:
    if response not in _METHODS:
        _METHODS[response] = _describe(response)
    return _METHODS[response]


def _describe(response: type[Message]) -> Method:
    """Each method has a response of its own, named for it, in a file with one service.

    The exception is hosting.proto, which has none: its messages are for the service in play.proto.
    """
    services = response.DESCRIPTOR.file.services_by_name
    (service,) = (services or PlayRequest.DESCRIPTOR.file.services_by_name).values()
    method = service.methods_by_name[response.DESCRIPTOR.name.removesuffix("Response")]
    sides = (method.client_streaming, method.server_streaming)
    shape = "_".join("stream" if streams else "unary" for streams in sides)
    path = f"/{service.full_name}/{method.name}"
    return Method(path, shape, service.name in _ENGINE_SERVICES, response)


class Pipe(ABC):
    """One streaming call. It is read in the background, so heartbeats never wait for its user."""

    _call: Any
    _on_end: Callable[[], None]
    _outgoing: asyncio.Queue[Message | None] | queue.SimpleQueue[Message | None]
    _incoming: asyncio.Queue[Message | CardhallError] | queue.SimpleQueue[Message | CardhallError]

    @abstractmethod
    async def receive(self, timeout: float) -> Message | CardhallError:
        """The next message, or why there will be no more."""

    def send(self, message: Message) -> None:
        self._outgoing.put_nowait(message)

    def close(self) -> None:
        self._outgoing.put_nowait(None)
        self._call.cancel()

    def _arrived(self, message: Message) -> None:
        arrival: Message | CardhallError = message
        if isinstance(message, PlayResponse):
            if message.HasField("heartbeat"):
                self.send(_ANSWER_TO_HEARTBEAT)
            if message.HasField("ending"):
                arrival = from_refusal(message.ending)
            if message.HasField("ending") or message.update.HasField("result"):
                self._outgoing.put_nowait(None)  # or a gateway ends the stream with a reset
        self._incoming.put_nowait(arrival)

    def _ended(self, failure: grpc.RpcError | None) -> None:
        self._on_end()
        self._outgoing.put_nowait(None)
        self._incoming.put_nowait(from_call(failure) if failure else unreachable("it hung up"))


class _AsyncPipe(Pipe):
    _outgoing: asyncio.Queue[Message | None]
    _incoming: asyncio.Queue[Message | CardhallError]

    def __init__(
        self, start: Any, request: Message, headers: Headers, on_end: Callable[[], None]
    ) -> None:
        self._on_end = on_end
        self._outgoing, self._incoming = asyncio.Queue(), asyncio.Queue()
        self.send(request)
        requests = self._requests() if isinstance(request, PlayRequest) else request
        self._call = start(requests, metadata=headers)
        self._reader = asyncio.create_task(self._read())

    async def _requests(self) -> AsyncIterator[Message]:
        while (request := await self._outgoing.get()) is not None:
            yield request

    async def _read(self) -> None:
        failure = None
        try:
            while (message := await self._call.read()) is not grpc.aio.EOF:
                self._arrived(message)
        except grpc.RpcError as error:
            failure = error
        finally:
            self._ended(failure)

    async def receive(self, timeout: float) -> Message | CardhallError:
        if not self._incoming.empty():
            return self._incoming.get_nowait()
        try:
            async with asyncio.timeout(timeout):
                return await self._incoming.get()
        except TimeoutError:
            return unreachable("it fell silent")


class _BlockingPipe(Pipe):
    _outgoing: queue.SimpleQueue[Message | None]
    _incoming: queue.SimpleQueue[Message | CardhallError]

    def __init__(
        self, start: Any, request: Message, headers: Headers, on_end: Callable[[], None]
    ) -> None:
        self._on_end = on_end
        self._outgoing, self._incoming = queue.SimpleQueue(), queue.SimpleQueue()
        self.send(request)
        requests = iter(self._outgoing.get, None) if isinstance(request, PlayRequest) else request
        self._call = start(requests, metadata=headers)
        threading.Thread(target=self._read, name="cardhall-stream", daemon=True).start()

    def _read(self) -> None:
        try:
            for message in self._call:
                self._arrived(message)
        except grpc.RpcError as error:
            self._ended(error)
        else:
            self._ended(None)

    async def receive(self, timeout: float) -> Message | CardhallError:
        try:
            return self._incoming.get(timeout=timeout)
        except queue.Empty:
            return unreachable("it fell silent")


@dataclass
class _Connection:
    channel: Any
    streams: set[object] = field(default_factory=set)  # a token for each open one
    _starters: dict[str, Any] = field(default_factory=dict)

    def starter(self, method: Method) -> Any:
        if method.path not in self._starters:
            self._starters[method.path] = getattr(self.channel, method.shape)(
                method.path, _serialize, method.response.FromString
            )
        return self._starters[method.path]


class Transport(ABC):
    """Channels are opened on first use, and so in the loop, or the forked child, that uses them."""

    _grpc: Any
    _pipe: type[_AsyncPipe | _BlockingPipe]

    def __init__(
        self,
        target: str,
        engine: str,
        credentials: grpc.ChannelCredentials | None,
        options: Mapping[str, int | str],
    ) -> None:
        self._target, self._engine = target, engine
        self._credentials, self._options = credentials, options
        self._connections: dict[str, list[_Connection]] = {target: [], engine: []}
        self._opening = threading.Lock()
        self._closed = False

    @abstractmethod
    async def call(self, method: Method, request: Message, headers: Headers, timeout: float) -> Any:
        """Raises `grpc.RpcError`."""

    @abstractmethod
    async def sleep(self, seconds: float) -> None: ...

    @abstractmethod
    async def _close(self, channel: Any) -> None: ...

    def open(self, method: Method, request: Message, headers: Headers) -> Pipe:
        token = object()
        with self._opening:
            connection = self._connection_with_room(method)
            connection.streams.add(token)
        on_end = partial(connection.streams.discard, token)
        return self._pipe(connection.starter(method), request, headers, on_end)

    async def close(self) -> None:
        self._closed = True
        for connections in self._connections.values():
            while connections:
                await self._close(connections.pop().channel)

    def _starter(self, method: Method) -> Any:
        with self._opening:
            return self._connection_with_room(method).starter(method)

    def _connection_with_room(self, method: Method) -> _Connection:
        if self._closed:
            raise RuntimeError("the client is closed")
        target = self._engine if method.on_engine else self._target
        connections = self._connections[target]
        for connection in connections:
            if len(connection.streams) < _STREAMS_PER_CONNECTION:
                return connection
        connections.append(_Connection(self._channel(target)))
        return connections[-1]

    def _channel(self, target: str) -> Any:
        options = channel_options(target, self._options)
        if self._credentials:
            return self._grpc.secure_channel(target, self._credentials, options)
        return self._grpc.insecure_channel(target, options)


def _serialize(message: Message) -> bytes:
    return message.SerializeToString()


class AsyncTransport(Transport):
    _grpc = grpc.aio
    _pipe = _AsyncPipe

    async def call(self, method: Method, request: Message, headers: Headers, timeout: float) -> Any:
        return await self._starter(method)(request, metadata=headers, timeout=timeout)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def _close(self, channel: Any) -> None:
        await channel.close()


class BlockingTransport(Transport):
    _grpc = grpc
    _pipe = _BlockingPipe

    async def call(self, method: Method, request: Message, headers: Headers, timeout: float) -> Any:
        return self._starter(method)(request, metadata=headers, timeout=timeout)

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)  # noqa: ASYNC251 (there is no loop to hold up)

    async def _close(self, channel: Any) -> None:
        channel.close()
