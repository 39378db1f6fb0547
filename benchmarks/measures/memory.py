"""Memory: for a table in Redis, and for a stream in the engine."""

import asyncio
import resource
from contextlib import AsyncExitStack

import uvloop

from benchmarks.load import platform
from benchmarks.players import Style, connections, gather_table, new_guests, random_big_two_move
from benchmarks.rounds import Figures
from benchmarks.usage import resident_kb
from cardhall.v1.cards_pb2 import Move
from cardhall.v1.table_pb2 import TableSettings, Update
from tests.support.deployment import Deployment

_TABLES = 100
_AT_ONCE = 20
_STREAMS = 5_000


def redis_kb(deployment: Deployment) -> float:
    """Redis's memory, without the buffers for clients and the append-only file, which vary."""
    memory = deployment.redis.client.info("memory")
    buffers = memory["mem_clients_normal"] + memory["mem_aof_buffer"]
    return (memory["used_memory"] - buffers) / 1024


class _LastMove(Exception):
    pass


def _until_the_last_move(update: Update) -> Move:
    move = random_big_two_move(update)
    if len(move.text.split()) - 1 == len(update.private_view.zones[0].cards):
        raise _LastMove
    return move


def redis(_rounds: int) -> Figures:
    return {"redis_kb_per_table": redis_kb_per_table(platform(TURN_SECONDS=3600))}


def redis_kb_per_table(servers: Deployment) -> float:
    """All that Redis gains for tables held one move from their end, when their logs are longest."""
    style = Style(choose=_until_the_last_move)

    async def nearly_finish(address: str, tokens: list[str]) -> None:
        try:
            async with connections(address, tokens) as party, asyncio.TaskGroup() as group:
                table_id = await gather_table(party, style.settings)
                for player in party:
                    group.create_task(player.play(table_id, style, lambda _: None))
        except* _LastMove:
            pass

    async def measure(deployment: Deployment) -> float:
        parties = [await new_guests(deployment.address, 4) for _ in range(_TABLES + 1)]
        await nearly_finish(deployment.address, parties.pop())  # loads the scripts
        before = redis_kb(deployment)
        for first in range(0, _TABLES, _AT_ONCE):
            batch = parties[first : first + _AT_ONCE]
            await asyncio.gather(*(nearly_finish(deployment.address, party) for party in batch))
        return (redis_kb(deployment) - before) / _TABLES

    with servers:
        return uvloop.run(measure(servers))


def streams(_rounds: int) -> Figures:
    """Each player has a connection of its own, and sits at a dealt table."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    async def seat_table(address: str, stack: AsyncExitStack) -> list[object]:
        party = await stack.enter_async_context(connections(address, await new_guests(address, 4)))
        table_id = await gather_table(party, TableSettings(game="big-two"))
        opened = [await player.sit(table_id) for player in party]
        for stream in opened:
            while not (await stream.read()).update.HasField("view"):
                pass
        return opened

    async def measure(deployment: Deployment) -> float:
        (server,) = deployment.halls
        async with AsyncExitStack() as stack:
            held = [await seat_table(server.address, stack)]
            before = resident_kb(server.pid)
            for _ in range(_STREAMS // 40):
                held += await asyncio.gather(
                    *(seat_table(server.address, stack) for _ in range(10))
                )
            if server.metric("cardhall_streams") != 4 * len(held):
                raise RuntimeError("some streams were dropped")
            return (resident_kb(server.pid) - before) / _STREAMS

    with platform(TURN_SECONDS=3600) as deployment:
        return {"engine_kb_per_stream": uvloop.run(measure(deployment))}
