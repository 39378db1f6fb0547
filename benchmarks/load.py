"""Keeps tables playing, and times a stretch of it."""

import asyncio
import gc
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial

from benchmarks.players import Style, new_guests, play_match
from benchmarks.usage import cpu_ms, server_pids
from tests.support.deployment import Deployment

WARM_UP_SECONDS = 4

PlayMatch = Callable[[Callable[[float], None]], Awaitable[None]]  # it reports each round trip


@dataclass(frozen=True)
class Stretch:
    """Its fields are named as the peer's driver names them."""

    moves_per_s: float
    cpu_ms_per_move: float
    driver_cpu_ms_per_move: float
    p50_ms: float
    p99_ms: float


def percentiles(times: list[float]) -> tuple[float, float]:
    """The median and the 99th percentile."""
    ordered = sorted(times)
    return ordered[len(times) // 2], ordered[int(len(times) * 0.99)]


def platform(folder: str | None = None, **settings: object) -> Deployment:
    """What `cardhall serve` runs: one server process, a worker, the broker, Redis and SQLite."""
    return Deployment.on_one_address(folder, database="sqlite", settings=settings, durable=True)


async def real_tables(address: str, count: int, style: Style) -> list[PlayMatch]:
    parties = [await new_guests(address, style.settings.players or 4) for _ in range(count)]
    return [partial(play_match, address, tokens, style) for tokens in parties]


@asynccontextmanager
async def playing(tables: list[PlayMatch]) -> AsyncIterator[list[float]]:
    """Matches run back to back for the length of the block. Gives the round trips so far."""
    round_trips: list[float] = []

    async def keep_playing(play: PlayMatch) -> None:
        while True:
            await play(round_trips.append)

    gc.freeze()  # a full collection in the driver would count as the server's latency
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(keep_playing(table)) for table in tables]
        yield round_trips
        for task in tasks:
            task.cancel()


async def stretch(
    deployment: Deployment,
    *,
    tables: int = 50,
    seconds: float = 10,
    style: Style | None = None,
    warm_up: float = WARM_UP_SECONDS,
) -> Stretch:
    load = await real_tables(deployment.address, tables, style or Style())
    return await timed(load, server_pids(deployment), seconds, warm_up)


async def timed(
    tables: list[PlayMatch], pids: list[int], seconds: float, warm_up: float = WARM_UP_SECONDS
) -> Stretch:
    async with playing(tables) as round_trips:
        await asyncio.sleep(warm_up)
        round_trips.clear()
        server, driver, wall = cpu_ms(pids), time.process_time(), time.perf_counter()
        await asyncio.sleep(seconds)
        moves, (p50, p99) = len(round_trips), percentiles(round_trips)
        return Stretch(
            moves_per_s=moves / (time.perf_counter() - wall),
            cpu_ms_per_move=(cpu_ms(pids) - server) / moves,
            driver_cpu_ms_per_move=1000 * (time.process_time() - driver) / moves,
            p50_ms=p50,
            p99_ms=p99,
        )
