"""What the archive's tests share."""

import asyncio
from contextlib import suppress

import sqlalchemy as sa

from cardhall.v1.matches_pb2 import Match
from cardhall.v1.table_pb2 import TABLE_STATUS_FINISHED
from cardhall_matchmaker.archive.backlog import BACKLOG
from cardhall_matchmaker.archive.rows import FinishedMatch, insert_matches
from cardhall_matchmaker.database.columns import metadata
from cardhall_matchmaker.matches.stored import StoredMatch
from cardhall_matchmaker.matches.tables import new_table_id
from cardhall_runtime.compression import decompress
from cardhall_runtime.errors import Refusal
from tests.support.waiting import eventually

ONE_DEAL = {"game": "end320", "players": 2, "options": {"deals": "1"}}


async def open_table(host, guest, **settings):
    code = await host.host(ONE_DEAL | settings, start_when_full=True)
    table_id = (await guest.JoinLobby(code=code)).lobby.table_id
    return (await host.GetMatch(table_id=table_id)).match.table


async def finish(table, *players):
    await asyncio.gather(*(player.play_out(table) for player in players))
    return await players[0].wait_for_result(table.id)


async def play(host, guest, **settings):
    """Gives the ended match."""
    return await finish(await open_table(host, guest, **settings), host, guest)


async def archived(redis):
    await eventually(lambda: not (redis.keys("*:ended") or redis.exists(BACKLOG)), "the archive")


async def forget(redis, table_id):
    """Once the match is archived, skip to when Redis has forgotten it."""
    await archived(redis)
    keys = redis.keys(f"*{table_id}*")
    assert keys
    for key in keys:
        assert 0 < redis.ttl(key) <= 3600, key
    redis.delete(*keys)


async def count(database, table):
    async with database.reading() as sql:
        return await sql.scalar(sa.select(sa.func.count()).select_from(table))


async def everything_in(database):
    """All its values as bytes, with whatever is compressed laid open."""
    found = []
    async with database.reading() as sql:
        for table in metadata.sorted_tables:
            for value in (each for row in await sql.execute(table.select()) for each in row):
                found.append(value if isinstance(value, bytes) else str(value).encode())
                with suppress(Refusal):
                    found.append(decompress(found[-1]))
    return b"\n".join(found)


def made_up_match(
    seats, places, ended_ms, *, game="big-two", listed=True, rating=None, never_came=None, **table
):
    """Each seat is a client or a bot's level. `rating` is the first seat's, afterwards."""
    occupants = [
        {"bot_level": each} if isinstance(each, str) else {"player_id": each.id, "name": each.name}
        for each in seats
    ]
    match = Match(
        table={
            "id": new_table_id(),
            "settings": {"game": game, "listed": listed},
            "status": TABLE_STATUS_FINISHED,
            "occupants": occupants,
            **table,
        },
        result={"places": places, "totals": [10 * place for place in places]},
        rating_changes=[{"seat": 0, "after": rating}] if rating else [],
    )
    if never_came is not None:
        match.table.occupants[never_came].away = True
    match.end_time.FromMilliseconds(ended_ms)
    return FinishedMatch(match.table.id, StoredMatch(match.SerializeToString(), ended_ms), None)


async def put_in_archive(database, *finished):
    async with database.writing() as sql:
        return await insert_matches(sql, finished)
