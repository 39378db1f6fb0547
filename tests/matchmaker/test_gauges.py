from tests.support.waiting import wait_until


def wait_for_every_replica(replicas, value, name, **labels):
    wait_until(
        lambda: all(each.metric(name, **labels) == value for each in replicas.matchmakers),
        f"{name} to be {value}",
    )


async def test_a_queues_depth_follows_its_tickets(servers, replicas):
    queue = {"game": "big-two", "players": "4"}
    players = await servers.guests(2)
    for player in players:
        await player.JoinQueue(game="big-two", no_bots=True)
    wait_for_every_replica(replicas, 2, "cardhall_queue_depth", **queue)
    for player in players:
        await player.LeaveQueue()
    wait_for_every_replica(replicas, 0, "cardhall_queue_depth", **queue)


def test_redis_memory_is_given_beside_its_limit(replicas):
    replicas.redis.client.config_set("maxmemory", 2**30)
    try:
        wait_for_every_replica(replicas, 2**30, "cardhall_redis_max_memory_bytes")
    finally:
        replicas.redis.client.config_set("maxmemory", 0)
    assert 100_000 < replicas.matchmakers[0].metric("cardhall_redis_memory_bytes") < 2**30


async def test_players_are_counted_until_they_are_deleted(servers, replicas):
    ann, *_ = await servers.guests(3)
    wait_for_every_replica(replicas, 3, "cardhall_players")
    await ann.DeleteMe()
    wait_for_every_replica(replicas, 2, "cardhall_players")
