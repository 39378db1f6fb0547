"""A real worker, with a real broker and engine."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from celery import Celery

import cardhall
from cardhall_runtime.bot_tasks import QUEUE, TASK_NAME, WITHOUT_HISTORY_KEY
from tests.support import plugins
from tests.support.deployment import Deployment
from tests.support.playing import finish_match, start_match
from tests.support.processes import environment_with
from tests.support.waiting import wait_until

TURNS = "cardhall_worker_turns_total"


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pool")
    with_bots = plugins.environment_with(Path(__file__).parent / "faulty_bots", folder / "plugin")
    settings = {"BOT_LEVELS": "easy,crashing,dying", "WORKER_PROCESSES": 2, "LOG_LEVEL": "debug"}
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", with_bots["PYTHONPATH"])
        with Deployment.on_one_address(folder, settings=settings, durable=False) as servers:
            yield servers


@pytest.fixture
def worker(servers):
    return servers.workers[0]


@pytest.fixture
def client(servers):
    with cardhall.Client(servers.address) as client:
        client.log_in_as_guest()
        yield client


def events_in(worker, event):
    return [record for record in worker.log_records() if record["event"] == event]


def test_metrics_count_the_turns_of_all_the_processes(client, servers, worker):
    def counted():
        forced = servers.halls[0].metric("cardhall_forced_bot_moves_total")
        return worker.metric(TURNS, outcome="moved") + forced

    before = counted()
    record = finish_match(client)
    seat = client.view(record.table).seat
    by_bots = sum(not move.startswith(f"{seat} ") for move in record.moves)
    assert not record.marks
    wait_until(lambda: counted() == before + by_bots, "the count")


def test_a_hint_is_a_legal_move(client):
    with client.sit(start_match(client, level="easy")) as seat:
        prompt = next(seat.prompts())
        hint = client.hint(seat.table_id)
        assert hint.prompt_id == prompt.id
        assert seat.move(hint.move).step == prompt.step


def test_a_hint_gives_its_best_few_moves_in_the_players_language(client, servers):
    with (
        client.sit(start_match(client, "end320", "easy")) as seat,
        cardhall.Client(servers.address, token=client.token, language="zh-Hant") as chinese,
    ):
        next(seat.prompts())
        hint = chinese.hint(seat.table_id)
        assert len({each.move.text for each in hint.moves}) == 3
        assert (hint.moves[0].move, hint.moves[0].description) == (hint.move, hint.description)
        assert f"{round(100 * hint.moves[0].win_chance)}%" in hint.moves[0].outlook
        for each in hint.moves:
            assert each.description == chinese.preview(seat.table_id, each.move).description
            assert not (each.reason.isascii() or each.outlook.isascii())


def test_a_worker_lists_the_bots_that_need_no_history(servers):
    listed = wait_until(lambda: servers.broker.client.zrange(WITHOUT_HISTORY_KEY, 0, -1))
    assert b"end320.easy" in listed and b"end320.medium" not in listed


def test_a_bot_that_crashes_gets_the_out_of_time_move_and_a_logged_error(client, worker):
    record = finish_match(client, level="crashing")
    assert record.marks
    crashes = [
        each for each in events_in(worker, "a bot crashed") if each["table_id"] == record.table
    ]
    assert {(each["level"], each["error"]) for each in crashes} == {("error", "ValueError")}
    assert "faulty_bots.py" in crashes[0]["traceback"]
    assert "hidden cards" not in worker.log()


def test_a_turn_outlives_the_process_that_was_killed_while_thinking(client, servers):
    assert not finish_match(client, level="dying").marks
    assert (servers.folder / "grave").exists()


def test_killed_processes_are_replaced(client, worker):
    def kill_the_pool():
        for pid in worker.children():
            os.kill(pid, signal.SIGKILL)

    assert not finish_match(client, after_first_move=kill_the_pool).marks


def test_a_match_goes_on_when_the_broker_is_wiped(client, servers):
    assert not finish_match(client, after_first_move=servers.broker.client.flushall).marks


def test_a_worker_is_unhealthy_while_the_broker_is_away_and_then_carries_on(
    client, servers, worker
):
    def restart_the_broker():
        servers.broker.kill()
        wait_until(lambda: not worker.healthy(), "the worker to notice")
        servers.broker.start()

    assert not finish_match(client, after_first_move=restart_the_broker).marks
    worker.wait_until_healthy()


def test_a_worker_that_lost_all_its_processes_at_once_outlives_the_broker(client, servers, worker):
    finish_match(client)
    os.kill(worker.pid, signal.SIGSTOP)  # so that it hears of every death at one moment
    for pid in worker.children():
        os.kill(pid, signal.SIGKILL)
    wait_until(lambda: not worker.children(), "the processes to die")
    os.kill(worker.pid, signal.SIGCONT)
    finish_match(client)

    times_ready = len(events_in(worker, "ready"))
    servers.broker.restart()
    wait_until(lambda: len(events_in(worker, "ready")) > times_ready or not worker.running)
    assert worker.running


def test_a_match_goes_on_when_the_engine_is_killed(client, servers):
    assert not finish_match(client, after_first_move=servers.halls[0].restart).marks


def test_logs_are_json_and_never_hold_a_message(client, servers, worker):
    dropped = len(events_in(worker, "dropped a message from the broker"))
    with Celery(broker=servers.broker.url, set_as_current=False) as app:
        app.send_task("another.task", ["SECRET"], queue=QUEUE)
        app.send_task(TASK_NAME, ["SECRET"], queue=QUEUE)
        app.send_task(TASK_NAME, ["SECRET", "SECRET"], queue=QUEUE)
        app.send_task(TASK_NAME, ["SECRET"], queue=QUEUE, serializer="pickle")
    wait_until(lambda: len(events_in(worker, "dropped a message from the broker")) == dropped + 2)
    finish_match(client)
    assert "SECRET" not in worker.log()
    assert all(json.loads(line)["level"] for line in worker.log().splitlines())


def test_sigterm_stops_a_worker_cleanly_even_when_the_broker_hangs(servers, worker):
    assert worker.stop() == 0
    worker.start()
    servers.broker.pause()
    try:
        assert worker.stop() == 0
    finally:
        servers.broker.resume()
        worker.start()


def test_a_bad_setting_is_named():
    settings = {"BROKER_URL": "amqp://localhost", "WORKER_PROCESSES": 0}
    command = [sys.executable, "-m", "cardhall_bots.worker"]
    run = subprocess.run(command, env=environment_with(settings), capture_output=True, text=True)
    assert run.returncode == 2
    (line,) = run.stderr.splitlines()
    for name in ("BROKER_URL", "ENGINE_ADDRESS", "WORKER_PROCESSES"):
        assert f"CARDHALL_{name}: " in line
