"""Gathering players for a table, by invite code."""

from collections.abc import AsyncGenerator
from contextlib import closing
from typing import Unpack

from cardhall._calls.games import Settings, table_settings
from cardhall._link import Caller
from cardhall.v1 import lobbies_pb2 as pb
from cardhall.v1.table_pb2 import Reservation


class LobbyCalls(Caller):
    async def create_lobby(
        self, game: str, *, start_when_full: bool = False, **settings: Unpack[Settings]
    ) -> pb.Lobby:
        """Open a lobby, as its host. Others join it by its `code`."""
        request = pb.CreateLobbyRequest(
            settings=table_settings(game, settings), start_when_full=start_when_full
        )
        return (await self._call(request, pb.CreateLobbyResponse)).lobby

    async def join_lobby(self, code: str, *, ask_for_seat: bool = False) -> pb.Lobby:
        """Take a free seat in a lobby.

        If its match has begun, `ask_for_seat` asks the host for a bot's seat, and
        `wait_for_table` waits for the answer.
        """
        request = pb.JoinLobbyRequest(code=code, ask_for_seat=ask_for_seat)
        return (await self._call(request, pb.JoinLobbyResponse)).lobby

    async def find_table(self, code: str) -> str:
        """The id of an invite code's table, if its host allows watching. Pass it to `watch`."""
        return (await self._call(pb.FindTableRequest(code=code), pb.FindTableResponse)).table_id

    async def join_rematch(self, table_id: str, *, with_changes: bool = False) -> pb.Lobby:
        """Join the lobby for playing an ended match again. It starts when it is full.

        If its host asks `with_changes`, it waits for `start_lobby`, and its code admits anyone.
        """
        request = pb.JoinRematchRequest(table_id=table_id, with_changes=with_changes)
        return (await self._call(request, pb.JoinRematchResponse)).lobby

    async def watch_rematches(self) -> AsyncGenerator[list[pb.Lobby]]:
        """The rematches that others have asked this player for, now and at each change.

        To accept one, pass its `rematch_of` to `join_rematch`.
        """
        opening, shown = [pb.WatchRematchesRequest()], None
        with closing(self._stream(pb.WatchRematchesResponse, lambda: opening)) as stream:
            while True:
                if (lobbies := (await stream.receive()).lobbies) != shown:
                    shown = list(lobbies)
                    yield list(lobbies)

    async def watch_lobby(self, code: str) -> AsyncGenerator[pb.Lobby]:
        """The lobby now, and at each change. The last one has a `reservation`."""
        opening = [pb.WatchLobbyRequest(code=code)]
        with closing(self._stream(pb.WatchLobbyResponse, lambda: opening)) as stream:
            while True:
                response = await stream.receive()
                if response.HasField("lobby"):
                    yield response.lobby
                if response.lobby.HasField("reservation"):
                    return

    async def wait_for_table(self, code: str) -> Reservation:
        """Wait until the lobby's table is made. Pass the answer to `sit`."""
        reservation = Reservation()
        async for lobby in self.watch_lobby(code):
            reservation = lobby.reservation
        return reservation

    async def leave_lobby(self, code: str) -> None:
        """Give up the seat, or the request for one. When the host leaves, the lobby closes."""
        await self._call(pb.LeaveLobbyRequest(code=code), pb.LeaveLobbyResponse)

    async def update_lobby(self, code: str, game: str, **settings: Unpack[Settings]) -> pb.Lobby:
        """For the host: replace all of the settings."""
        request = pb.UpdateLobbyRequest(code=code, settings=table_settings(game, settings))
        return (await self._call(request, pb.UpdateLobbyResponse)).lobby

    async def add_bots(self, code: str, *, level: str = "", count: int = 0) -> pb.Lobby:
        """For the host: put bots in `count` free seats, or in all of them."""
        request = pb.AddBotsRequest(code=code, level=level, count=count)
        return (await self._call(request, pb.AddBotsResponse)).lobby

    async def clear_seat(self, code: str, seat: int) -> pb.Lobby:
        """For the host: remove a bot, or a player, who may then not join again."""
        request = pb.ClearSeatRequest(code=code, seat=seat)
        return (await self._call(request, pb.ClearSeatResponse)).lobby

    async def start_lobby(self, code: str) -> Reservation:
        """For the host: make the table. Pass the answer to `sit`."""
        response = await self._call(pb.StartLobbyRequest(code=code), pb.StartLobbyResponse)
        return response.lobby.reservation

    async def my_lobbies(self) -> list[pb.Lobby]:
        """The open lobbies in which the player has a seat, newest first."""
        return list((await self._call(pb.ListMyLobbiesRequest(), pb.ListMyLobbiesResponse)).lobbies)

    async def public_lobbies(self, game: str = "") -> AsyncGenerator[pb.Lobby]:
        """The public lobbies that have a free seat."""
        async for page in self._pages(pb.ListLobbiesRequest(game=game), pb.ListLobbiesResponse):
            for lobby in page.lobbies:
                yield lobby
