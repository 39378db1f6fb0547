"""Playing at a table, and watching one."""

from collections.abc import AsyncGenerator, Iterable
from contextlib import closing

from cardhall._link import Caller
from cardhall._seat import AsyncSeat, as_move
from cardhall.v1 import play_pb2 as pb
from cardhall.v1.cards_pb2 import Event, Extras, Move
from cardhall.v1.record_pb2 import Record
from cardhall.v1.table_pb2 import Reservation, Update


class TableCalls(Caller):
    async def sit(
        self,
        table: Reservation | str,
        *,
        legal_moves: bool = True,
        suggestion: bool = True,
        randomness: str | None = None,
        extras: Extras | None = None,
    ) -> AsyncSeat:
        """Take the player's seat, or go back to it. `table` is a reservation or a table's id.

        The flags say which parts of each `Prompt` to fill in. Fresh randomness is added to the
        shuffle; give your own only if you chose it after seeing the table's commitment.
        """
        place = Reservation(table_id=table) if isinstance(table, str) else table
        opening = pb.WatchRequest(
            table_id=place.table_id, legal_moves=legal_moves, suggestion=suggestion, extras=extras
        )
        seat = AsyncSeat(self, opening)
        try:
            await seat._sit(place.commitment, randomness)
        except BaseException:
            await seat.close()
            raise
        return seat

    async def watch(self, table_id: str, *, extras: Extras | None = None) -> AsyncGenerator[Update]:
        """A table's updates, until it ends. Only a seat's own player sees its cards."""
        request = pb.WatchRequest(table_id=table_id, extras=extras)
        with closing(self._stream(pb.WatchResponse, lambda: [request], table_id)) as stream:
            while True:
                response = await stream.receive()
                if response.HasField("update"):
                    request.cursor = response.update.cursor
                    yield response.update
                if response.update.HasField("result"):
                    return

    async def view(
        self,
        table_id: str,
        *,
        legal_moves: bool = False,
        suggestion: bool = False,
        extras: Extras | None = None,
    ) -> Update:
        """The table now, without events."""
        request = pb.GetViewRequest(
            table_id=table_id, legal_moves=legal_moves, suggestion=suggestion, extras=extras
        )
        return (await self._call(request, pb.GetViewResponse)).update

    async def submit_move(
        self, table_id: str, move: Move | str | None, *, prompt_id: str = ""
    ) -> pb.Receipt:
        """Make a move without a stream. None makes the game's out-of-time move."""
        request = pb.SubmitMoveRequest(
            table_id=table_id,
            prompt_id=prompt_id,
            move=None if move is None else as_move(move),
            out_of_time=move is None,
        )
        return (await self._call(request, pb.SubmitMoveResponse)).receipt

    async def preview(
        self,
        table_id: str,
        move: Move | str,
        *,
        partial: bool = False,
        extras: Extras | None = None,
    ) -> pb.PreviewMoveResponse:
        """Name a move without making it, or raise as making it would.

        With `partial`, a move that could still be completed is answered with what is `missing`.
        """
        request = pb.PreviewMoveRequest(
            table_id=table_id, move=as_move(move), partial=partial, extras=extras
        )
        return await self._call(request, pb.PreviewMoveResponse)

    async def legal_moves(self, table_id: str) -> AsyncGenerator[Move]:
        """The player's legal moves: all of them, or a sample where the choice is huge."""
        request = pb.ListLegalMovesRequest(table_id=table_id)
        async for page in self._pages(request, pb.ListLegalMovesResponse):
            for move in page.moves:
                yield move

    async def events(self, table_id: str, *, extras: Extras | None = None) -> AsyncGenerator[Event]:
        """All that the player has seen happen at a table, oldest first."""
        request = pb.ListEventsRequest(table_id=table_id, extras=extras)
        async for page in self._pages(request, pb.ListEventsResponse):
            for event in page.events:
                yield event

    async def hint(self, table_id: str) -> pb.GetHintResponse:
        """A bot's `move`, and its best few `moves`. Refused if rated, or where hints are off."""
        return await self._call(pb.GetHintRequest(table_id=table_id), pb.GetHintResponse)

    async def give_hint(
        self, table_id: str, move: Move | str, moves: Iterable[pb.HintedMove] = ()
    ) -> None:
        """For the server's bot workers: answer a request for a hint."""
        request = pb.GiveHintRequest(table_id=table_id, move=as_move(move), moves=moves)
        await self._call(request, pb.GiveHintResponse)

    async def chat(self, table_id: str, text: str) -> None:
        """Say something to the seated players."""
        await self._call(pb.SendChatRequest(table_id=table_id, text=text), pb.SendChatResponse)

    async def leave_table(self, table_id: str) -> None:
        """Give the seat to a bot. In a rated match this counts as last place."""
        await self._call(pb.LeaveTableRequest(table_id=table_id), pb.LeaveTableResponse)

    async def record(self, table_id: str) -> Record:
        """The record of a table that has ended."""
        request = pb.GetRecordRequest(table_id=table_id)
        return (await self._call(request, pb.GetRecordResponse)).record

    async def steps(
        self,
        table_id: str,
        *,
        seat: int | None = None,
        open_hands: bool = False,
        extras: Extras | None = None,
    ) -> AsyncGenerator[pb.Step]:
        """Each change in a finished match, as a seat or a spectator saw it, or with open hands."""
        request = pb.ListStepsRequest(
            table_id=table_id, seat=seat, open_hands=open_hands, extras=extras
        )
        async for page in self._pages(request, pb.ListStepsResponse):
            for step in page.steps:
                yield step
