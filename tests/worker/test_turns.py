"""Real tasks from a real engine, taken here so that a test can age or repeat them."""

import base64
import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import cardhall
from cardhall_bots.worker import turns
from cardhall_bots.worker.sender import AnswerSender
from cardhall_bots.worker.turns import effort_after
from cardhall_runtime.bot_tasks import INSTALLED_KEY, QUEUE, WITHOUT_HISTORY_KEY, unpack_task
from cardhall_runtime.leases import now_ms
from tests.support.deployment import Deployment
from tests.support.playing import start_match
from tests.support.ports import free_port
from tests.support.waiting import wait_until


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("turns")
    with Deployment.on_one_address(folder, workers=0, durable=False) as servers:
        yield servers


@pytest.fixture
def client(servers):
    with cardhall.Client(servers.address) as client:
        client.log_in_as_guest()
        yield client


@pytest.fixture
def task(servers, client):
    return next_task(servers, client)


def pop_task(servers):
    _, message = servers.broker.client.brpop(QUEUE)
    (packed,), *_ = json.loads(base64.b64decode(json.loads(message)["body"]))
    return unpack_task(packed)


def next_task(servers, client):
    """A turn that has just fallen due."""
    with client.sit(start_match(client, "ramchi", "medium")) as seat:
        while True:
            task = pop_task(servers)
            if task.update.table.id == seat.table_id:
                task.resent = False
                task.due_time.GetCurrentTime()
                return task


@pytest.fixture
def efforts(monkeypatch):
    """The effort of each search that is made."""
    seen = []

    def choose_move(situation, level, rng, effort):
        seen.append(effort)
        return situation.moves[0]

    monkeypatch.setattr(turns, "choose_move", choose_move)
    return seen


def take_turn(task, engine):
    sender = AnswerSender()
    turns.take_turn(task, engine, sender, think_seconds=60)
    sender.flush()


def make_older(task, seconds):
    task.due_time.FromMilliseconds(round((time.time() - seconds) * 1000))


def is_answered(task, client):
    try:
        client.with_token(task.token).view(task.update.table.id)
    except cardhall.Unauthenticated as error:
        return error.reason == "SPENT_TOKEN"
    return False


@pytest.mark.parametrize(("seconds", "share"), [(0, 1), (1, 1), (2, 0.5), (10, 0.1), (3600, 0.05)])
def test_effort_falls_with_the_wait(seconds, share):
    assert effort_after(seconds).share == share


def test_an_old_turn_is_answered_with_less_thought(task, client, efforts):
    make_older(task, 60)
    take_turn(task, client)
    assert efforts == [effort_after(60)]
    assert is_answered(task, client)


@pytest.mark.parametrize("doubt", ["resent", "old"])
def test_an_answered_turn_is_dropped_before_any_search(task, client, efforts, doubt):
    take_turn(task, client)
    task.resent = doubt == "resent"
    make_older(task, 60 * (doubt == "old"))
    take_turn(task, client)
    assert len(efforts) == 1


def test_history_is_sent_until_a_worker_says_that_the_bot_needs_none(servers, client, task):
    assert task.history and not task.without_history
    servers.broker.client.zadd(INSTALLED_KEY, {"ramchi.medium": now_ms()})
    servers.broker.client.zadd(WITHOUT_HISTORY_KEY, {"ramchi.medium": now_ms()})
    try:
        wait_until(lambda: next_task(servers, client).without_history)
        assert not next_task(servers, client).history
    finally:
        servers.broker.client.delete(INSTALLED_KEY, WITHOUT_HISTORY_KEY)


def test_a_bot_is_not_run_without_the_history_that_it_needs():
    assert turns._level_to_play("end320", "absent", without_history=True) == "easy"
    assert turns._level_to_play("end320", "absent", without_history=False) == "hard"


def test_a_hint_whose_evaluator_crashes_is_the_bare_move(servers, client, monkeypatch):
    monkeypatch.setattr(turns, "hint", lambda *_: 1 / 0)
    with client.sit(start_match(client, "ramchi", "medium")) as seat, ThreadPoolExecutor() as pool:
        next(seat.prompts())
        asking = pool.submit(client.hint, seat.table_id)
        while not (task := pop_task(servers)).hint:
            pass
        take_turn(task, client)
        hint = asking.result()
    assert [(each.move, each.outlook) for each in hint.moves] == [(hint.move, "")]
    assert hint.description


def test_a_turn_is_left_for_the_engine_to_send_again_when_it_is_out_of_reach(task, client, efforts):
    with cardhall.Client(f"127.0.0.1:{free_port()}", patience=0) as nowhere:
        take_turn(task, nowhere)
    assert len(efforts) == 1
    assert not is_answered(task, client)


def test_a_process_is_free_for_its_next_turn_while_the_engine_commits(task, client, servers):
    sender = AnswerSender()
    servers.redis.pause()
    try:
        turns.take_turn(task, client, sender, think_seconds=60)
    finally:
        servers.redis.resume()
    sender.flush()
    assert is_answered(task, client)
