"""A seat at a table, played over one stream."""

import asyncio
import secrets
from collections import deque
from collections.abc import AsyncGenerator, Callable
from typing import Self

from grpc import StatusCode

from cardhall._errors import Refused, error_for, from_refusal
from cardhall._link import Caller, Retries, new_request_id
from cardhall.v1 import play_pb2 as pb
from cardhall.v1.cards_pb2 import Move, Prompt
from cardhall.v1.table_pb2 import TABLE_STATUS_WAITING, Result, Update


def as_move(move: Move | str) -> Move:
    return Move(text=move) if isinstance(move, str) else move


class AsyncSeat:
    """Made by `AsyncClient.sit`. One task may read it while others move.

    It reconnects by itself, misses no update, and makes each move exactly once.
    """

    presence: frozenset[int] | None = None
    """The seats whose players are connected. None unless the extra `presence` reports it."""
    on_presence: Callable[[], object] | None = None
    """Set this to be called whenever `presence` is reported, while the seat is being read."""

    def __init__(self, caller: Caller, opening: pb.WatchRequest) -> None:
        self._caller = caller
        self._opening = opening  # its cursor follows the updates as they arrive
        self._stream = caller._stream(pb.PlayResponse, self._reopening, opening.table_id)
        self._receiving = asyncio.Lock()
        self._unread: deque[Update] = deque()
        self._unanswered: dict[str, pb.PlayRequest] = {}
        self._replies: dict[str, pb.Reply] = {}
        self._shown = self._newest = Update()
        self._offered = self._answered = self._stored = ""  # prompt ids
        self._randomness: str | None = None
        self._seated = True

    @property
    def table_id(self) -> str:
        return self._opening.table_id

    @property
    def update(self) -> Update:
        """The last whole picture of the table that was read."""
        return self._shown

    @property
    def prompt(self) -> Prompt | None:
        """The question in `update`, unless it is answered or known to be past."""
        prompt = self._shown.prompt
        is_open = prompt.id not in ("", self._answered) and prompt.id == self._newest.prompt.id
        return prompt if is_open else None

    @property
    def result(self) -> Result | None:
        """How the match ended, once the last update has been read."""
        return self._shown.result if self._shown.HasField("result") else None

    @property
    def randomness(self) -> str | None:
        """What this seat added to the shuffle. None if that is not known, or it came too late."""
        return self._randomness

    async def updates(self) -> AsyncGenerator[Update]:
        """Each update that has not been read yet, until the match ends."""
        while True:
            await self._receive_until(lambda: bool(self._unread))
            if not self._unread:
                return
            update = self._unread.popleft()
            if update.HasField("table"):
                self._shown = update
            yield update

    async def prompts(self) -> AsyncGenerator[Prompt]:
        """Each question to this seat, once, until the match ends."""
        async for _ in self.updates():
            if (prompt := self.prompt) and prompt.id != self._offered:
                self._offered = prompt.id
                yield prompt

    async def move(self, move: Move | str, *, prompt_id: str = "") -> pb.Receipt:
        """Answer the last prompt that was read, and return once the move is stored.

        Raises `BadRequest` if it is unreadable, `Refused` if it is illegal, and `StalePrompt` if it
        comes too late. Nothing has then changed.
        """
        prompt_id = prompt_id or self._shown.prompt.id
        if not prompt_id:
            raise error_for(StatusCode.FAILED_PRECONDITION, "NOT_YOUR_TURN", "it is not your turn")
        request = pb.SubmitMoveRequest(
            request_id=new_request_id(), prompt_id=prompt_id, move=as_move(move)
        )
        answered_before, self._answered = self._answered, prompt_id
        try:
            if reply := await self._ask(request.request_id, pb.PlayRequest(move=request)):
                return reply.receipt
            # The stream ended with the match. The same id tells whether this move was part of it.
            request.table_id = self.table_id
            return (await self._caller._call(request, pb.SubmitMoveResponse)).receipt
        except BaseException:
            if self._answered == prompt_id:
                self._answered = answered_before
            raise

    async def take_back(self) -> None:
        """Take the seat back from the bot that holds it."""
        request = pb.TakeSeatRequest(
            request_id=new_request_id(),
            commitment=self._shown.table.commitment,
            randomness=self._randomness or "",
        )
        if not self._has_ended():
            await self._ask(request.request_id, pb.PlayRequest(take_seat=request))

    async def close(self) -> None:
        """Hang up. The seat stays the player's, to `sit` in again."""
        self._stream.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _sit(self, commitment: str, randomness: str | None) -> None:
        await self._receive_until(lambda: self._newest.HasField("table"))
        self._shown = first = self._newest
        if commitment and commitment != first.table.commitment:
            message = "the table's commitment is not the one it was made with"
            raise Refused(StatusCode.FAILED_PRECONDITION, "COMMITMENT_CHANGED", message)
        if not first.HasField("seat"):
            message = "you have no seat at this table, but you may watch it"
            raise error_for(StatusCode.PERMISSION_DENIED, "NOT_SEATED", message)
        self._seated = first.table.occupants[first.seat].seated
        if self._seated:
            self._randomness = randomness
        elif first.table.status == TABLE_STATUS_WAITING:
            self._randomness = randomness or secrets.token_hex(16)
        await self.take_back()

    async def _ask(self, request_id: str, request: pb.PlayRequest) -> pb.Reply | None:
        """The reply, or None if the match ended first."""
        retries = Retries(self._caller._link)
        while True:
            self._unanswered[request_id] = request
            self._stream.send_if_open(request)
            try:
                await self._receive_until(lambda: request_id in self._replies)
            finally:
                self._unanswered.pop(request_id, None)
                reply = self._replies.pop(request_id, None)
            if not reply or not reply.HasField("refusal"):
                return reply
            await retries.wait_or_raise(from_refusal(reply.refusal))

    def _reopening(self) -> list[pb.PlayRequest]:
        return [pb.PlayRequest(open=self._opening), *self._unanswered.values()]

    def _has_ended(self) -> bool:
        return self._newest.HasField("result")

    async def _receive_until(self, done: Callable[[], bool]) -> None:
        # Whichever task is waiting receives for all of them, a message at a time.
        while not (done() or self._has_ended()):
            async with self._receiving:
                if not (done() or self._has_ended()):
                    self._file(await self._stream.receive())

    def _file(self, response: pb.PlayResponse) -> None:
        if response.HasField("update"):
            self._note(response.update)
        if response.HasField("presence"):
            self.presence = frozenset(response.presence.seats)
            if self.on_presence:
                self.on_presence()
        if request := self._unanswered.pop(response.reply.request_id, None):
            self._replies[response.reply.request_id] = response.reply
            if response.reply.HasField("receipt"):
                self._stored = request.move.prompt_id

    def _note(self, update: Update) -> None:
        self._opening.cursor = update.cursor
        self._unread.append(update)
        if update.HasField("table"):
            self._newest = update
        # A sealed answer doesn't move the cursor, so losing one brings no reset.
        may_be_lost = update.reset or (update.prompt.sealed and update.prompt.id == self._stored)
        if may_be_lost and not self._unanswered and update.prompt.id == self._answered:
            # The server was restored from before that move, and really is asking again.
            self._offered = self._answered = self._stored = ""
        if not self._seated:
            self._note_seating(update)
        if self._has_ended():
            self._stream.close()

    def _note_seating(self, update: Update) -> None:
        for event in update.events:
            if event.kind == "deal_started":
                self._randomness = None
            elif event.kind == "seated" and event.seat == self._shown.seat:
                self._seated = True
                return
