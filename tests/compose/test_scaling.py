from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from tests.compose.stack import metric_in, output_of
from tests.support.playing import finish_match
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.compose, pytest.mark.timeout(900)]


@pytest.fixture
def matches_running(client):
    """One match after another, for as long as the test runs. Every one must finish whole."""
    done = Event()

    def play():
        while not done.is_set():
            assert not finish_match(client, bot_pause_ms=20).marks

    with ThreadPoolExecutor() as threads:
        playing = threads.submit(play)
        yield
        done.set()
        playing.result()


def wait_for_each(containers, metric):
    for container in containers:
        wait_until(lambda each=container: metric_in(each, metric), f"{metric} in {container}")


def test_every_replica_takes_work_as_the_stack_scales_up_and_down(stack, changed, matches_running):
    stack.up(bots=3, engine=2, matchmaker=2)
    replicas = [stack.replicas(service) for service in ("bots", "engine", "matchmaker")]
    assert list(map(len, replicas)) == [3, 2, 2]
    bots, engines, matchmakers = replicas
    wait_for_each(bots, "cardhall_worker_turns_total")
    wait_for_each(engines, "cardhall_moves_total")
    wait_for_each(matchmakers, "cardhall_call_seconds_count")
    stack.up(bots=1, engine=1, matchmaker=1)


def test_a_match_goes_on_at_another_engine_when_its_own_is_killed(stack, changed, client):
    stack.up(engine=2)

    def kill_its_engine():
        # The gateway has sent the player and the bots to the same one.
        (engine,) = (each for each, moves in before.items() if moves_at(each) > moves)
        output_of("docker", "kill", engine)

    def moves_at(engine):
        return metric_in(engine, "cardhall_moves_total")

    before = {engine: moves_at(engine) for engine in stack.replicas("engine")}
    assert not finish_match(client, after_first_move=kill_its_engine).marks


def test_services_stop_cleanly_on_sigterm_and_the_match_goes_on(stack, changed, client):
    def stop_and_start():
        services = ("engine", "matchmaker", "bots")
        containers = [stack.replicas(service)[0] for service in services]
        stack.compose("stop", *services)
        statuses = output_of("docker", "inspect", "-f", "{{.State.ExitCode}}", *containers)
        assert statuses.split() == ["0"] * len(services)
        stack.up()

    finish_match(client, after_first_move=stop_and_start)
