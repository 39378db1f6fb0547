"""Follows requests for a rematch, and words the messages about them."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import cardhall
from cardhall.v1.games_pb2 import Game
from cardhall.v1.lobbies_pb2 import Lobby
from cardhall.v1.matches_pb2 import Series
from cardhall_cli.servers import Server, best_effort
from cardhall_cli.text import counted
from cardhall_cli.wording import label_for

_ASK_EVERY_SECONDS = 0.2


async def follow_rematches(
    client: cardhall.AsyncClient, show: Callable[[list[Lobby]], None]
) -> None:
    """Ends quietly if the server refuses, as an older server does."""
    with suppress(cardhall.CardhallError):
        async for lobbies in client.watch_rematches():
            show(lobbies)
    show([])


async def await_series(client: cardhall.AsyncClient, table_id: str) -> Series:
    """The running score after a rematch. It is empty after a first match, or if it is late."""
    async with best_effort():
        match = await client.match(table_id)
        while match.series.matches and not match.HasField("end_time"):
            await asyncio.sleep(_ASK_EVERY_SECONDS)
            match = await client.match(table_id)
        if match.series.matches > 1:
            return match.series
    return Series()


def series_lines(game: Game, series: Series) -> list[str]:
    if not series.matches:
        return []
    # A rematch of another game doesn't know what the totals so far have counted.
    unit = label_for(game, game.total_unit) if game.id == series.game else "in all"
    return [
        f"Running score after {series.matches} {'match' if series.matches == 1 else 'matches'}:",
        *(f"  {it.name}: {counted(it.wins, 'win')}, {it.total} {unit}" for it in series.scores),
    ]


def who_asks(lobby: Lobby) -> str:
    names = [each.name for each in lobby.occupants if each.player_id]
    return f"{', '.join(names)} {'want' if names[1:] else 'wants'} a rematch"


def rematch_invitation(server: Server, lobby: Lobby) -> list[str]:
    if not lobby.start_when_full:
        join = server.command("join", lobby.code, for_a_friend=not server.is_on_this_machine)
        return [f"The rematch is open to anyone who has the code {lobby.code}:", f"  {join}"]
    start = "The rematch starts when every seat is filled."
    if server.is_on_this_machine:
        return [
            start,
            "A player who has quit joins with this, and their own --server or --profile:",
            f"  cardhall rematch {lobby.rematch_of}",
        ]
    command = server.command("rematch", lobby.rematch_of, for_a_friend=True)
    return [start, "A player who has quit joins with:", f"  {command}"]
