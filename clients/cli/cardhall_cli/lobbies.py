"""What both front ends need to know about a lobby and its invite code."""

import cardhall
from cardhall.v1.games_pb2 import Game
from cardhall.v1.lobbies_pb2 import Lobby
from cardhall.v1.table_pb2 import TableSettings
from cardhall_cli.codes import LOBBY_CODE_LENGTH, code_length
from cardhall_cli.durations import HOUR
from cardhall_cli.requests import Rules
from cardhall_cli.servers import Server

BEGUN = "The match has begun, but a bot has a seat that you could take over."
AWAITING_ANSWER = "Waiting for the host to let you take over a bot's seat."


def is_slow(lobby: Lobby) -> bool:
    """A slow game's players come and go, so quitting keeps their seats."""
    return lobby.settings.turn_seconds >= HOUR


def how_to_return(server: Server, lobby: Lobby) -> str:
    return f"to come back, run: {server.command('join', lobby.code)}"


def rules_of(game: Game, settings: TableSettings) -> Rules:
    """What a host would have chosen to get these settings: defaults are left out."""
    return Rules(
        game.id,
        settings.players,
        cardhall.changed_options(game, settings.options),
        settings.turn_seconds if settings.HasField("turn_seconds") else None,
        settings.bot_pause_ms if settings.HasField("bot_pause_ms") else None,
        settings.no_hints,
        settings.watch_by_code,
    )


async def allow_changes(client: cardhall.AsyncClient, lobby: Lobby) -> None:
    """Stops a rematch from starting by itself while its host changes it."""
    if lobby.rematch_of and lobby.start_when_full:
        await client.join_rematch(lobby.rematch_of, with_changes=True)


async def table_to_watch(client: cardhall.AsyncClient, typed: str) -> str:
    """From a table's id, or from an invite code, which is shorter than any id."""
    is_code = code_length(typed) == LOBBY_CODE_LENGTH
    return await client.find_table(typed) if is_code else typed
