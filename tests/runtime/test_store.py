import asyncio

import pytest
from redis.exceptions import RedisError

from cardhall_runtime.leases import claim, claim_from_shards, now_ms, release
from cardhall_runtime.store import SHARDS, Store, refusal_for, shard_of
from tests.support.ports import free_port
from tests.support.waiting import eventually


def test_a_names_shard_never_changes():
    assert [shard_of(name) for name in ("a", "table123")] == ["{s3}", "{s30}"]


async def test_a_script_runs_again_after_the_script_cache_is_wiped(store):
    await store.redis.zadd("due", {"work": 0})
    await store.redis.script_flush()
    assert await claim(store, "due", lease_ms=0) == [b"work"]


async def test_work_is_leased_to_one_of_many_claimants(store):
    await store.redis.zadd("due", {"now": 0, "later": now_ms() + 10**6})
    claims = await asyncio.gather(*(claim(store, "due", lease_ms=10**6) for _ in range(20)))
    assert [member for members in claims for member in members] == [b"now"]
    await release(store, "due", "now")
    assert await store.redis.zrange("due", 0, -1) == [b"later"]


async def test_one_failing_script_does_not_fail_its_batch(store):
    await store.redis.set("wrong type", 1)
    answers = await asyncio.gather(
        claim(store, "wrong type", lease_ms=0),
        claim(store, "due", lease_ms=0),
        return_exceptions=True,
    )
    assert isinstance(answers[0], RedisError)
    assert (refusal_for(answers[0]), answers[1]) == (None, [])


async def test_every_shard_is_asked_though_one_fails_and_the_scripts_are_forgotten(store):
    await store.redis.set(f"{SHARDS[0]}:work", "wrong type")
    for shard in SHARDS[1:]:
        await store.redis.zadd(f"{shard}:work", {shard: 0})
    await store.redis.script_flush()
    assert await claim_from_shards(store, "work", lease_ms=0) == [*map(str.encode, SHARDS[1:])]


async def test_a_redis_that_is_away_is_a_reason_to_retry():
    with pytest.raises(RedisError) as caught:
        await Store(f"redis://127.0.0.1:{free_port()}").check()
    assert refusal_for(caught.value).reason == "STORAGE_AWAY"


async def test_a_notice_that_cannot_be_handled_does_not_end_the_subscription(store):
    heard = []
    listening = asyncio.create_task(
        store.listen("news", lambda notice: heard.append(int(notice)), on_connect=lambda: None)
    )

    async def is_heard():
        await store.redis.publish("news", "1")
        return heard

    await eventually(lambda: store.redis.publish("news", "junk"))
    await eventually(is_heard)
    listening.cancel()
