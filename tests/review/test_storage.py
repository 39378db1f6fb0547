"""Reviews in the database."""

from types import SimpleNamespace

import sqlalchemy as sa

import cardhall
from cardhall.v1.internal_pb2 import StoredReview
from cardhall_matchmaker.archive.tables import matches
from cardhall_matchmaker.database.database import Database
from cardhall_matchmaker.reviews.stored import PackedReview, read_review, reviews, write_review
from tests.matchmaker.archiving import count, made_up_match, put_in_archive
from tests.support.playing import finish_match
from tests.support.waiting import eventually


async def test_a_review_is_written_once_for_a_seat_and_goes_with_its_match(database):
    finished = made_up_match([SimpleNamespace(id="ada", name="Ada"), "easy"], [1, 2], 1)
    table_id = finished.table_id
    first, second = (PackedReview.of(StoredReview(review={"total": n})) for n in (1, 2))
    async with database.writing() as sql:
        assert not await write_review(sql, table_id, "ada", first)
    await put_in_archive(database, finished)
    async with database.writing() as sql:
        assert not await write_review(sql, table_id, "bob", first)
        assert await write_review(sql, table_id, "ada", first)
        assert await write_review(sql, table_id, "ada", second)
        assert await read_review(sql, table_id, "ada") == first
        await sql.execute(matches.delete())
    assert await count(database, reviews) == 0


async def test_a_review_needs_nothing_in_redis_and_lasts_as_long_as_its_player(platform):
    database, redis = Database(platform.database_url), platform.redis.client
    with cardhall.Client(platform.address) as client:
        me = client.log_in_as_guest()
        table_id = finish_match(client, "ramchi").table

        async def stored():
            async with database.reading() as sql:
                return await sql.scalar(sa.select(reviews.c.table_id).filter_by(player_id=me.id))

        keys = redis.keys(f"*{table_id}*")
        await eventually(lambda: all(0 < redis.ttl(key) <= 3600 for key in keys), "the archive")
        redis.delete(*keys)
        review = client.review(table_id)
        assert len(review.moves) >= 2
        assert await eventually(stored) == table_id
        await eventually(lambda: not redis.keys(f"*review:{table_id}*"), "Redis to let it go")
        platform.broker.client.delete(*platform.broker.client.keys(f"*review:{table_id}*"))
        assert client.start_review(table_id) == review

        client.delete_me()

        async def erased():
            return not await stored()

        await eventually(erased, "the review to be erased")
    await database.close()
