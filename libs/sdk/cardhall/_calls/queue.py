"""Finding strangers to play."""

from collections.abc import AsyncGenerator
from contextlib import closing
from typing import TypedDict, Unpack

from cardhall._link import Caller
from cardhall.v1 import queue_pb2 as pb
from cardhall.v1.table_pb2 import Reservation


class Wishes(TypedDict, total=False):
    """The fields of `JoinQueueRequest`, as keyword arguments."""

    players: int
    bots_after_seconds: int | None
    no_bots: bool
    no_pauses: bool


class QueueCalls(Caller):
    async def queue(self, game: str, **wishes: Unpack[Wishes]) -> Reservation:
        """Wait for a rated match. Pass the answer to `sit`."""
        ticket = await self.join_queue(game, **wishes)
        if not ticket.HasField("reservation"):
            async for latest in self.watch_ticket():
                ticket = latest
        return ticket.reservation

    async def join_queue(self, game: str, **wishes: Unpack[Wishes]) -> pb.Ticket:
        """Make the player's one ticket, which expires unless it is watched."""
        request = pb.JoinQueueRequest(game=game, **wishes)
        return (await self._call(request, pb.JoinQueueResponse)).ticket

    async def watch_ticket(self) -> AsyncGenerator[pb.Ticket]:
        """The ticket as it waits. The last one has a `reservation`."""
        opening = [pb.WatchTicketRequest()]
        with closing(self._stream(pb.WatchTicketResponse, lambda: opening)) as stream:
            while True:
                response = await stream.receive()
                if response.HasField("ticket"):
                    yield response.ticket
                if response.ticket.HasField("reservation"):
                    return

    async def leave_queue(self) -> Reservation | None:
        """Withdraw the ticket. If it was matched first, the answer is the player's seat."""
        response = await self._call(pb.LeaveQueueRequest(), pb.LeaveQueueResponse)
        return response.reservation if response.HasField("reservation") else None
