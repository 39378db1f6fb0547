"""The archive, on SQLite and PostgreSQL: bytes for a match, and a page of history as it grows."""

import asyncio
import random
import time
from contextlib import ExitStack
from statistics import median

import grpc
import sqlalchemy as sa
import uvloop

from benchmarks.load import platform
from benchmarks.players import Style, new_guests, play_match
from benchmarks.rounds import Figures, median_ratio
from cardhall.v1.matches_pb2 import MATCH_FILTER_HISTORY, ListMatchesRequest
from cardhall.v1.matches_pb2_grpc import MatchServiceStub
from cardhall_matchmaker.archive.rows import FinishedMatch, insert_matches
from cardhall_matchmaker.archive.tables import (
    load_summary,
    matches,
    packed_tables,
    seats,
)
from cardhall_matchmaker.database import database as database_module
from cardhall_matchmaker.database.database import Database
from cardhall_matchmaker.matches.stored import StoredMatch
from cardhall_matchmaker.matches.tables import new_table_id
from cardhall_matchmaker.storage.store import batches
from tests.support.deployment import Deployment
from tests.support.postgres import PostgresServer
from tests.support.processes import Service
from tests.support.waiting import eventually

_PARTIES = 80
_FEW, _MANY = 10_000, 1_000_000
_AT_ONCE = 100
_APART_MS = 3000  # between one copy's end and the next
_PAGES = 200


async def _play(deployment: Deployment) -> tuple[list[str], list[FinishedMatch]]:
    """Each party plays one real match. Gives the players' tokens, and what the archive got."""
    parties = [await new_guests(deployment.address, 4) for _ in range(_PARTIES)]
    style = Style(think_ms=100)  # so that the log's times are as hard to compress as real ones
    for group in batches(parties, 20):
        await asyncio.gather(
            *(play_match(deployment.address, p, style, lambda _: None) for p in group)
        )
    (hall,) = deployment.halls
    await eventually(lambda: hall.metric("cardhall_matches_archived_total") == _PARTIES)
    database = Database(deployment.database_url)
    query = sa.select(matches.c.table_id, matches.c.summary, packed_tables.c.packed)
    async with database.reading() as sql:
        rows = await sql.execute(query.join_from(matches, packed_tables))
    await database.close()
    played = [FinishedMatch(id_, load_summary(summary), log) for id_, summary, log in rows]
    return [token for party in parties for token in party], played


def _copy_of(played: FinishedMatch, ended_ms: int) -> FinishedMatch:
    match = played.stored.match()
    match.table.id = new_table_id()
    match.end_time.FromMilliseconds(ended_ms)
    series = played.stored.encoded_series
    stored = StoredMatch(match.SerializeToString(), ended_ms, encoded_series=series)
    return FinishedMatch(match.table.id, stored, played.packed)


async def _size(database: Database) -> int:
    async with database.reading() as sql:
        if sql.dialect.name == "postgresql":
            return await sql.scalar(sa.text("SELECT pg_database_size(current_database())"))
        pages = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return await sql.scalar(sa.text(pages))


async def _fill(url: str, played: list[FinishedMatch], count: int) -> float:
    """Gives the bytes that each of the first `_FEW` took, with its indexes and free space."""
    database, start = Database(url), played[0].stored.ended_ms
    empty = await _size(database)
    for first in range(0, _FEW, _AT_ONCE):
        numbers = range(first, first + _AT_ONCE)
        batch = [_copy_of(played[n % len(played)], start + n * _APART_MS) for n in numbers]
        async with database.writing() as sql:
            await insert_matches(sql, batch)
    size = await _size(database) - empty
    # The rest are later copies of those. They leave out the packed tables, which no page reads.
    for copy in range(1, count // _FEW):
        async with database.writing() as sql:
            for table in (matches, seats):
                changed = {
                    "table_id": table.c.table_id + str(copy),
                    "ended_ms": table.c.ended_ms + copy * _FEW * _APART_MS,
                }
                originals = sa.select(matches.c.table_id).where(
                    matches.c.ended_ms < start + _FEW * _APART_MS
                )
                rows = sa.select(*(changed.get(column.name, column) for column in table.c))
                rows = rows.where(table.c.table_id.in_(originals))
                await sql.execute(table.insert().from_select(table.c.keys(), rows))
    async with database.writing() as sql:
        if sql.dialect.name == "postgresql":
            await sql.exec_driver_sql("ANALYZE")  # as autovacuum would have
        if await sql.scalar(sa.select(sa.func.count()).select_from(matches)) != count:
            raise RuntimeError("the archive has the wrong number of matches")
    await database.close()
    return size / _FEW


def _page_ms(matchmaker: Service, tokens: list[str], seed: int) -> float:
    """The median time for a player's first page and their second, of 50 matches each."""
    times = []
    with grpc.insecure_channel(matchmaker.address) as channel:
        for token in random.Random(seed).sample(tokens, _PAGES // 2):
            request = ListMatchesRequest(filter=MATCH_FILTER_HISTORY)
            for _ in range(2):
                started = time.perf_counter()
                page = MatchServiceStub(channel).ListMatches(
                    request, metadata=[("authorization", f"Bearer {token}")]
                )
                times.append(1000 * (time.perf_counter() - started))
                if len(page.matches) != 50:
                    raise RuntimeError("a page of history is short")
                request.page_token = page.next_page_token
    return median(times)


def measure(rounds: int, many: int = _MANY) -> Figures:
    database_module.TIMEOUT_SECONDS = 600  # for this process, which fills the databases
    kb, page_ms, ratios = {}, {}, {}
    with ExitStack() as stack:
        deployment = stack.enter_context(platform(TURN_SECONDS=3600))
        tokens, played = uvloop.run(_play(deployment))
        folder = deployment.folder
        postgres = stack.enter_context(PostgresServer("postgres", folder))
        urls = {
            "sqlite": [f"sqlite:///{folder}/{name}.sqlite" for name in ("few", "many")],
            "postgresql": [postgres.new_database() for _ in range(2)],
        }
        for kind, pair in urls.items():
            servers = []
            for url, count in zip(pair, (_FEW, many), strict=True):
                kb[kind] = uvloop.run(_fill(url, played, count)) / 1000
                server = Service(f"{kind}-{count}", folder, "cardhall_matchmaker")
                server.settings = deployment.halls[0].settings | server.settings
                server.settings["DATABASE_URL"] = url
                servers.append(stack.enter_context(server))
            turns = [[_page_ms(each, tokens, seed) for each in servers] for seed in range(rounds)]
            few, most = zip(*turns, strict=True)
            page_ms[kind], ratios[kind] = [median(few), median(most)], median_ratio(most, few)
    return {
        "archive_kb_per_match": max(kb.values()),
        "archive_kb_by_database": kb,
        "history_page_at_100x_matches": max(ratios.values()),
        "history_page_ms_at_1x_and_100x": page_ms,
    }
