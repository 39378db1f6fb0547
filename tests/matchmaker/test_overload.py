import asyncio

import pytest
from redis import Redis

from cardhall_engine.api.internal import InternalServicer
from cardhall_matchmaker.reasons import Reason
from cardhall_runtime import overload
from cardhall_runtime.bot_tasks import QUEUE
from tests.engine.driver import task_in
from tests.matchmaker.club import FINISHED, Night
from tests.matchmaker.raw_clients import BIG_TWO, FOR_TWO, RawClient, outcome, refused
from tests.support.waiting import eventually


@pytest.fixture
def quick_probes(monkeypatch):
    quick = {"BUSY_PAUSE": 0.01, "IDLE_PAUSE": 0.01, "MOST_LATE": 2, "HOLD_SECONDS": 3600}
    for name, value in quick.items():
        monkeypatch.setattr(overload, f"_{name}", value)
    overload.OVERLOADED.set(0)


@pytest.fixture
def slow_engine(quick_probes, monkeypatch):
    """Every probe is late."""
    get_load = InternalServicer.get_load

    async def slowly(*arguments):
        await asyncio.sleep(0.02)
        return await get_load(*arguments)

    monkeypatch.setattr(InternalServicer, "get_load", slowly)


async def until_overloaded():
    await eventually(lambda: overload.OVERLOADED.collect()[0].samples[0].value, "the overload")


@pytest.mark.usefixtures("slow_engine", "quick_polls")
async def test_new_tables_are_refused_and_all_that_has_begun_goes_on(serve, tmp_path, monkeypatch):
    url = f"sqlite:///{tmp_path}/db"
    servers = await serve(overload_ms=10, database_url=url, seat_seconds=3600)
    ann, bob, cy = await servers.guests(3)
    ended = await servers.seat_together([ann, bob])
    servers.report_ended(ended, [1, 2])
    night = await Night.open(servers, [ann, bob], rounds=2)
    new_things = [
        (ann.CreateLobby, {"settings": FOR_TWO}),
        (cy.PlayBots, {"settings": BIG_TWO}),
        (cy.JoinQueue, {"game": "big-two", "no_bots": True}),
        (cy.CreateTournament, {"settings": {"table": BIG_TWO, "rounds": 1}}),
    ]
    lobby, *_ = [await call(request_id="early", **fields) for call, fields in new_things]
    await ann.wait_for_result(ended.id)

    [table] = await night.start()
    stream = ann.Watch(table_id=table.id)
    await stream.read()
    monkeypatch.setattr(overload, "_LEAST_LOAD", 1)
    await until_overloaded()

    for call, fields in new_things:
        await call(request_id="early", **fields)
    await cy.LeaveQueue()
    for call, fields in [*new_things, (ann.JoinRematch, {"table_id": ended.id})]:
        with refused(Reason.SERVER_BUSY, "running matches carry on"):
            await call(**fields)
    with refused(Reason.SERVER_BUSY, "伺服器"):
        await cy.PlayBots(settings=BIG_TWO, headers=[("accept-language", "zh-Hant")])

    await bob.JoinLobby(code=lobby.lobby.code)
    assert (await ann.StartLobby(code=lobby.lobby.code)).lobby.reservation.table_id
    night.report([table])
    night.report(await night.tables(2))
    await night.until_status(FINISHED)


@pytest.mark.usefixtures("quick_probes")
async def test_they_are_also_refused_when_workers_answer_many_players_late(
    serve, own_redis, monkeypatch
):
    monkeypatch.setattr("cardhall_engine.bots.turns.ON_TIME_SECONDS", 0)
    monkeypatch.setattr("cardhall_engine.bots.answer_times._SECONDS_KEPT_IF_BUSY", 3600)
    servers = await serve(overload_ms=60_000, seat_seconds=3600, guests_per_hour=100)
    *players, newcomer = await servers.guests(21)
    ramchi = {"game": "ramchi", "players": 3, "bot_pause_ms": 0}  # both bots are asked at once
    for player in players:
        reservation = (await player.PlayBots(settings=ramchi, bot_level="easy")).reservation
        await player.TakeSeat(
            table_id=reservation.table_id, commitment=reservation.commitment, randomness="0"
        )

    with Redis.from_url(f"{own_redis.url}/1") as broker:
        await eventually(lambda: broker.llen(QUEUE) == 2 * len(players), "the bots' turns")
        assert await newcomer.host()  # no worker is running, which a refusal wouldn't mend
        task = task_in(broker.rpop(QUEUE))
    worker = RawClient(servers, task.token)
    await worker.SubmitMove(table_id=task.update.table.id, out_of_time=True)

    await until_overloaded()
    with refused(Reason.SERVER_BUSY):
        await newcomer.PlayBots(settings=BIG_TWO)


async def test_an_overloaded_web_service_has_only_its_own_callers_refused(serve):
    ann = await (await serve()).guest()
    from_web = [(overload.OVERLOADED_HEADER, "1")]
    assert await outcome(ann.CreateLobby(settings=BIG_TWO, headers=from_web)) == "SERVER_BUSY"
    assert await ann.host()
