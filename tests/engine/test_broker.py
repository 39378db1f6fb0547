import asyncio

import pytest
from celery import Celery

from cardhall.v1.internal_pb2 import BotTask
from cardhall_engine.bots.broker import Backlog, Broker, redis_url_for
from cardhall_runtime.bot_tasks import QUEUE, TASK_NAME, unpack_task
from cardhall_runtime.leases import now_ms
from cardhall_runtime.settings import BadSetting


@pytest.fixture
async def broker(own_redis):
    broker = Broker(f"{own_redis.url}/2")
    yield broker
    await broker.close()


async def test_celery_reads_a_task_as_it_reads_its_own(own_redis, broker):
    await broker.send(BotTask(level="easy"))
    with Celery(broker=f"{own_redis.url}/2", set_as_current=False) as app:
        with app.connection_for_read() as connection:
            message = connection.default_channel.basic_get(QUEUE, no_ack=True)
        (packed,), keywords, _ = message.payload
        assert (message.headers["task"], keywords) == (TASK_NAME, {})
        assert unpack_task(packed) == BotTask(level="easy")


async def test_a_backlog_says_when_its_oldest_task_was_sent(broker):
    assert await broker.backlog() is None
    before = now_ms()
    await broker.send(BotTask())
    assert before <= (await broker.backlog()).oldest_sent_at <= now_ms()


async def test_a_task_is_dropped_while_the_broker_is_away_and_sent_once_it_is_back(
    own_redis, broker
):
    await asyncio.to_thread(own_redis.kill)
    await broker.send(BotTask())
    assert await broker.backlog() == Backlog(oldest_sent_at=None)
    await asyncio.to_thread(own_redis.start)
    assert await broker.backlog() is None
    await broker.send(BotTask())
    assert (await broker.backlog()).oldest_sent_at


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
