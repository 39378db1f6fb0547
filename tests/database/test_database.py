"""Transactions and migrations, on SQLite and on PostgreSQL."""

import asyncio
from contextlib import suppress

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

import cardhall_matchmaker.service  # noqa: F401 (it imports every module that declares a table)
from cardhall_matchmaker.archive.tables import matches
from cardhall_matchmaker.database.columns import metadata
from cardhall_matchmaker.database.database import Database, insert_into
from cardhall_matchmaker.database.schema import MIGRATIONS, REVISIONS
from cardhall_matchmaker.settings import MatchmakerSettings
from cardhall_runtime.errors import Refusal
from cardhall_runtime.settings import BadSetting, read_settings
from tests.support.postgres import PostgresServer

ROW = {"table_id": "a", "ended_ms": 0, "summary": b""}


async def count(database):
    async with database.reading() as sql:
        return await sql.scalar(sa.select(sa.func.count()).select_from(matches))


async def reason_for(work):
    with pytest.raises(Refusal) as caught:
        await work
    return caught.value.reason


def test_the_revisions_are_one_chain_in_the_order_of_their_names():
    chain = ScriptDirectory(str(MIGRATIONS)).walk_revisions()
    pairs = [(each.down_revision, each.revision) for each in chain][::-1]
    assert pairs == list(zip([None, *REVISIONS], REVISIONS, strict=False))


async def test_the_migrations_make_the_tables_that_the_code_declares(database):
    async with database.reading() as sql:
        assert not await sql.run_sync(
            lambda connection: compare_metadata(MigrationContext.configure(connection), metadata)
        )


async def test_replicas_may_upgrade_the_schema_at_the_same_time(database_url):
    replicas = [Database(database_url) for _ in range(4)]
    assert await asyncio.gather(*map(count, replicas)) == [0] * 4
    await asyncio.gather(*(each.close() for each in replicas))


async def test_an_upgrade_that_fails_leaves_nothing_and_is_tried_again(database, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("alembic.op.create_index", lambda *_: 1 / 0)
        assert await reason_for(count(database)) == "DATABASE_AWAY"
    assert await count(database) == 0


async def test_a_newer_schema_is_refused_and_untouched(database, database_url):
    async with database.writing() as sql:
        await sql.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    older = Database(database_url)
    assert await reason_for(count(older)) == "NEWER_DATA"
    await older.close()


async def test_a_transaction_that_fails_writes_nothing(database):
    with pytest.raises(sa.exc.IntegrityError):
        async with database.writing() as sql:
            await sql.execute(matches.insert(), ROW)
            await sql.execute(matches.insert(), ROW)
    assert await count(database) == 0


async def test_writers_that_lock_a_row_lose_no_update(database, database_url):
    async def add_one(replica):
        async with replica.writing() as sql:
            await sql.execute(insert_into(sql, matches).on_conflict_do_nothing(), ROW)
            before = await sql.scalar(sa.select(matches.c.ended_ms).with_for_update())
            await sql.execute(matches.update().values(ended_ms=before + 1))
            return before

    other = Database(database_url)
    assert sorted(await asyncio.gather(*map(add_one, [database, other] * 10))) == [*range(20)]
    await other.close()


async def test_with_no_database_a_transaction_is_refused():
    assert await reason_for(count(Database(None))) == "NO_DATABASE"


async def test_a_database_that_is_down_or_silent_is_refused_until_it_is_back(tmp_path, monkeypatch):
    with PostgresServer("postgres", tmp_path) as server:
        database = Database(server.url)
        server.kill()
        assert await reason_for(count(database)) == "DATABASE_AWAY"
        server.start()
        assert await count(database) == 0
        server.restart()
        assert await count(database) == 0
        server.pause()
        with monkeypatch.context() as patch:
            patch.setattr("cardhall_matchmaker.database.database.TIMEOUT_SECONDS", 0.2)
            assert await reason_for(count(database)) == "DATABASE_AWAY"
        server.resume()
        assert await count(database) == 0
        await database.close()


async def test_cancelled_callers_leave_no_lock_and_no_half_transaction(database):
    async def write_two(number):
        async with database.writing() as sql:
            for half in "ab":
                await sql.execute(matches.insert(), ROW | {"table_id": f"{number}{half}"})

    await count(database)
    for number in range(30):
        with suppress(TimeoutError):
            await asyncio.wait_for(write_two(number), number / 5000)
    await write_two(30)
    assert await count(database) % 2 == 0


@pytest.mark.parametrize(
    ("url", "is_valid"),
    [
        ("postgresql://cardhall:generated-a_b@database/cardhall", True),
        ("postgres://ann:a%2Fb@one:5432,[::1]:5433/cards?sslmode=require", True),
        ("postgresql:///cards?host=/run/postgresql", True),
        ("sqlite:////var/lib/a b.sqlite", True),
        ("postgresql://ann:sesame/x@host/cards", False),
        ("postgresql://ann:sesame@x@host/cards", False),
        ("mysql://ann:sesame@host/cards", False),
        ("sqlite://", False),
    ],
)
def test_a_bad_url_is_refused_without_its_password(url, is_valid):
    variables = {
        "CARDHALL_REDIS_URL": "redis://host",
        "CARDHALL_INTERNAL_SECRET": "an-internal-secret",
        "CARDHALL_ENGINE_ADDRESS": "host:1",
        "CARDHALL_DATABASE_URL": url,
    }
    if is_valid:
        assert read_settings(MatchmakerSettings, variables)[0].database_url
    else:
        with pytest.raises(BadSetting, match="CARDHALL_DATABASE_URL: must be") as caught:
            read_settings(MatchmakerSettings, variables)
        assert "sesame" not in str(caught.value)
