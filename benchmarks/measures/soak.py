"""Half an hour of a steady crowd, in which every process's memory must level off."""

import asyncio
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import aclosing, contextmanager, suppress

import uvloop

from benchmarks.crowd import THINK_SECONDS, Crowd
from benchmarks.measures.memory import redis_kb
from benchmarks.rounds import Figures
from benchmarks.usage import resident_kb
from cardhall_runtime.tuning import raise_open_files_limit
from tests.support.deployment import Deployment
from tests.support.gateway import gateway_for
from tests.support.processes import Process

_PEOPLE, _MINUTES = 400, 30
_SMALLEST_MB = 50  # a smaller process is allowed this one's growth, since its noise is as large
# As under compose, in place of the tests' settings.
_SETTINGS = {"BEHIND_GATEWAY": "true", "BOT_PAUSE_MS": 600, "WORKER_PROCESSES": 2}


def growth_percent(mb: list[float]) -> float:
    """Over the last third. Each end is the least of three readings, so a spike doesn't count."""
    start = 2 * len(mb) // 3
    before, after = min(mb[start - 3 : start]), min(mb[-3:])
    return 100 * (after - before) / max(before, _SMALLEST_MB)


@contextmanager
def _servers() -> Iterator[tuple[Deployment, str, list[Process]]]:
    """The processes that compose runs, on loopback, and the gateway's address."""
    with (
        Deployment(database="postgres", settings=_SETTINGS) as deployment,
        gateway_for(deployment) as (gateway, web),
    ):
        yield deployment, gateway.address, [*deployment.processes, gateway, web]


def _memory(deployment: Deployment, processes: list[Process]) -> dict[str, float]:
    """Private MB, with children. That leaves out mapped files and PostgreSQL's fixed buffers."""
    kb = Counter({"redis data": redis_kb(deployment)})
    for process in processes:
        if not process.running:
            raise RuntimeError(f"{process.name} has exited:\n{process.log()[-2000:]}")
        for pid in (process.pid, *process.children()):
            with suppress(FileNotFoundError, IndexError):  # a child that has just ended
                kb[process.name.removesuffix("-0")] += resident_kb(pid, "RssAnon")
    return {name: used / 1024 for name, used in kb.items()}


def measure(
    _rounds: int,
    people: int = _PEOPLE,
    seconds: float = 60 * _MINUTES,
    think_seconds: float = THINK_SECONDS,
) -> Figures:
    async def run(deployment: Deployment, address: str, processes: list[Process]) -> Figures:
        mb, errors = defaultdict(list), Counter[str]()
        async with aclosing(Crowd(address, think_seconds)) as crowd:
            await crowd.grow(people, seconds / _MINUTES / 2)
            for minute in range(1, _MINUTES + 1):
                await asyncio.sleep(seconds / _MINUTES)
                errors += crowd.take_tally().errors
                now = await asyncio.to_thread(_memory, deployment, processes)
                for name, used in now.items():
                    mb[name].append(used)
                shown = ", ".join(f"{name} {used:.1f}" for name, used in now.items())
                print(f"{minute:2}: {shown} MB; errors {dict(errors)}", file=sys.stderr)
        growth = {name: growth_percent(readings) for name, readings in mb.items()}
        return {
            "soak_moves": round(deployment.engines[0].metric("cardhall_moves_total")),
            "soak_errors": errors.total(),
            "soak_growth_percent": max(growth.values()),
            "soak_growth_percent_by_process": growth,
            "soak_last_mb": {name: readings[-1] for name, readings in mb.items()},
            "soak_server_mb_by_minute": mb["engine"],
            "soak_redis_mb_by_minute": mb["redis data"],
        }

    raise_open_files_limit()
    with _servers() as servers:
        return uvloop.run(run(*servers))
