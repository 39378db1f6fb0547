"""Matches move to the database exactly once, and read the same from there."""

import asyncio

import pytest

from cardhall_engine.reasons import Reason as EngineReason
from cardhall_matchmaker.archive import archiver, backlog
from cardhall_matchmaker.archive.backlog import BACKLOG
from cardhall_matchmaker.archive.rows import FinishedMatch
from cardhall_matchmaker.archive.tables import matches, packed_tables, seats
from cardhall_matchmaker.database.database import Database
from cardhall_matchmaker.matches.stored import MATCHES, history_of
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.storage.store import MatchmakerStore, Transaction
from cardhall_runtime.errors import AnyCall
from cardhall_runtime.packed_tables import forget_archived, keep_until_archived, table_keys
from cardhall_runtime.settings import DAY
from cardhall_runtime.store import Store
from tests.matchmaker.archiving import (
    ONE_DEAL,
    archived,
    count,
    finish,
    forget,
    made_up_match,
    open_table,
    play,
    put_in_archive,
)
from tests.matchmaker.raw_clients import outcome, refused
from tests.support.postgres import PostgresServer
from tests.support.waiting import eventually


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/a ?%41 #.sqlite"


@pytest.fixture
async def connection(own_redis):
    store = Store(own_redis.url)
    yield store
    await store.close()


async def all_that_shows(player, table):
    at = {"table_id": table.id}
    return [
        await player.ListMatches(filter="MATCH_FILTER_HISTORY"),
        await player.GetMatch(**at),
        await player.GetRecord(**at),
        await player.ListSteps(**at, seat=0),
        await player.ListEvents(**at),
        await player.ListEvents(**at, page_size=2, page_token=f"{table.id}@1"),
        await player.GetView(**at),
        await outcome(player.TakeSeat(**at, commitment=table.commitment)),
        await outcome(player.SubmitMove(**at, out_of_time=True)),
        [each async for each in player.Watch(**at) if each.HasField("update")],
    ]


async def test_a_match_reads_the_same_after_redis_has_forgotten_it(serve, database_url):
    servers = await serve(database_url=database_url)
    ann, bob, watcher = await servers.guests(3)
    table = await open_table(ann, bob)
    await ann.SendChat(table_id=table.id, text="good luck")
    await finish(table, ann, bob)
    before = [await all_that_shows(each, table) for each in (ann, watcher)]
    assert "good luck" in str(before[0]) and "good luck" not in str(before[1])
    assert before[0][3].steps[0].HasField("time")

    await archived(servers.redis)
    table_key, log, requests = table_keys(table.id)
    assert 0 < servers.redis.ttl(log) <= 300 < min(map(servers.redis.ttl, (table_key, requests)))
    servers.redis.delete(log)
    assert [await all_that_shows(each, table) for each in (ann, watcher)] == before

    await forget(servers.redis, table.id)
    assert [await all_that_shows(each, table) for each in (ann, watcher)] == before
    assert not servers.redis.keys(f"*{table.id}*") and not servers.redis.keys("*history*")
    for unknown in ("aaaaaaaaaaaaaaaa", "nul\0"):
        with refused(EngineReason.TABLE_NOT_FOUND):
            await ann.GetRecord(table_id=unknown)
        with refused(Reason.NO_SUCH_MATCH):
            await ann.GetMatch(table_id=unknown)

    await ann.JoinRematch(table_id=table.id)
    again = (await bob.JoinRematch(table_id=table.id)).lobby.reservation
    match = await finish((await ann.GetMatch(table_id=again.table_id)).match.table, ann, bob)
    assert match.series.matches == 2


async def test_a_removed_player_is_still_kept_from_an_archived_table(serve, sqlite_url):
    servers = await serve(database_url=sqlite_url)
    ann, bob, removed = await servers.guests(3)
    code = await ann.host(ONE_DEAL)
    await removed.JoinLobby(code=code)
    await ann.ClearSeat(code=code, seat=1)
    await bob.JoinLobby(code=code)
    table_id = (await ann.StartLobby(code=code)).lobby.table_id
    await servers.admin.EndTable(table_id=table_id)
    await forget(servers.redis, table_id)
    assert (await bob.GetRecord(table_id=table_id)).record.table == table_id
    with refused(EngineReason.REMOVED_FROM_LOBBY):
        await removed.GetRecord(table_id=table_id)
    with refused(Reason.REMOVED_BY_HOST):
        await removed.GetMatch(table_id=table_id)


