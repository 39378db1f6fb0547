"""The matches and lobbies that a player can go back to."""

from contextlib import suppress

import cardhall
from cardhall.v1.lobbies_pb2 import Lobby
from cardhall.v1.matches_pb2 import Match
from cardhall_cli.failures import Failure
from cardhall_cli.requests import Join, Resume
from cardhall_cli.wording import is_free

Unfinished = Match | Lobby


async def unfinished_of(client: cardhall.AsyncClient, player_id: str) -> list[Unfinished]:
    """Those that wait for the player come first."""
    found: list[Unfinished] = [*await client.matches_by_turn()]
    with suppress(cardhall.CardhallError):  # an older server can't list lobbies
        found += await client.my_lobbies()
    return sorted(found, key=lambda each: not waits_for(each, player_id))


def waits_for(unfinished: Unfinished, player_id: str) -> bool:
    if isinstance(unfinished, Match):
        return unfinished.turn.yours
    return unfinished.host_id == player_id and not any(map(is_free, unfinished.occupants))


def request_for(unfinished: Unfinished) -> Resume | Join:
    return Resume(unfinished.table.id) if isinstance(unfinished, Match) else Join(unfinished.code)


def nothing_to_resume() -> Failure:
    return Failure("you have no unfinished match")
