"""A bot's only legal move needs no task, and is shown when a worker's answer would have been.

The clock here is a made-up one, so each test sees exactly how long a move was held back.
"""

import random
from bisect import bisect

import pytest

from cardhall_engine.bots import turns
from cardhall_engine.bots.answer_times import AnswerTimes, TurnKind
from cardhall_engine.bots.broker import Broker, Priority
from cardhall_engine.bots.tokens import BotToken
from cardhall_engine.table.pauses import pause
from cardhall_runtime.leases import now_ms
from tests.engine.bot_turns import ANSWER_SECONDS, CHOICE, FORCED
from tests.engine.stored_tables import change, suggested_move


async def assert_goes_to_a_worker(engine, table):
    """Gives the seconds before its task was sent."""
    seconds, tasks = await engine.take(table)
    assert (tasks, engine.commits) == (table.bots_awaited, [])
    return seconds


async def test_a_forced_move_takes_as_long_as_a_workers_answer_and_is_logged_the_same(engine):
    await engine.time_answers()
    table = await engine.table_where(FORCED)

    seconds, tasks = await engine.take(table)

    assert (0.25 <= seconds <= 0.5, tasks) == (True, [])
    (made,), answered = engine.commits, suggested_move(table)
    assert (made.entry.events, made.entry.moves) == (answered.entry.events, answered.entry.moves)


async def test_the_wait_comes_after_the_pause_as_a_workers_time_does(engine, monkeypatch):
    await engine.time_answers()
    table = await engine.table_where(FORCED, pause_ms=10_000)
    monkeypatch.setattr(turns, "now_ms", lambda: table.bots_due_at - 7000)
    seconds, _ = await engine.take(table)
    assert 7.25 <= seconds <= 7.5


async def test_timers_that_run_late_are_allowed_for(engine, monkeypatch):
    monkeypatch.setattr(turns, "sleep", lambda seconds: engine.sleep(seconds + 0.125))
    monkeypatch.setattr(AnswerTimes, "draw", lambda *_: 0.5)
    waits = [(await engine.take(await engine.table_where(FORCED)))[0] for _ in range(3)]
    assert (waits[0], waits[-1]) == (0.625, 0.5)


async def test_a_turn_with_a_choice_always_goes_to_a_worker(engine):
    await engine.time_answers()
    assert await assert_goes_to_a_worker(engine, await engine.table_where(CHOICE)) == 0


async def test_so_does_a_forced_one_until_that_bot_has_been_timed(engine):
    await engine.time_answers(level="hard")
    await engine.time_answers(game="khanhoo")
    await engine.time_answers(ANSWER_SECONDS[:3])
    await assert_goes_to_a_worker(engine, await engine.table_where(FORCED))


async def test_with_no_worker_free_it_is_queued_after_the_time_that_thinking_takes(engine):
    await engine.time_answers()
    await engine.lose_the_worker()
    assert 0 < await assert_goes_to_a_worker(engine, await engine.table_where(FORCED)) <= 0.25


async def test_nor_is_it_made_while_the_broker_is_away(engine, monkeypatch):
    await engine.time_answers()
    table = await engine.table_where(FORCED)
    away = Broker("unix:///nonexistent/broker.sock")
    monkeypatch.setattr(engine.broker, "redis", away.redis)
    assert (await engine.take(table))[1] == []
    assert not engine.commits


async def test_in_a_busy_pool_each_player_waits_as_their_share_would_make_them(engine):
    await engine.lose_the_worker()
    await engine.queue_up(40, "greedy")
    await engine.time_answers([0.5, 0.625, 0.75, 0.875], player="greedy")
    await engine.time_answers([0.01, 0.02, 0.03, 0.04], player="modest")
    modest, greedy = [await engine.table_where(FORCED, player=p) for p in ("modest", "greedy")]

    assert 0.01 <= (await engine.take(modest))[0] <= 0.04
    assert 0.5 <= (await engine.take(greedy))[0] <= 0.875

    engine.now += 1  # with no answer from any worker
    await assert_goes_to_a_worker(engine, await engine.table_where(FORCED, player="modest"))


async def test_a_wait_that_a_sweeper_would_cut_short_is_left_to_the_queue(engine):
    await engine.time_answers([2, 3, 4, 5])
    await assert_goes_to_a_worker(engine, await engine.table_where(FORCED))


async def test_in_a_sealed_step_only_a_seat_with_a_choice_gets_a_task(engine):
    await engine.time_answers(game="khanhoo")
    table = await engine.table_where((True, False), "khanhoo")
    forced, choosing = table.awaited

    seconds, tasks = await engine.take(table)

    assert (0.25 <= seconds <= 0.5, tasks) == (True, [choosing])
    (made,) = engine.commits
    assert (made.entry, [played.seat for played in made.moves]) == (None, [forced])


async def test_a_sealed_step_with_no_choice_lasts_as_long_as_its_slowest_seat(engine, monkeypatch):
    table = await engine.table_where((True, True), "khanhoo")
    drawn = iter([0.25, 0.5])
    monkeypatch.setattr(AnswerTimes, "draw", lambda *_: next(drawn))
    assert await engine.take(table) == (0.5, [])
    (made,) = engine.commits
    assert [played.seat for played in made.moves] == list(table.awaited)


@pytest.mark.parametrize("meanwhile", [lambda table: pause(table, 0, now_ms()), suggested_move])
async def test_a_move_that_is_no_longer_owed_is_not_made(engine, meanwhile):
    await engine.time_answers()
    table = await engine.table_where(FORCED)
    await change(engine.sessions, table, meanwhile)
    assert (await engine.take(table))[1] == []
    assert not engine.commits


def test_waits_are_spread_as_their_phases_answers_are_and_repeat_none(monkeypatch):
    rng, times = random.Random(1), AnswerTimes()
    monkeypatch.setattr("cardhall_engine.bots.answer_times.random", rng)
    kind, token = TurnKind("khanhoo", "hard", Priority.WAITING, 0), BotToken("table", 0, "1")
    answers, waits = [], []
    for _ in range(3000):
        answers.append(rng.lognormvariate(-3, 1))
        for phase, seconds in [("bump", answers[-1]), ("discard", 1 + rng.random())]:
            times.start(token, kind, phase, 0)
            times.stop(token, seconds)
        waits.append(times.draw(kind, "bump", 0))
    answers, waits = sorted(answers), sorted(waits[4:])

    gap = max(abs(bisect(answers, s) / len(answers) - bisect(waits, s) / len(waits)) for s in waits)
    assert gap < 0.05  # Kolmogorov and Smirnov's distance
    assert set(answers).isdisjoint(waits)


async def test_real_workers_are_spared_forced_moves(hall):
    (player,) = await hall.table(players=1, bots=["easy"] * 3, options={"deals": 50})
    forced = "cardhall_forced_bot_moves_total"
    engines = hall.deployment.engines
    before = sum(engine.metric(forced) for engine in engines)
    while sum(engine.metric(forced) for engine in engines) == before:
        view = await player.view_once(lambda view: view.HasField("prompt"))
        await player.move(view.prompt.suggestion)
    await hall.internal("StopTable", table_id=player.table.id)
