"""Follows requests for a rematch, and words the messages about them."""

from collections.abc import Callable
from contextlib import suppress

import cardhall
from cardhall.v1.lobbies_pb2 import Lobby
from cardhall_cli.servers import Server


async def follow_rematches(
    client: cardhall.AsyncClient, show: Callable[[list[Lobby]], None]
) -> None:
    """Ends quietly if the server refuses, as an older server does."""
    with suppress(cardhall.CardhallError):
        async for lobbies in client.watch_rematches():
            show(lobbies)
    show([])


def who_asks(lobby: Lobby) -> str:
    names = [each.name for each in lobby.occupants if each.player_id]
    return f"{', '.join(names)} {'want' if names[1:] else 'wants'} a rematch"


def rematch_invitation(server: Server, lobby: Lobby) -> list[str]:
    start = "The rematch starts when every seat is filled."
    if server.is_on_this_machine:
        return [
            start,
            "A player who has quit joins with this, and their own --server or --profile:",
            f"  cardhall rematch {lobby.rematch_of}",
        ]
    command = server.command("rematch", lobby.rematch_of, for_a_friend=True)
    return [start, "A player who has quit joins with:", f"  {command}"]
