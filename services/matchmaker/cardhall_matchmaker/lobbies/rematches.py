"""Telling players that someone wants to play them again."""

from cardhall.v1 import lobbies_pb2
from cardhall_matchmaker.lobbies.lobby import LOBBIES, rematches_for
from cardhall_matchmaker.storage.hall import Hall


async def rematches_awaiting(hall: Hall, player_id: str) -> list[lobbies_pb2.Lobby]:
    """The open rematches with a free seat for this player, newest first."""
    codes = await rematches_for(player_id).ids(hall)
    return [
        lobby.message()
        async for _, lobby in hall.readable(LOBBIES, codes[::-1])
        if lobby and lobby.awaits(player_id)
    ]
