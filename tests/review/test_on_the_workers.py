"""Reviews on a worker that is busy, faulty or killed."""

from pathlib import Path

import pytest

import cardhall
from cardhall_engine.bots.broker import Priority
from tests.review.staged_evaluator.staged_evaluator import (
    CRASHES,
    KILLS_ITS_PROCESS,
    WAITS_FOR_TICKETS,
)
from tests.support import plugins
from tests.support.deployment import Deployment
from tests.support.playing import finish_match, start_match
from tests.support.waiting import wait_until

DEALS = 4
LOOKED_AT = "cardhall_worker_reviewed_moves_total"


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reviews")
    staged = plugins.environment_with(Path(__file__).parent / "staged_evaluator", folder / "plugin")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", staged["PYTHONPATH"])
        settings = {"REVIEWS_PER_HOUR": 2}
        with Deployment.on_one_address(folder, settings=settings, durable=False) as servers:
            yield servers


@pytest.fixture
def client(servers):
    for name in ("waiting", "open"):
        (servers.folder / name).unlink(missing_ok=True)
    with cardhall.Client(servers.address) as client:
        client.log_in_as_guest()
        yield client
    (servers.folder / "open").touch()


def finished(client, chips=100, deals=DEALS):
    options = {"chips": chips, "deals": deals, "four_of_a_kind": False}
    return finish_match(client, "ramchi", options=options).table


def arrangements_in(review):
    return sum(each.move.verb == "arrange" for each in review.moves)


def held_at_the_worker(client, servers):
    table_id = finished(client, WAITS_FOR_TICKETS)
    client.start_review(table_id)
    wait_until((servers.folder / "waiting").exists, "the worker to begin")
    return table_id


def test_a_live_turn_waits_for_one_move_of_a_review_and_no_more(client, servers):
    table_id, broker = held_at_the_worker(client, servers), servers.broker.client
    # The engine has timed no bot of this level, so it queues even a forced move.
    with client.sit(start_match(client, "ramchi", level="random")) as seat:
        wait_until(lambda: broker.llen(Priority.WAITING.queue) == 2, "both bots' turns")
        assert broker.llen(Priority.REVIEW.queue) >= DEALS - 1
        (servers.folder / "ticket").touch()
        prompts = seat.prompts()
        first = next(prompts)
        seat.move(first.suggestion)
        assert next(prompts).step == first.step + 1
    assert not client.start_review(table_id).ready
    (servers.folder / "open").touch()
    assert arrangements_in(client.review(table_id)) == DEALS


def test_a_review_outlives_its_worker_and_all_that_the_broker_held(client, servers):
    table_id, [worker] = held_at_the_worker(client, servers), servers.workers
    worker.kill()
    servers.broker.client.flushall()
    (servers.folder / "open").touch()
    worker.start()
    # Nobody is asking, so it is the matchmaker that carries on.
    wait_until(lambda: worker.metric(LOOKED_AT, outcome="judged") >= DEALS, "the review")
    review = client.review(table_id)
    assert (arrangements_in(review), review.unjudged) == (DEALS, 0)


@pytest.mark.parametrize("fault", [CRASHES, KILLS_ITS_PROCESS])
def test_a_move_that_breaks_the_bot_is_left_out_and_counted(client, fault):
    review = client.review(finished(client, fault, deals=2))
    assert (arrangements_in(review), review.unjudged) == (1, 1)


def test_a_player_may_start_only_so_many_but_may_read_those_again(client):
    first, second, third = (finished(client, deals=1) for _ in range(3))
    with pytest.raises(cardhall.NotFound):
        client.review("nosuchtable")
    made = [client.review(first), client.review(second)]
    with pytest.raises(cardhall.LimitReached) as caught:
        client.review(third)
    assert caught.value.reason == "TOO_MANY_REVIEWS" and caught.value.retry_after > 3000
    assert [client.start_review(first), client.start_review(second)] == made


def test_with_no_database_a_players_reviews_go_with_the_account(client, servers):
    other = client.with_token("")
    other.log_in_as_guest()
    theirs = other.review(finished(other, deals=1))
    me, redis = client.me().player.id, servers.redis.client
    client.review(finished(client, deals=1))
    held_at_the_worker(client, servers)
    assert len(redis.keys(f"{{hall}}:review:*.{me}")) == 2

    client.delete_me()
    assert not redis.keys(f"{{hall}}:review:*.{me}") + redis.keys(f"{{hall}}:list:reviews:{me}")
    assert other.start_review(theirs.table_id) == theirs