async def test_a_request_id_used_again_much_later_makes_a_table_of_its_own(serve, sqlite_url):
    servers = await serve(database_url=sqlite_url)
    ann = await servers.guest()

    async def start():
        return (await ann.PlayBots(request_id="start", settings=ONE_DEAL)).reservation.table_id

    first = await start()
    assert await start() == first
    await servers.admin.EndTable(table_id=first)
    await forget(servers.redis, first)
    servers.redis.delete(*servers.redis.keys("*:planned:*"))
    assert await start() != first


async def test_a_crash_after_the_commit_archives_nothing_twice(
    serve, database, database_url, monkeypatch
):
    let_go, crashes = archiver.Archiver._let_go, []

    async def crash_twice(self, finished):
        crashes.append(finished.table_id)
        if len(crashes) <= 2:
            raise AnyCall.STORAGE_AWAY("killed")
        await let_go(self, finished)

    monkeypatch.setattr(archiver.Archiver, "_let_go", crash_twice)
    monkeypatch.setattr(archiver, "LEASE_MS", 100)
    servers = await serve(database_url=database_url)
    ann, bob = await servers.guests(2)
    table_id = (await play(ann, bob)).table.id
    await eventually(lambda: crashes)
    assert await ann.table_ids("HISTORY") == [table_id]  # it is in both stores now
    await archived(servers.redis)
    assert len(crashes) == 3
    assert [await count(database, each) for each in (matches, seats, packed_tables)] == [1, 2, 1]


async def test_replicas_that_write_the_same_matches_write_each_once(database, database_url):
    batch = [made_up_match(["easy", "hard"], [1, 2], at) for at in range(30)]
    other = Database(database_url)
    first, second = await asyncio.gather(
        put_in_archive(database, *batch), put_in_archive(other, *batch[::-1])
    )
    await other.close()
    assert sorted(first + second) == sorted(each.table_id for each in batch)
    assert await count(database, seats) == 60


async def test_a_match_that_ends_again_after_a_restore_keeps_its_later_ending(database):
    earlier, later = (made_up_match(["easy", "hard"], [1, 2], at) for at in (1000, 2000))
    later = FinishedMatch(earlier.table_id, later.stored, None)
    for each in (earlier, later, earlier):
        await put_in_archive(database, each)
    async with database.reading() as sql:
        assert [row.ended_ms for row in await sql.execute(seats.select())] == [2000, 2000]


async def test_play_goes_on_while_the_database_is_down(serve, tmp_path, monkeypatch):
    monkeypatch.setattr("cardhall_matchmaker.archive.jobs._CHECK_SECONDS", 0.1)
    monkeypatch.setattr(archiver, "LEASE_MS", 100)
    with PostgresServer("postgres", tmp_path) as postgres:
        postgres.kill()  # even before the schema is made
        servers = await serve(database_url=postgres.url)
        ann, bob = await servers.guests(2)
        table_id = (await play(ann, bob)).table.id
        record = await ann.GetRecord(table_id=table_id)
        await ann.JoinRematch(table_id=table_id)
        await eventually(lambda: not servers.redis.keys("*:ended"))
        assert {servers.redis.ttl(key) for key in servers.redis.keys(f"*{table_id}*")} == {-1}
        with refused(AnyCall.DATABASE_AWAY, "play goes on"):
            await ann.table_ids("HISTORY")

        postgres.start()
        await forget(servers.redis, table_id)
        assert await ann.table_ids("HISTORY") == [table_id]
        assert await ann.GetRecord(table_id=table_id) == record

        postgres.kill()
        with refused(AnyCall.DATABASE_AWAY):
            await ann.GetRecord(table_id=table_id)


