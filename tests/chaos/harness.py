"""Keeps tables going while the platform is hurt, then lets them finish and gathers the evidence."""

import asyncio
import re
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import dataclass
from random import Random

from tests.chaos.checker import Evidence
from tests.chaos.club import gather_evidence
from tests.chaos.crowd import Crowd
from tests.chaos.faults import Faults
from tests.matchmaker.archiving import archived
from tests.support.deployment import Deployment
from tests.support.playing import SHORT_MATCHES
from tests.support.relay import Relay
from tests.support.waiting import eventually

_FINISHING_SECONDS = 600


@dataclass
class Report:
    evidence: Evidence
    waits: dict  # for each kind of fault, the longest that a table stood still each time
    server_errors: list


def run_chaos(
    *,
    seed,
    tables,
    faults,
    replicas=2,
    rated_games=tuple(SHORT_MATCHES),
    engine_module="cardhall_engine",
    folder=None,
    on_fault=lambda number, kind, wait: None,
):
    deployment = Deployment(
        folder, engines=replicas, matchmakers=replicas, workers=replicas, database="postgres"
    )
    with ExitStack() as stack:
        relays = {
            "engines": [stack.enter_context(Relay(each.address)) for each in deployment.engines],
            "matchmakers": [
                stack.enter_context(Relay(each.address)) for each in deployment.matchmakers
            ],
            "redis": stack.enter_context(Relay(deployment.redis.address)),
            "database": stack.enter_context(Relay(deployment.postgres.address)),
        }
        deployment.matchmakers[0].settings["DATABASE_URL"] = deployment.database_url.replace(
            deployment.postgres.address, relays["database"].address
        )
        for server in (deployment.engines[0], deployment.matchmakers[0]):
            server.settings["REDIS_URL"] = f"redis://{relays['redis'].address}"
        for engine in deployment.engines:
            engine.module = engine_module
        stack.enter_context(deployment)
        addresses = ([each.address for each in relays[name]] for name in ("matchmakers", "engines"))
        crowd = Crowd(Random(f"crowd {seed}"), *addresses, tables, rated_games)
        plan = Faults(Random(f"faults {seed}"), deployment, relays).plan(faults)
        evidence, waits = asyncio.run(_run(crowd, plan, on_fault, deployment.redis.client))
        logs = [record for service in deployment.services for record in service.log_records()]
        bugs = ("call failed", "a background job failed", "a table can't be swept", "a bot crashed")
        return Report(evidence, waits, [each for each in logs if each["event"] in bugs])


async def _run(crowd, plan, on_fault, redis):
    waits = defaultdict(list)
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(party.run()) for party in crowd.parties]
        await _every_table_moves(crowd)
        for number, fault in enumerate(plan, 1):
            for party in crowd.parties:
                party.longest_wait = 0
            await asyncio.to_thread(fault)
            await _every_table_moves(crowd)
            waits[fault.__name__].append(max(party.longest_wait for party in crowd.parties))
            on_fault(number, fault.__name__, waits[fault.__name__][-1])
        crowd.is_closing = True
        await asyncio.wait_for(asyncio.gather(*playing), _FINISHING_SECONDS)
    await _leave_only_the_archive(crowd, redis)
    evidence = await _gather(crowd)
    await crowd.close()
    return evidence, waits


async def _every_table_moves(crowd):
    """Twice, since one update may have been on its way before the fault."""
    goals = {party: party.changes + 2 for party in crowd.parties}
    await eventually(
        lambda: all(party.changes >= goal for party, goal in goals.items()), "every table to move"
    )


async def _leave_only_the_archive(crowd, redis):
    """Skips to when Redis has forgotten the matches, so that all evidence is the database's."""
    for seen in crowd.testimonies:

        async def is_settled(client=crowd.players[seen.player_id], table_id=seen.table_id):
            return (await client.match(table_id)).HasField("result")

        await eventually(is_settled, f"the result of {seen.table_id} to be settled")
    await archived(redis)
    table_ids = {seen.table_id.encode() for seen in crowd.testimonies}
    redis.delete(*(key for key in redis.keys("*") if table_ids & set(re.findall(rb"\w+", key))))


async def _gather(crowd):
    records, events = {}, {}
    for seen in crowd.testimonies:
        client, table_id = crowd.players[seen.player_id], seen.table_id
        records[table_id] = await client.record(table_id)
        events[table_id, seen.player_id] = [event async for event in client.events(table_id)]
    histories = {
        player_id: [match.table.id async for match in client.history()]
        for player_id, client in crowd.players.items()
    }
    rated_counts = {
        player_id: sum(rating.matches for rating in (await client.me()).ratings)
        for player_id, client in crowd.players.items()
    }
    club = crowd.club and await gather_evidence(crowd.club.clients, crowd.club.codes)
    return Evidence(crowd.testimonies, records, events, histories, rated_counts, club)
