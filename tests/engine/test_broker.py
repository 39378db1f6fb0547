import asyncio

import pytest
from celery import Celery
from redis import Redis

from cardhall.v1.internal_pb2 import BotTask
from cardhall_engine.bots.broker import Broker, Priority, redis_url_for
from cardhall_runtime.bot_tasks import QUEUE, TASK_NAME, unpack_task
from cardhall_runtime.settings import BadSetting
from tests.engine.driver import task_in


@pytest.fixture
async def broker(own_redis):
    broker = Broker(f"{own_redis.url}/2")
    yield broker
    await broker.close()


@pytest.fixture
def queue(own_redis):
    with Redis.from_url(f"{own_redis.url}/2") as redis:
        yield redis


async def send(broker, name, players="", level="easy", priority=Priority.WAITING):
    await broker.send(BotTask(level=level, token=name), name, list(players), priority)


def take(queue, count=1000):
    return " ".join(task_in(message).token for message in queue.rpop(QUEUE, count))


async def test_celery_reads_tasks_as_it_reads_its_own_and_a_deserted_tables_last(own_redis, broker):
    await send(broker, "deserted", priority=Priority.DESERTED)
    await send(broker, "waiting")
    with Celery(broker=f"{own_redis.url}/2", set_as_current=False) as app:
        with app.connection_for_read() as connection:
            messages = [connection.default_channel.basic_get(QUEUE, no_ack=True) for _ in range(2)]
        for message, name in zip(messages, ["waiting", "deserted"], strict=True):
            (packed,), keywords, _ = message.payload
            assert (message.headers["task"], keywords) == (TASK_NAME, {})
            assert unpack_task(packed) == BotTask(level="easy", token=name)


async def test_players_take_turns_however_many_tasks_each_has(broker, queue):
    for name in ["a1", "a2", "a3", "a4", "a5", "b1", "b2"]:
        await send(broker, name, players=name[0])
    assert take(queue, 5) == "a1 a2 b1 a3 b2"
    for name in ["c1", "c2", "c3"]:  # a newcomer has saved up no turns
        await send(broker, name, players="c")
    assert take(queue) == "a4 c1 a5 c2 c3"


async def test_a_search_counts_for_more_than_a_quick_turn(broker, queue):
    for name in ["a1", "a2"]:
        await send(broker, name, players="a", level="hard")
    for name in ["b1", "b2", "b3"]:
        await send(broker, name, players="b")
    assert take(queue) == "a1 b1 b2 b3 a2"


async def test_a_busy_player_does_not_slow_a_table_that_others_share(broker, queue):
    for name in ["a1", "a2", "a3", "a4"]:
        await send(broker, name, players="a")
    await send(broker, "shared", players="ab")
    assert take(queue) == "a1 a2 shared a3 a4"


async def test_a_task_is_queued_once_and_is_missing_once_taken(broker, queue):
    for name in ["a1", "a2", "a1"]:
        await send(broker, name, players="a")
    assert await broker.depths() == {Priority.WAITING: 2, Priority.DESERTED: 0, Priority.REVIEW: 0}
    assert not await broker.is_missing("a1", Priority.WAITING)
    assert take(queue, 1) == "a1"
    assert await broker.is_missing("a1", Priority.WAITING)
    await send(broker, "a1", players="a")
    assert take(queue) == "a2 a1"


async def test_tasks_that_an_older_engine_pushed_are_kept(broker, queue):
    await send(broker, "old")
    queue.lpush(QUEUE, *[queue.rpop(QUEUE)] * 2)
    queue.delete(Priority.WAITING.order, Priority.WAITING.totals)
    for name in ["a1", "a2", "b1"]:
        await send(broker, name, players=name[0])
    assert take(queue) == "old old a1 a2 b1"


async def test_a_task_is_dropped_while_the_broker_is_away_and_sent_once_it_is_back(
    own_redis, broker
):
    await asyncio.to_thread(own_redis.kill)
    await send(broker, "a1")
    assert await broker.depths() == {}
    assert not await broker.is_missing("a1", Priority.WAITING)
    await asyncio.to_thread(own_redis.start)
    assert await broker.is_missing("a1", Priority.WAITING)
    await send(broker, "a1")
    assert (await broker.depths())[Priority.WAITING] == 1


@pytest.mark.parametrize(
    ("for_celery", "for_redis"),
    [
        ("redis://:virtual_host=@host/1", "redis://:virtual_host=@host/1"),
        ("redis+socket:///run/broker.sock?virtual_host=3", "unix:///run/broker.sock?db=3"),
        ("rediss://host?ssl_cert_reqs=CERT_NONE", "rediss://host?ssl_cert_reqs=none"),
    ],
)
def test_engines_and_workers_take_the_same_url(for_celery, for_redis):
    assert redis_url_for(for_celery) == for_redis


def test_a_bad_url_is_named_and_not_repeated():
    with pytest.raises(BadSetting, match="CARDHALL_BROKER_URL") as caught:
        Broker("redis://:SECRET@host:port")
    assert "SECRET" not in str(caught.value)