async def test_matches_from_before_the_database_move_over_though_the_migration_is_killed(
    serve, database, database_url, connection, monkeypatch
):
    servers = await serve()
    ann, bob = await servers.guests(2)
    tables = [each.table for each in await asyncio.gather(*(play(ann, bob) for _ in range(3)))]
    before = [await all_that_shows(ann, each) for each in tables]
    assert 29 * DAY < servers.redis.ttl(table_keys(tables[0].id)[0]) <= 30 * DAY
    with refused(AnyCall.NO_DATABASE, "CARDHALL_DATABASE_URL"):
        await ann.GetPlayerPage()
    await serve.stop()

    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(backlog, "add_to_backlog", lambda *_: 1 / 0)
        await backlog.migrate(MatchmakerStore(connection))
    ann.servers = servers = await serve(database_url=database_url)

    async def all_moved():
        return await count(database, matches) == 3

    await eventually(all_moved)
    await archived(servers.redis)
    await backlog.migrate(MatchmakerStore(connection))
    for table in tables:
        await keep_until_archived(connection, table.id)  # as a slow replica might
        await forget(servers.redis, table.id)
    assert [await all_that_shows(ann, each) for each in tables] == before


async def test_history_pages_through_both_stores_in_order(
    serve, database, database_url, connection
):
    servers = await serve(database_url=database_url)
    ann, bob = await servers.guests(2)
    games = ["big-two", "khanhoo"]
    # Several end in the same millisecond. A third are in Redis alone, and a third are in both.
    played = [made_up_match([ann, bob], [1, 2], n // 4 + 1, game=games[n % 2]) for n in range(18)]
    await put_in_archive(database, *played[::3], *played[1::3])
    tx = Transaction(MatchmakerStore(connection))
    for each in played[1::3] + played[2::3]:
        each.stored.archived = True  # so that the migration leaves it where it is
        tx.put(MATCHES, each.table_id, each.stored)
        history_of(ann.id).add(tx, each.stored.ended_ms, each.table_id)
    await tx.commit()

    for size, game in [(1, ""), (4, ""), (6, ""), (50, ""), (2, "khanhoo")]:
        listed, token = [], ""
        while token or not listed:
            page = await ann.ListMatches(
                filter="MATCH_FILTER_HISTORY", game=game, page_size=size, page_token=token
            )
            assert 0 < len(page.matches) <= size
            listed, token = listed + [each.table.id for each in page.matches], page.next_page_token
        wanted = played[1::2] if game else played
        newest_first = sorted((each.stored.ended_ms, each.table_id) for each in wanted)[::-1]
        assert listed == [table_id for _, table_id in newest_first]
    for token in ("nonsense", history_of(ann.id)._token_for("zz.\0")):
        with refused(AnyCall.BAD_PAGE_TOKEN):
            await ann.table_ids("HISTORY", page_token=token)


async def test_matches_are_kept_for_good_unless_record_days_is_set(serve, database, database_url):
    servers = await serve(database_url=database_url)
    ann, bob = await servers.guests(2)
    await put_in_archive(database, *(made_up_match([ann, bob], [1, 2], n) for n in range(150)))
    await archiver.Archiver(None, database, None).delete_expired()
    table_id = (await play(ann, bob)).table.id
    await archived(servers.redis)
    assert await count(database, matches) == 151
    await serve.stop()

    ann.servers = await serve(database_url=database_url, record_days=1)

    async def only_the_new_one():
        return await ann.table_ids("HISTORY") == [table_id]

    await eventually(only_the_new_one)
    assert [await count(database, each) for each in (matches, seats, packed_tables)] == [1, 2, 1]


async def test_a_damaged_match_holds_up_no_other(serve, sqlite_url, connection):
    servers = await serve(database_url=sqlite_url)
    ann, bob = await servers.guests(2)
    servers.redis.set(MATCHES.key("damaged"), b"\x01\xc1")
    servers.redis.zadd(BACKLOG, {"damaged": 0})
    table_id = (await play(ann, bob)).table.id
    await eventually(lambda: servers.redis.zrange(BACKLOG, 0, -1) == [b"damaged"])
    await forget_archived(connection, table_id, after_ms=0)
    assert (await ann.GetRecord(table_id=table_id)).record.moves
