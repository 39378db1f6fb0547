"""How much one guest's 100 tables slow another's round."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from statistics import median

from benchmarks.rounds import Figures, median_ratio
from cardhall import AsyncClient
from tests.support.deployment import Deployment

_TABLES = 100
_MATCHES = 15
_SETTLING_SECONDS = 3
_LONG_MATCH = {"level": "hard", "players": 8, "options": {"deals": 50}, "bot_pause_ms": 0}

Conduct = Callable[[AsyncClient, str], Awaitable[None]]


async def _play(client: AsyncClient, table_id: str) -> None:
    async with await client.sit(table_id, legal_moves=False) as seat:
        async for prompt in seat.prompts():
            await seat.move(prompt.suggestion)


async def _leave(client: AsyncClient, table_id: str) -> None:
    async with await client.sit(table_id, legal_moves=False):
        await client.leave_table(table_id)


@asynccontextmanager
async def _guest(address: str) -> AsyncIterator[AsyncClient]:
    async with AsyncClient(address) as client:
        await client.log_in_as_guest()
        yield client


async def _seconds_for_a_round(address: str) -> float:
    """One deal of Big Two against three `easy` bots."""
    seconds = []
    async with _guest(address) as client:
        for _ in range(_MATCHES):
            made = await client.play_bots("big-two", level="easy", bot_pause_ms=0)
            started = time.perf_counter()
            await _play(client, made.table_id)
            seconds.append(time.perf_counter() - started)
    return median(seconds)


async def _alone_and_beside(address: str, conduct: Conduct) -> tuple[float, float]:
    alone = await _seconds_for_a_round(address)
    async with _guest(address) as greedy, asyncio.TaskGroup() as group:
        made = [await greedy.play_bots("big-two", **_LONG_MATCH) for _ in range(_TABLES)]
        tables = [group.create_task(conduct(greedy, each.table_id)) for each in made]
        await asyncio.sleep(_SETTLING_SECONDS)
        beside = await _seconds_for_a_round(address)
        for table in tables:
            table.cancel()
    return alone, beside


async def _run(conduct: Conduct) -> tuple[float, float]:
    settings = {"WORKER_PROCESSES": 2, "STREAMS_PER_PLAYER": _TABLES}
    with Deployment.on_one_address(settings=settings) as deployment:
        return await _alone_and_beside(deployment.address, conduct)


async def _measure(rounds: int) -> Figures:
    figures: Figures = {}
    for key, conduct in (("round_beside_100_tables", _leave), ("round_beside_100_played", _play)):
        alone, beside = zip(*[await _run(conduct) for _ in range(rounds)], strict=True)
        figures[key] = median_ratio(beside, alone)
        figures[f"{key}_s"] = {"alone": median(alone), "beside": median(beside)}
    return figures


def measure(rounds: int) -> Figures:
    return asyncio.run(_measure(rounds))
