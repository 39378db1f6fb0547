import asyncio

import pytest
from redis.asyncio import ConnectionPool
from redis.exceptions import ConnectionError as RedisConnectionError

from cardhall_runtime.batcher import Batcher, transport_of


@pytest.fixture
async def batcher(own_redis):
    batcher = Batcher(own_redis.url, timeout=30)
    yield batcher
    await batcher.close()


async def test_each_command_gets_its_own_reply_however_they_overlap(batcher):
    async def echo(number):
        for turn in range(20):
            text = f"{number} {turn} ".encode() * number**2
            assert await batcher.execute_command("ECHO", text) == text
            for _ in range(number % 4):
                await asyncio.sleep(0)

    await asyncio.gather(*map(echo, range(0, 200, 7)))


async def test_nothing_and_zero_are_replies(batcher):
    replies = [batcher.execute_command(name, "absent") for name in ("GET", "EXISTS", "SMEMBERS")]
    assert await asyncio.gather(*replies) == [None, 0, []]


async def test_the_reply_to_a_cancelled_command_goes_to_nobody_else(batcher):
    batcher.execute_command("ECHO", "first").cancel()
    assert await batcher.execute_command("ECHO", "second") == b"second"


async def test_a_reply_that_comes_too_late_goes_to_nobody_else(own_redis):
    batcher = Batcher(own_redis.url, timeout=1)
    await batcher.execute_command("PING")
    own_redis.pause()
    with pytest.raises(RedisConnectionError, match="in time"):
        await batcher.execute_command("ECHO", "late")
    own_redis.resume()
    assert await batcher.execute_command("ECHO", "next") == b"next"
    await batcher.close()


async def test_all_that_wait_fail_when_redis_dies_and_none_is_sent_again(own_redis, batcher):
    await batcher.execute_command("PING")
    own_redis.pause()
    sent = batcher.execute_command("INCR", "count")
    await asyncio.sleep(0)
    unsent = batcher.execute_command("INCR", "count")
    await asyncio.to_thread(own_redis.restart)
    for answer in (sent, unsent):
        with pytest.raises(RedisConnectionError):
            await answer
    assert await batcher.execute_command("GET", "count") is None


async def test_a_redis_that_restarted_between_two_commands_fails_neither(own_redis, batcher):
    assert await batcher.execute_command("INCR", "count") == 1
    await asyncio.to_thread(own_redis.restart)
    assert await batcher.execute_command("INCR", "count") == 1


async def test_a_wrong_password_is_named(own_redis):
    own_redis.client.config_set("requirepass", "right")
    batcher = Batcher(f"redis://:wrong@{own_redis.address}", timeout=30)
    with pytest.raises(RedisConnectionError, match="password"):
        await batcher.execute_command("PING")
    await batcher.close()


async def test_redis_py_still_keeps_its_transport_where_the_batcher_looks(redis_url):
    connection = ConnectionPool.from_url(redis_url).make_connection()
    await connection.connect()
    assert transport_of(connection).get_extra_info("peername")
    await connection.disconnect()
