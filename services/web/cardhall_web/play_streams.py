"""Carries a browser's `Watch` and its moves on one `Play` stream, which costs the engine less.

Only a receipt is taken from the stream. A move that gets none is made again as a call of its own,
which its request id makes safe, and which gives the caller the whole status.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress

import grpc

from cardhall.v1 import play_pb2 as pb
from cardhall_web.channels import responses

Headers = tuple[tuple[str, str], ...]

_PLAY = "/cardhall.v1.TableService/Play"
_REPLY_SECONDS = 2  # a reply waits behind updates that the browser isn't reading
_LONGEST_MOVE_BYTES = 1024  # one that is past the engine's limit would end the stream


class PlayStream:
    def __init__(self, channel: grpc.aio.Channel, opening: pb.WatchRequest, headers: Headers):
        self._requests: asyncio.Queue[pb.PlayRequest | None] = asyncio.Queue()
        self._requests.put_nowait(pb.PlayRequest(open=opening))
        self._receipt: asyncio.Future[pb.Receipt | None] | None = None  # for the move that is out
        start = channel.stream_stream(
            _PLAY, pb.PlayRequest.SerializeToString, pb.PlayResponse.FromString
        )
        self.call = start(self._until_closed(), metadata=headers)

    async def watch(self) -> AsyncIterator[pb.PlayResponse]:
        """Each message has only the fields that a `WatchResponse` has."""
        async for message in responses(self.call):
            if message.HasField("reply"):
                self._answer(message.reply.receipt if message.reply.HasField("receipt") else None)
                message.ClearField("reply")
                if not message.ListFields():
                    continue
            if message.HasField("ending"):
                self.close()  # the status follows
                continue
            yield message
            if message.update.HasField("result"):
                return

    async def move(self, request: pb.SubmitMoveRequest) -> pb.Receipt | None:
        if self._receipt or request.ByteSize() > _LONGEST_MOVE_BYTES:
            return None
        self._receipt = receipt = asyncio.get_running_loop().create_future()
        self._requests.put_nowait(pb.PlayRequest(move=request))
        await asyncio.wait([receipt], timeout=_REPLY_SECONDS)
        return receipt.result() if receipt.done() else None

    def close(self) -> None:
        self._requests.put_nowait(None)
        self._answer(None)

    def _answer(self, receipt: pb.Receipt | None) -> None:
        if self._receipt:
            self._receipt.set_result(receipt)
            self._receipt = None

    async def _until_closed(self) -> AsyncIterator[pb.PlayRequest]:
        with suppress(asyncio.CancelledError):  # or gRPC formats a traceback for every stream
            while request := await self._requests.get():
                yield request


class PlayStreams:
    """A move uses its caller's newest stream: one for that table, with the very same headers."""

    def __init__(self) -> None:
        self._newest: dict[tuple[str, frozenset[tuple[str, str]]], PlayStream] = {}

    @contextmanager
    def open(
        self, channel: grpc.aio.Channel, request: pb.WatchRequest, headers: Headers
    ) -> Iterator[PlayStream]:
        key = request.table_id, frozenset(headers)
        self._newest[key] = stream = PlayStream(channel, request, headers)
        try:
            yield stream
        finally:
            stream.close()
            if self._newest.get(key) is stream:
                del self._newest[key]

    async def move(self, request: pb.SubmitMoveRequest, headers: Headers) -> pb.Receipt | None:
        stream = self._newest.get((request.table_id, frozenset(headers)))
        return await stream.move(request) if stream else None
