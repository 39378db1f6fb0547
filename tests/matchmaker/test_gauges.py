from tests.support.waiting import wait_until


def wait_for_every_replica(replicas, value, name, **labels):
    wait_until(
        lambda: all(each.metric(name, **labels) == value for each in replicas.matchmakers),
        f"{name} to be {value}",
    )


async def test_the_gauges_follow_players_tickets_and_memory(servers, replicas):
    """They share a test because each round of checks waits for the same two-second refresh."""
    queue = {"game": "big-two", "players": "4"}
    ann, bob, cy = await servers.guests(3)
    for player in (ann, bob):
        await player.JoinQueue(game="big-two", no_bots=True)
    servers.redis.config_set("maxmemory", 2**30)
    try:
        wait_for_every_replica(replicas, 2**30, "cardhall_redis_max_memory_bytes")
    finally:
        servers.redis.config_set("maxmemory", 0)
    assert 100_000 < replicas.matchmakers[0].metric("cardhall_redis_memory_bytes") < 2**30
    wait_for_every_replica(replicas, 2, "cardhall_queue_depth", **queue)
    wait_for_every_replica(replicas, 3, "cardhall_players")

    for player in (ann, bob):
        await player.LeaveQueue()
    await cy.DeleteMe()
    wait_for_every_replica(replicas, 0, "cardhall_queue_depth", **queue)
    wait_for_every_replica(replicas, 2, "cardhall_players")
