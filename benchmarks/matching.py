"""The CPU time of one matching pass for each ticket, Redis included, in a short and a long queue.

python -m benchmarks.matching
"""

import asyncio
import gc
import random
import statistics
import sys
import time

import uvloop

from cardhall_matchmaker.engine_client import EngineClient
from cardhall_matchmaker.players.accounts import Participant
from cardhall_matchmaker.queue.matching import Matcher
from cardhall_matchmaker.queue.tickets import Ticket, queue_key, save_waiting
from cardhall_matchmaker.settings import MatchmakerSettings
from cardhall_matchmaker.storage.store import MatchmakerStore, Transaction
from cardhall_runtime.store import Store
from tests.support.deployment import Deployment

SHORT, LONG = 1_000, 10_000
RUNS = 5
MOST_RATIO = 2


async def microseconds_a_ticket(
    servers: Deployment, matcher: Matcher, store: MatchmakerStore, count: int
) -> float:
    def cpu_seconds() -> float:
        spent = servers.redis.client.info("cpu")
        return time.process_time() + spent["used_cpu_user"] + spent["used_cpu_sys"]

    servers.redis.client.flushall()
    chance, tx = random.Random(count), Transaction(store)
    for number in range(count):
        joined_ms = tx.now - chance.randrange(15_000)
        ticket = Ticket(
            Participant(f"p{number}", "name"), "big-two", 4, chance.gauss(25, 6), joined_ms
        )
        save_waiting(tx, ticket, life_ms=600_000)
    await tx.commit()
    gc.collect()

    started = cpu_seconds()
    await matcher.run_pass(ticket.queue)
    spent = cpu_seconds() - started
    if (left := servers.redis.client.scard(queue_key(ticket.queue))) > count // 10:
        sys.exit(f"the pass left {left} of {count} tickets waiting")
    return spent / count * 1e6


async def measure(servers: Deployment) -> dict[int, float]:
    connection = Store(servers.redis_url)
    engine = EngineClient(
        MatchmakerSettings(
            redis_url=servers.redis_url,
            internal_secret=servers.internal_secret,
            engine_address=servers.engine_target,
        )
    )
    store = MatchmakerStore(connection)
    matcher = Matcher(store, engine)
    await microseconds_a_ticket(servers, matcher, store, SHORT)  # to warm up
    gc.freeze()  # as a server does
    runs: dict[int, list[float]] = {SHORT: [], LONG: []}
    for count in [*runs] * RUNS:
        runs[count].append(await microseconds_a_ticket(servers, matcher, store, count))
    await asyncio.gather(engine.close(), connection.close())
    return {count: statistics.median(costs) for count, costs in runs.items()}


def main() -> None:
    with Deployment(matchmakers=0, workers=0) as servers:
        costs = uvloop.run(measure(servers))
    for count, cost in costs.items():
        print(f"{count:6,} tickets: {cost:4.0f} µs of CPU a ticket (median of {RUNS})")
    ratio = costs[LONG] / costs[SHORT]
    print(f"ratio: {ratio:.2f} (target: at most {MOST_RATIO})")
    sys.exit(ratio > MOST_RATIO)


if __name__ == "__main__":
    main()
