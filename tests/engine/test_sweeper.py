import asyncio
import time

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc
from prometheus_client import start_http_server

from cardhall.v1 import record_pb2
from cardhall.v1.internal_pb2 import CreateTableRequest
from cardhall_engine import sweeper
from cardhall_engine.bots.broker import Broker, Priority
from cardhall_engine.bots.dispatcher import BotDispatcher
from cardhall_engine.bots.installed import InstalledBots
from cardhall_engine.bots.tokens import BotTokenSigner
from cardhall_engine.sessions.registry import SessionRegistry
from cardhall_engine.storage.tables import TableStore
from cardhall_engine.table.clock import LEASE_MS
from cardhall_engine.table.creation import new_table
from cardhall_engine.table.model import MovedBy
from cardhall_engine.table.seats import leave
from cardhall_runtime.leases import now_ms
from cardhall_runtime.store import Store, shard_of
from tests.engine.driver import SETTINGS, driving, fresh_id, play_out, refused, task_in
from tests.support.deployment import Deployment
from tests.support.ports import free_port
from tests.support.waiting import eventually


async def test_a_clock_runs_out_though_nobody_is_connected(hall):
    players = await hall.table(turn_seconds=1)
    start = await players[0].view()
    await players[0].view_once(lambda view: view.sequence > start.sequence)
    await hall.internal("StopTable", table_id=players[0].table.id)
    assert (await players[0].record()).marks[0].kind == record_pb2.MARK_KIND_TIMEOUT


async def test_an_unreadable_table_is_logged_and_the_others_move_on(hall):
    broken = (await hall.table(turn_seconds=1))[0].table.id
    junk = {"table": b"\x01junk", "version": "99-junk"}
    await hall.store.redis.hset(f"{shard_of(broken)}:table:{broken}", mapping=junk)

    def logged():
        records = [each for engine in hall.deployment.engines for each in engine.log_records()]
        return any(each["level"] == "error" and each.get("table_id") == broken for each in records)

    await eventually(logged)
    player = (await hall.table(turn_seconds=1))[0]
    await player.view_once(lambda view: view.sequence > 5)
    await hall.internal("StopTable", table_id=player.table.id)


async def test_a_table_in_a_newer_format_is_soon_offered_to_a_newer_engine(hall):
    table_id = (await hall.table())[0].table.id
    redis, shard = hall.store.redis, shard_of(table_id)
    await redis.hset(f"{shard}:table:{table_id}", "table", b"\x63")
    await redis.zadd(f"{shard}:due", {table_id: 0})
    wakes = set()

    async def was_swept_twice():
        wakes.add(await redis.zscore(f"{shard}:due", table_id))
        assert max(wakes) <= now_ms() + LEASE_MS
        return len(wakes - {0}) > 1

    await eventually(was_swept_twice)
    await redis.zrem(f"{shard}:due", table_id)


async def test_a_lost_task_is_sent_again_and_a_backlog_is_measured(deploy):
    deployment = deploy(matchmakers=0, workers=0)
    (engine,), broker = deployment.engines, deployment.broker
    async with driving(deployment) as hall:
        await hall.table("ramchi", players=1, bots=["easy", "easy"])
        await eventually(lambda: broker.client.llen("bots") >= 2)
        broker.restart()
        await eventually(lambda: broker.client.llen("bots") >= 2)
        await eventually(lambda: engine.metric("cardhall_oldest_bot_turn_seconds") > 1)
        assert engine.metric("cardhall_tables") == 1


