"""Plug-ins that are missing, slow or deadly, at a real worker. The engine has none installed."""

from functools import partial
from pathlib import Path

import grpc
import pytest

import cardhall
from cardhall.v1.internal_pb2 import StopTableRequest
from cardhall.v1.internal_pb2_grpc import InternalServiceStub
from cardhall.v1.record_pb2 import MARK_KIND_TIMEOUT
from tests.support import plugins
from tests.support.deployment import Deployment
from tests.support.playing import start_match
from tests.support.waiting import wait_until

DEADLY = ["exiting", "segfaulting", "looping", "spinning"]


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugins")
    with_bots = plugins.environment_with(Path(__file__).parent / "faulty_bots", folder / "plugin")
    levels = ",".join([*DEADLY, "allin", "absent"])
    settings = {"BOT_LEVELS": levels, "BOT_THINK_SECONDS": 1, "WORKER_PROCESSES": 2}
    with (
        Deployment.on_one_address(folder, settings=settings, durable=False) as servers,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("PYTHONPATH", with_bots["PYTHONPATH"])
        servers.workers[0].restart()
        wait_until(lambda: missing_bots(servers) == ["absent"])
        yield servers


@pytest.fixture
def client(servers):
    with cardhall.Client(servers.address) as client:
        client.log_in_as_guest()
        yield client


def missing_bots(servers):
    """As the engine last logged them."""
    errors = [each for each in servers.halls[0].log_records() if "BOT_LEVELS" in each["event"]]
    return errors and errors[-1]["bots"]


def play_until(client, level, condition):
    """Play Khanhoo against one bot. Gives the table's id."""
    table_id = start_match(client, "khanhoo", level, options={})

    def move_if_asked():
        if (
            not (is_met := condition())
            and (prompt := client.view(table_id, suggestion=True).prompt).id
        ):
            client.submit_move(table_id, prompt.suggestion, prompt_id=prompt.id)
        return is_met

    with client.sit(table_id):
        wait_until(move_if_asked)
    return table_id


def stop(servers, table_id):
    secret = [("authorization", f"Bearer {servers.internal_secret}")]
    with grpc.insecure_channel(servers.address) as channel:
        InternalServiceStub(channel).StopTable(StopTableRequest(table_id=table_id), metadata=secret)


@pytest.mark.parametrize("level", DEADLY)
def test_a_bot_that_dies_or_never_stops_gets_the_out_of_time_move(client, servers, level):
    timeouts = partial(servers.halls[0].metric, "cardhall_moves_total", by="timeout")
    before = timeouts()
    table_id = play_until(client, level, lambda: timeouts() > before)
    stop(servers, table_id)
    assert {mark.kind for mark in client.record(table_id).marks} == {MARK_KIND_TIMEOUT}
    logged = [each for each in servers.workers[0].log_records() if each.get("bot") == level]
    expected = "a bot crashed" if level == "looping" else "a bot keeps killing its process"
    assert {each["event"] for each in logged} == {expected}
    assert "a bot never answered" not in servers.halls[0].log()


@pytest.mark.parametrize("level", ["absent", "allin"])
def test_a_bot_that_no_worker_has_for_the_game_is_refused(client, level):
    with pytest.raises(cardhall.CardhallError, match="not installed for big-two") as caught:
        start_match(client, "big-two", level)
    assert caught.value.reason == "UNKNOWN_BOT"


def test_a_slow_turn_is_not_copied_to_the_other_processes(client, servers):
    (hall,), (worker,) = servers.halls, servers.workers
    worker.settings["BOT_THINK_SECONDS"] = 600
    worker.kill()
    servers.broker.client.flushall()  # the tasks of earlier tests
    worker.start()
    play_until(client, "looping", lambda: servers.broker.client.keys("bots:thinking:*"))
    resent = hall.metric("cardhall_bot_tasks_total", kind="resent")
    age = hall.metric("cardhall_oldest_bot_turn_seconds")
    wait_until(lambda: hall.metric("cardhall_oldest_bot_turn_seconds") > age + 3)
    assert hall.metric("cardhall_bot_tasks_total", kind="resent") == resent
