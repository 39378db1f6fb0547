"""The operator's calls. They need the admin secret as the client's token."""

from collections.abc import AsyncGenerator

from cardhall._calls.players import PlayerCalls
from cardhall.v1 import admin_pb2 as pb
from cardhall.v1.matches_pb2 import Match
from cardhall.v1.players_pb2 import Player


class AdminCalls(PlayerCalls):
    async def admin_tables(self) -> AsyncGenerator[Match]:
        """Every table that has not ended, newest first."""
        self._warn_if_exposed(self.token)
        async for page in self._pages(pb.ListTablesRequest(), pb.ListTablesResponse):
            for match in page.matches:
                yield match

    async def admin_end_table(self, table_id: str) -> None:
        """End a table where it stands, unrated."""
        self._warn_if_exposed(self.token)
        await self._call(pb.EndTableRequest(table_id=table_id), pb.EndTableResponse)

    async def admin_players(self, *, only_banned: bool = False) -> AsyncGenerator[pb.ListedPlayer]:
        """Every player, or only the banned ones, newest account first."""
        self._warn_if_exposed(self.token)
        request = pb.ListPlayersRequest(only_banned=only_banned)
        async for page in self._pages(request, pb.ListPlayersResponse):
            for listed in page.players:
                yield listed

    async def admin_ban(self, player: str, *, lift: bool = False) -> Player:
        """Ban the player with that name or id, or lift the ban."""
        self._warn_if_exposed(self.token)
        request = pb.BanPlayerRequest(player=player, lift=lift)
        return (await self._call(request, pb.BanPlayerResponse)).player

    async def admin_reset_password(self, player: str, password: str) -> Player:
        """Give the player with that name or id a new password."""
        self._warn_if_exposed(password)
        request = pb.ResetPasswordRequest(player=player, password=password)
        return (await self._call(request, pb.ResetPasswordResponse)).player
