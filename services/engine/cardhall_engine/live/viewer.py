"""One open stream, and the messages waiting to be written to it."""

import asyncio
import math
from collections import deque

from cardhall.v1.play_pb2 import PlayResponse, Reply
from cardhall_engine.picture import Lens
from cardhall_runtime.calls import Stream
from cardhall_runtime.errors import AnyCall
from cardhall_wire.splicing import field

_MOST_WAITING_BYTES = 512 * 1024
_BEATS_OF_PATIENCE = 3
_UPDATE, _REPLY = PlayResponse.UPDATE_FIELD_NUMBER, PlayResponse.REPLY_FIELD_NUMBER


class Viewer:
    """What it writes is a PlayResponse and, where there is no reply, also a WatchResponse."""

    def __init__(self, stream: Stream, lens: Lens, token_hash: str, heartbeat: bytes) -> None:
        self.stream = stream
        self.lens = lens
        self.token_hash = token_hash
        self._heartbeat = heartbeat
        self._waiting: deque[bytes] = deque()
        self._waiting_bytes = 0
        self._most_waiting_bytes = math.inf
        self._last_has_reply = False
        self._has_more: asyncio.Future[None] | None = None
        self._is_finished = False
        self._beats_unwritten = 0
        self._beats_unanswered: int | None = None  # None for a client that never answers them

    def show(self, update: bytes) -> None:
        self._queue(field(_UPDATE, update))

    def reply(self, reply: Reply) -> None:
        message = field(_REPLY, reply.SerializeToString())
        if self._waiting and not self._last_has_reply:
            # A move's reply rides with the update that shows it: a write is the dearest thing here.
            self._waiting[-1] += message
            self._waiting_bytes += len(message)
        else:
            self._queue(message)
        self._last_has_reply = True

    def finish(self) -> None:
        """End the stream once all that is waiting has been written."""
        self._is_finished = True
        self._wake()

    def close(self) -> None:
        """gRPC keeps a stalled call until its client reads the status, which may be never."""
        self._waiting.clear()

    def beat(self) -> None:
        self._beats_unwritten += 1
        if self._beats_unanswered is not None:
            self._beats_unanswered += 1
        if max(self._beats_unwritten, self._beats_unanswered or 0) > _BEATS_OF_PATIENCE:
            self._drop()
        else:
            self._queue(self._heartbeat)

    def heard_heartbeat(self) -> None:
        self._beats_unanswered = 0

    async def write_all(self) -> None:
        # In a task of its own, or each write would twice wake every frame of the call's handler.
        await asyncio.create_task(self._write_until_finished())

    async def _write_until_finished(self) -> None:
        loop = asyncio.get_running_loop()
        # What it had missed is on top of the limit, or it could never catch up.
        self._most_waiting_bytes = self._waiting_bytes + _MOST_WAITING_BYTES
        # The first message carries a heartbeat, to tell the client how often to expect them.
        await self.stream.send(self._next() + self._heartbeat)
        while self._waiting or not self._is_finished:
            if self._waiting:
                await self.stream.send(self._next())
                self._beats_unwritten = 0
            else:
                self._has_more = loop.create_future()
                await self._has_more

    def _next(self) -> bytes:
        message = self._waiting.popleft()
        self._waiting_bytes -= len(message)
        return message

    def _queue(self, message: bytes) -> None:
        if self._waiting_bytes > self._most_waiting_bytes:
            self._drop()
            return
        self._waiting.append(message)
        self._waiting_bytes += len(message)
        self._last_has_reply = False
        self._wake()

    def _wake(self) -> None:
        if self._has_more and not self._has_more.done():
            self._has_more.set_result(None)

    def _drop(self) -> None:
        message = "the stream fell too far behind: open it again from your cursor"
        self.stream.cut_off(AnyCall.STREAM_STALLED(message))
