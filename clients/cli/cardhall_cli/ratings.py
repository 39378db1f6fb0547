"""What a match did to the player's rating."""

import asyncio
from contextlib import suppress

import cardhall
from cardhall.v1.matches_pb2 import Match, RatingChange
from cardhall.v1.table_pb2 import Update
from cardhall_cli.seats import own_seat

_LONGEST_WAIT_SECONDS = 10
_ASK_EVERY_SECONDS = 0.2


def own_change(match: Match) -> RatingChange | None:
    return next((each for each in match.rating_changes if each.seat == own_seat(match)), None)


async def await_rating_change(client: cardhall.AsyncClient, last: Update) -> RatingChange | None:
    """Ratings change a moment after a match ends. None if it was unrated, or they are late."""
    if not (last.table.rated and last.HasField("seat")):
        return None
    with suppress(TimeoutError, cardhall.CardhallError):
        async with asyncio.timeout(_LONGEST_WAIT_SECONDS):
            while True:
                match = await client.match(last.table.id)
                if match.HasField("result"):
                    return own_change(match)
                await asyncio.sleep(_ASK_EVERY_SECONDS)
    return None
