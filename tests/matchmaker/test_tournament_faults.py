"""A tournament whose servers are killed, or whose stores fail, in the middle of a round."""

import asyncio
from inspect import getclosurevars

import pytest

from cardhall.v1.table_pb2 import TABLE_STATUS_ABANDONED, TABLE_STATUS_WAITING
from cardhall_matchmaker.matches.stored import MATCHES
from cardhall_matchmaker.tournaments import director
from cardhall_matchmaker.tournaments.wakeups import DUE
from cardhall_runtime.errors import AnyCall
from cardhall_runtime.store import shard_of
from tests.matchmaker.archiving import forget
from tests.matchmaker.club import FINISHED, Night, next_view
from tests.matchmaker.raw_clients import Servers, refused, retried
from tests.support.waiting import eventually

ONE_DEAL = {"game": "big-two", "players": 2, "options": {"deals": "1"}}


@pytest.fixture
async def club(serve, tmp_path, monkeypatch, short_leases, quick_polls):
    monkeypatch.setattr(director, "LEASE_MS", 100)
    monkeypatch.setattr(director, "_SWEEP_SECONDS", 0.2)
    url = f"sqlite:///{tmp_path}/db"
    return await serve(database_url=url, seat_seconds=3600, heartbeat_seconds=60)


def tables_at_engine(redis):
    return len(redis.keys("*}:table:*"))


async def test_a_round_outlives_its_matchmaker_and_its_database(deploy):
    deployment = deploy(workers=0, database="postgres", settings={"SEAT_SECONDS": 3600})
    [matchmaker], [engine] = deployment.matchmakers, deployment.engines
    async with Servers.of(deployment) as servers:
        night = await Night.open(servers, 4, table=ONE_DEAL, rounds=2)
        watcher = night.players[0]

        # The round is stored, and its tables are planned, but the engine has yet to answer.
        engine.pause()
        await night.organiser.StartRound(code=night.code)
        await eventually(lambda: len(servers.redis.keys(MATCHES.key("*"))) == 2, "the plans")
        matchmaker.kill()
        engine.resume()
        await asyncio.to_thread(matchmaker.start)
        await retried(watcher.GetMe)
        tables = await night.tables(1)
        stream = watcher.WatchTournament(code=night.code)
        await stream.read()

        deployment.postgres.kill()
        players = {each.id: each for each in night.players}
        await asyncio.gather(
            *(players[each.player_id].play_out(it) for it in tables for each in it.occupants)
        )
        results = [(await watcher.wait_for_result(each.id)).result for each in tables]
        with refused(AnyCall.DATABASE_AWAY):
            await night.view()
        await asyncio.to_thread(deployment.postgres.start)

        view = await next_view(stream, lambda view: view.tournament.round == 2)
        places = [[seat.place for seat in table.seats] for table in view.rounds[0].tables]
        assert places == [each.places for each in results]
        assert [(each.points, each.played) for each in view.standings] == [(1, 1)] * 2 + [
            (0, 1)
        ] * 2
        await night.tables(2)
        assert tables_at_engine(servers.redis) == 4
        assert "work failed" not in matchmaker.log()


@pytest.mark.parametrize("commits", [True, False])
async def test_each_step_may_fail_once_at_either_side_of_its_commit(club, monkeypatch, commits):
    night = await Night.open(club, 8, rounds=2, season="Sums")
    write, failed = director.TournamentStore.write, set()

    async def fail_each_step_once(store, work):
        recorded = getclosurevars(work).nonlocals.get("matches", {})
        steps = {(id_, it.HasField("end_time")) for id_, it in recorded.items()} or {"next round"}
        if work.__module__ != director.__name__ or steps <= failed:
            return await write(store, work)
        failed.update(steps)
        if commits:
            await write(store, work)
        raise AnyCall.DATABASE_AWAY("lost")

    monkeypatch.setattr(director.TournamentStore, "write", fail_each_step_once)
    night.report(await night.start())
    night.report(await night.tables(2))
    view = await night.until_status(FINISHED)
    season = await night.organiser.GetSeason(name="Sums")
    assert len(failed) == 4 * 2 + 1  # each table's making and its result, and the second round
    assert tables_at_engine(club.redis) == 4
    assert {each.played for each in view.standings} == {2}
    assert round(sum(each.points for each in season.standings), 9) == 8


async def test_players_hear_of_their_table_though_the_notice_of_it_was_lost(club, monkeypatch):
    night = await Night.open(club, 2)
    stream = night.players[0].WatchTournament(code=night.code)
    await stream.read()
    for name in ("notify_watchers", "wake_director"):
        monkeypatch.setattr(f"cardhall_matchmaker.tournaments.store.{name}", lambda *_: None)
    [table] = await night.start()
    while (message := await stream.read()).view.entry.reservation.table_id != table.id:
        assert message.HasField("view"), "it took a heartbeat"


async def test_a_table_holds_its_seats_until_its_players_can_hear_of_it(
    serve, tmp_path, monkeypatch, quick_polls
):
    monkeypatch.setattr(director, "LEASE_MS", 100)
    club = await serve(database_url=f"sqlite:///{tmp_path}/db", seat_seconds=0.1)
    night = await Night.open(club, 2, table=ONE_DEAL)
    made = {}

    async def fail(_, code, matches):
        made.update(matches)
        if matches:
            raise AnyCall.DATABASE_AWAY("lost")

    async def is_waiting():
        view = await night.organiser.GetView(table_id=table_id)
        return view.update.table.status == TABLE_STATUS_WAITING

    async def is_dealt():
        return not await is_waiting()

    with monkeypatch.context() as patch:
        patch.setattr(director.Director, "_record", fail)
        await night.organiser.StartRound(code=night.code)
        [table_id] = await eventually(lambda: made)
        deadlines = set()

        def has_been_due_again():
            deadlines.add(club.redis.zscore(f"{shard_of(table_id)}:due", table_id))
            return len(deadlines) > 5

        await eventually(has_been_due_again, "the wait for a seat to run out more than once")
        assert await is_waiting()
    await eventually(is_dealt, "the wait to run out, once the table is announced")


async def test_a_table_that_only_the_archive_knows_is_counted_and_not_made_again(club, monkeypatch):
    """Its director dies before telling the players, and is away until Redis has forgotten it."""
    night = await Night.open(club, 2, table=ONE_DEAL)
    made = asyncio.Future()
    forgotten = asyncio.Event()

    async def die(_, code, matches):
        if matches:
            made.set_result(*matches.values())
            await forgotten.wait()
            raise AnyCall.DATABASE_AWAY("lost")

    with monkeypatch.context() as patch:
        patch.setattr(director.Director, "_record", die)
        await night.organiser.StartRound(code=night.code)
        table = (await made).table
    await asyncio.gather(*(player.play_out(table) for player in night.players))
    await forget(club.redis, table.id)
    forgotten.set()
    view = await night.until_status(FINISHED)
    assert [each.points for each in view.standings] == [1, 0]
    assert tables_at_engine(club.redis) == 0


async def test_a_table_and_a_wake_up_that_redis_lost_hold_up_nothing(club):
    night = await Night.open(club, 8)
    lost, kept = await night.start()
    night.report([kept])
    await night.until(lambda view: view.tournament.tables_in_play == 1)
    club.redis.delete(MATCHES.key(lost.id), DUE)
    view = await night.until_status(FINISHED)
    assert view.rounds[0].tables[0].status == TABLE_STATUS_ABANDONED
    assert sorted(each.played for each in view.standings) == [0] * 4 + [1] * 4
    await eventually(lambda: not club.redis.exists(DUE), "the director to let it go")
