"""The same services on Redis Cluster, chosen by the URL alone."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Barrier

import pytest

import cardhall
from cardhall_runtime.store import Store
from tests.cluster.redis_cluster import redis_cluster
from tests.support.playing import assert_finished_with, finish_match
from tests.support.waiting import PATIENCE, wait_until


@pytest.fixture
def shards(tmp_path):
    with redis_cluster(tmp_path) as shards:
        yield shards


@pytest.fixture
def players(shards, deploy):
    """Three, at two engines, which hear of each other's moves through the cluster."""
    url = f"redis+cluster://{shards[0].nodes[0].address}"
    servers = deploy(redis_url=url, engines=1, matchmakers=0, halls=1, database="sqlite")
    with ExitStack() as stack:
        players = [
            stack.enter_context(cardhall.Client(servers.address, engine=engine.address))
            for engine in (*servers.halls, *servers.engines, *servers.halls)
        ]
        players[0].log_in_as_guest()
        yield players


def play_rated_match(players, midway):
    at_midway = Barrier(len(players), midway, PATIENCE)

    def play(player):
        player.log_in_as_guest()  # the queue takes its time over players of unlike ratings
        table_id = player.queue("big-two", players=3, no_bots=True, no_pauses=True).table_id
        with player.sit(table_id) as seat:
            next(update for update in seat.updates() if update.asked)
            at_midway.wait()
            receipts = [seat.move(seat.prompt.suggestion)] if seat.prompt else []
            receipts += [seat.move(prompt.suggestion) for prompt in seat.prompts()]
        assert_finished_with(player, table_id, receipts)
        wait_until(lambda: player.match(table_id).rating_changes, "the match to be rated")

    with ThreadPoolExecutor() as threads:
        list(threads.map(play, players))


def test_matches_queues_and_ratings_go_on_across_the_failover_of_each_primary(shards, players):
    finish_match(players[0], "ramchi", "medium")

    for shard in shards:
        play_rated_match(players, midway=shard.kill_primary)
        (survivor,) = (node for node in shard.nodes if node.running)
        wait_until(lambda node=survivor: node.replication()["role"] == "master", "the failover")
        assert survivor.client.dbsize()

    finish_match(players[1], "end320")
    leaders = players[0].leaderboard("big-two")
    assert [leader.rating.matches for leader in leaders] == [1] * len(shards) * len(players)

    # A deletion drops Redis's copy of the table, so this record comes from the archive.
    [rated] = players[0].history()
    players[2].delete_me()
    wait_until(lambda: "Deleted player" in str(players[0].record(rated.table.id)), "the erasure")


async def test_memory_is_read_from_each_primary(shards):
    store = Store(f"redis+cluster://{shards[0].nodes[0].address}")
    try:
        memory = await store.memory()
    finally:
        await store.close()
    assert [figures["used_memory"] > 0 for figures in memory.values()] == [True] * 3
