"""Keeps tables going while the platform is hurt, then lets them finish and gathers the evidence."""

import asyncio
import re
from collections import defaultdict
from dataclasses import dataclass
from random import Random

import uvloop

from tests.chaos.checker import Evidence
from tests.chaos.club import gather_evidence
from tests.chaos.crowd import Crowd
from tests.chaos.faults import Faults
from tests.chaos.servers import running_servers
from tests.matchmaker.archiving import archived
from tests.support.playing import SHORT_MATCHES
from tests.support.waiting import eventually

_FINISHING_SECONDS = 600
_BUGS = ("call failed", "a background job failed", "a table can't be swept", "a bot crashed")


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
    with running_servers(folder, replicas, engine_module) as servers:
        crowd = Crowd(Random(f"crowd {seed}"), servers.relays, tables, rated_games)
        plan = Faults(Random(f"faults {seed}"), servers).plan(faults)
        evidence, waits = uvloop.run(_run(crowd, plan, on_fault, servers.deployment.redis.client))
        errors = [each for each in servers.log_records() if each["event"] in _BUGS]
        return Report(evidence, waits, errors)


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
        records[table_id] = records.get(table_id) or await client.record(table_id)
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
