"""Plug-ins that are missing, slow or deadly, at a real worker. The engine has none installed."""

from pathlib import Path

import pytest

import cardhall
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
    levels = ",".join([*DEADLY, "slow", "allin", "absent"])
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


def arrange_against(client, level):
    """Gives the id of a table that ends once its two bots have answered."""
    with client.sit(start_match(client, "ramchi", level)) as seat:
        seat.move(next(seat.prompts()).suggestion)
        return seat.table_id


def record_of(client, table_id):
    wait_until(lambda: client.view(table_id).HasField("result"), "the match to end")
    return client.record(table_id)


@pytest.mark.parametrize("level", DEADLY)
def test_a_bot_that_dies_or_never_stops_gets_the_out_of_time_move(client, servers, level):
    record = record_of(client, arrange_against(client, level))
    assert [mark.kind for mark in record.marks] == [MARK_KIND_TIMEOUT] * 2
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
    worker.restart()
    table_id = arrange_against(client, "slow")
    wait_until(lambda: len(servers.broker.client.keys(f"bots:thinking:{table_id}*")) == 2)
    resent = hall.metric("cardhall_bot_tasks_total", kind="resent")
    age = hall.metric("cardhall_oldest_bot_turn_seconds")
    wait_until(lambda: hall.metric("cardhall_oldest_bot_turn_seconds") > age + 3)
    assert hall.metric("cardhall_bot_tasks_total", kind="resent") == resent
    (servers.folder / "gate").touch()
    assert not record_of(client, table_id).marks
