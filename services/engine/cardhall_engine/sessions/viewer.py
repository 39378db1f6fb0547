"""One open stream, and the messages waiting to be written to it."""

import asyncio
import math
from collections import deque

from cardhall.v1.play_pb2 import PlayResponse, Presence, Reply
from cardhall_engine.updates.visibility import ViewOptions
from cardhall_runtime.calls import Stream
from cardhall_runtime.errors import AnyCall
from cardhall_wire.splicing import field

_MOST_WAITING_BYTES = 512 * 1024
MOST_MISSED_HEARTBEATS = 3
_UPDATE, _REPLY = PlayResponse.UPDATE_FIELD_NUMBER, PlayResponse.REPLY_FIELD_NUMBER


class Viewer:
    """It writes PlayResponses. One with no reply has the same bytes as a WatchResponse."""

    def __init__(
        self,
        stream: Stream,
        options: ViewOptions,
        token_hash: str,
        heartbeat: bytes,
        wants_presence: bool,
    ) -> None:
        self.stream = stream
        self.options = options
        self.token_hash = token_hash
        self.wants_presence = wants_presence
        self._presence_sent: set[int] | None = None
        self._heartbeat = heartbeat
        self._waiting: deque[bytes] = deque()
        self._waiting_bytes = 0
        self._most_waiting_bytes = math.inf
        self._last_has_reply = False
        self._has_more: asyncio.Future[None] | None = None
        self._is_finished = False
        self._heartbeats_unwritten = 0
        self._heartbeats_unanswered: int | None = None  # None for a client that never answers them

    def send(self, update: bytes) -> None:
        self._queue(field(_UPDATE, update))

    def send_presence(self, seats: set[int]) -> None:
        if seats != self._presence_sent and not self._is_finished:
            self._presence_sent = seats
            self._queue(PlayResponse(presence=Presence(seats=sorted(seats))).SerializeToString())

    def reply(self, reply: Reply) -> None:
        message = field(_REPLY, reply.SerializeToString())
        if self._waiting and not self._last_has_reply:
            # A write costs more than anything else here, so the reply joins the waiting update.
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
        """Free the unsent messages: gRPC holds on to a stalled call until its client reads."""
        self._waiting.clear()

    def send_heartbeat(self) -> None:
        self._heartbeats_unwritten += 1
        if self._heartbeats_unanswered is not None:
            self._heartbeats_unanswered += 1
        if (
            max(self._heartbeats_unwritten, self._heartbeats_unanswered or 0)
            > MOST_MISSED_HEARTBEATS
        ):
            self._drop()
        else:
            self._queue(self._heartbeat)

    def note_heartbeat_reply(self) -> None:
        self._heartbeats_unanswered = 0

    async def write_all(self) -> None:
        # A new task has a shallow stack, which is cheaper to resume after each write.
        await asyncio.create_task(self._write_until_finished())

    async def _write_until_finished(self) -> None:
        loop = asyncio.get_running_loop()
        # The updates that it missed don't count toward the limit, or it could never catch up.
        self._most_waiting_bytes = self._waiting_bytes + _MOST_WAITING_BYTES
        # The first message carries a heartbeat, to tell the client how often to expect them.
        await self.stream.send(self._next() + self._heartbeat)
        while self._waiting or not self._is_finished:
            if self._waiting:
                await self.stream.send(self._next())
                self._heartbeats_unwritten = 0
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
        self.stream.cut_off(
            AnyCall.STREAM_STALLED("the stream fell too far behind: open it again from your cursor")
        )
