"""What friends can do at an unrated table, besides playing."""

from cardhall._link import Caller
from cardhall.v1 import hosting_pb2 as pb


class HostingCalls(Caller):
    async def pause_table(self, table_id: str) -> None:
        """Stop play and the clock. Any player may."""
        await self._call(pb.PauseTableRequest(table_id=table_id), pb.PauseTableResponse)

    async def resume_table(self, table_id: str) -> None:
        """Carry on after a pause. Any player may."""
        await self._call(pb.ResumeTableRequest(table_id=table_id), pb.ResumeTableResponse)

    async def give_seat_to_bot(self, table_id: str, seat: int) -> None:
        """For the host: let a bot hold an absent player's seat, until they take it back."""
        request = pb.GiveSeatToBotRequest(table_id=table_id, seat=seat)
        await self._call(request, pb.GiveSeatToBotResponse)

    async def end_match(self, table_id: str) -> None:
        """For the host: end the match where it stands."""
        await self._call(pb.EndMatchRequest(table_id=table_id), pb.EndMatchResponse)

    async def change_host(self, table_id: str, seat: int) -> None:
        """For the host: make the player at that seat the host."""
        await self._call(pb.ChangeHostRequest(table_id=table_id, seat=seat), pb.ChangeHostResponse)

    async def update_table(
        self, table_id: str, *, no_hints: bool | None = None, watch_by_code: bool | None = None
    ) -> None:
        """For the host: change those settings that are given."""
        request = pb.UpdateTableRequest(
            table_id=table_id, no_hints=no_hints, watch_by_code=watch_by_code
        )
        await self._call(request, pb.UpdateTableResponse)

    async def answer_join(
        self, table_id: str, player_id: str, *, allow: bool, seat: int | None = None
    ) -> None:
        """For the host: answer one of `Table.join_requests`. `seat` defaults to the first bot's."""
        request = pb.AnswerJoinRequest(
            table_id=table_id, player_id=player_id, allow=allow, seat=seat
        )
        await self._call(request, pb.AnswerJoinResponse)

    async def take_back_move(self, table_id: str) -> None:
        """Alone against bots: undo the player's last choice in this deal, and all that followed."""
        await self._call(pb.TakeBackMoveRequest(table_id=table_id), pb.TakeBackMoveResponse)