async def test_a_turn_that_workers_take_and_never_answer_runs_out_of_time(own_redis, monkeypatch):
    monkeypatch.setattr(sweeper, "_BOT_TIMEOUT_MS", LEASE_MS // 2)
    request = CreateTableRequest(
        table_id=fresh_id(), settings={"game": "big-two"}, occupants=[{"bot_level": "easy"}] * 4
    )
    store, broker, played = Store(own_redis.url), Broker(own_redis.url), []
    storage = TableStore(store, record_days=1)
    # No task is sent on a commit, so the queue is as empty as if a worker had taken it.
    rooms = SessionRegistry(storage, on_commit=lambda _, change: played.extend(change.moves))
    await storage.create(new_table(request, SETTINGS, now_ms()))
    pool = BotDispatcher(broker, BotTokenSigner("secret"), storage, InstalledBots(broker, []))
    sweeping = asyncio.create_task(sweeper.Sweeper(store, storage, rooms, pool).run())
    await eventually(lambda: played)
    sweeping.cancel()
    await asyncio.gather(store.close(), broker.close())
    assert played[0].by is MovedBy.TIMEOUT


async def test_a_turn_that_is_waiting_in_the_queue_is_not_sent_again(deploy):
    deployment = deploy(matchmakers=0, workers=0)
    (engine,), broker = deployment.engines, deployment.broker.client
    async with driving(deployment) as hall:
        await hall.table("ramchi", players=1, bots=["easy", "easy"])
        await eventually(lambda: broker.llen("bots") >= 2)
        (later,) = await hall.table("ramchi", players=1, bots=["easy", "easy"], bot_pause_ms=100)
        await eventually(lambda: engine.metric("cardhall_oldest_bot_turn_seconds") > 4)
        tasks = [task_in(message) for message in broker.lrange("bots", 0, -1)]
        assert [task.resent for task in tasks if task.update.table.id == later.table.id] == [
            False
        ] * 2


async def test_deserted_tables_share_a_small_budget(own_redis):
    request = CreateTableRequest(
        settings={"game": "ramchi", "options": {"four_of_a_kind": "false"}},
        occupants=[{"player_id": "ann", "name": "Ann"}, *[{"bot_level": "hard"}] * 2],
    )
    store, broker = Store(own_redis.url), Broker(own_redis.url)
    pool = BotDispatcher(
        broker,
        BotTokenSigner("secret"),
        TableStore(store, record_days=1),
        InstalledBots(broker, []),
    )
    started = time.monotonic()
    for _ in range(200):
        request.table_id = fresh_id()
        table = leave(new_table(request, SETTINGS, now_ms()).table, 0, now_ms()).table
        await pool.resend_turns(table, [1])
    searches = (await broker.depths())[Priority.DESERTED]
    await asyncio.gather(store.close(), broker.close())
    assert 20 <= searches <= 22 + 2 * (time.monotonic() - started)


async def test_a_gateway_outage_costs_nobody_their_turn_but_their_own_absence_does(tmp_path):
    port = free_port()
    gateway, _ = start_http_server(port, "127.0.0.1")
    settings = {"GATEWAY_HEALTH_URL": f"http://127.0.0.1:{port}/alive"}
    with Deployment(tmp_path, matchmakers=0, workers=0, settings=settings) as deployment:
        async with driving(deployment) as hall:
            gateway.shutdown()
            gateway.server_close()
            await eventually(lambda: "clocks wait" in deployment.engines[0].log())
            player = (await hall.table(turn_seconds=3))[0]
            stream = player.watch()
            before = await stream.next()
            await player.view_once(lambda view: not view.time_left_ms, "the clock to reach 0")
            gateway, _ = start_http_server(port, "127.0.0.1")

            after = await stream.next()
            assert (after.sequence, after.events) == (before.sequence, [])
            stream.call.cancel()
            await player.view_once(lambda view: view.sequence > before.sequence)
            assert "timed_out" in [event.kind for event in await player.events()]
    gateway.shutdown()
    gateway.server_close()


async def test_a_full_redis_refuses_new_tables_while_a_running_one_finishes(deploy):
    deployment = deploy(matchmakers=0, workers=0, durable=False)
    async with driving(deployment) as hall:
        players = await hall.table()
        deployment.redis.client.config_set("maxmemory", 1)
        deployment.redis.client.script_flush()
        with refused("STORAGE_FULL") as caught:
            await hall.table()
        assert caught.value.trailing_metadata()["cardhall-retry-after-ms"] == "30000"
        made = players[0].table
        again = await hall.internal(
            "CreateTable", table_id=made.id, settings=made.settings, occupants=made.occupants
        )
        assert again.table.commitment == made.commitment
        stream = players[0].watch()
        await play_out(players)
        assert (await stream.until_the_end())[-1].result == (await players[0].record()).result


async def test_an_outage_fails_readiness_and_costs_nobody_their_turn(deploy):
    deployment = deploy(matchmakers=0, workers=0)
    async with driving(deployment) as hall:
        health = health_pb2_grpc.HealthStub(hall.channels[0])

        async def is_serving():
            answer = await health.Check(health_pb2.HealthCheckRequest())
            return answer.status == answer.SERVING

        async def is_not_serving():
            return not await is_serving()

        player = (await hall.table(turn_seconds=3))[0]
        stream = player.watch()
        before = await stream.next()
        deployment.redis.kill()
        await eventually(is_not_serving)
        with refused("STORAGE_AWAY") as caught:
            await player.view()
        assert caught.value.code() == grpc.StatusCode.UNAVAILABLE
        await asyncio.sleep(before.time_left_ms / 1000)  # the outage outlasts the clock
        deployment.redis.start()

        after = await stream.next()
        assert (after.sequence, after.events) == (before.sequence, [])
        await eventually(is_serving)
