"""How many people the compose stack holds, what gives out first, and what happens past that."""

import asyncio
import gc
import os
import sys
import time
from contextlib import aclosing
from dataclasses import asdict, dataclass

import uvloop

from benchmarks.containers import Containers
from benchmarks.crowd import Crowd
from benchmarks.load import percentiles
from benchmarks.rounds import Figures
from benchmarks.usage import machine_cpu_seconds, resident_kb
from cardhall_runtime.tuning import raise_open_files_limit
from tests.compose.stack import running_stack

MOST_P99_MS = 250
MOST_BOT_WAIT_SECONDS = 2

_CORES = len(os.sched_getaffinity(0))
_FIRST_SIZE, _MOST_STEPS = 400, 16
_ARRIVING_SECONDS, _STEP_SECONDS, _OVERLOAD_SECONDS = 12, 30, 50
_ONE_CORE_EACH = ("engine", "matchmaker", "web", "redis", "driver")
_NEARLY_FULL = 0.8


@dataclass(frozen=True)
class Step:
    people: int
    turned_away: int  # of those, at its end
    moves_per_s: float  # people's
    all_moves_per_s: float  # with bots'
    p50_ms: float
    p99_ms: float
    bot_wait_s: float  # the oldest turn's, at its end
    refused: int
    tournament_seats: int
    errors: dict[str, int]
    cores: dict[str, float]
    mb: dict[str, float]

    @property
    def is_quick(self) -> bool:
        return self.p99_ms <= MOST_P99_MS and self.bot_wait_s <= MOST_BOT_WAIT_SECONDS

    @property
    def holds(self) -> bool:
        return self.is_quick and not (self.refused or self.turned_away or self.errors)

    @property
    def fullest(self) -> tuple[float, str]:
        """What is nearest to its limit of CPU, and the share of that limit that it uses."""
        shares = [(self.cores[name], f"the one core of {name}") for name in _ONE_CORE_EACH]
        return max((self.cores["machine"] / _CORES, f"the machine's {_CORES} cores"), *shares)

    @property
    def bottleneck(self) -> str:
        share, name = self.fullest
        if share >= _NEARLY_FULL:
            return f"{name}, {share:.0%} busy"
        if self.bot_wait_s > MOST_BOT_WAIT_SECONDS:
            return f"the bots' workers, with a turn {self.bot_wait_s:.1f} s late"
        return f"no limit of CPU: the nearest was {name}, {share:.0%} busy"

    def __str__(self) -> str:
        cores = ", ".join(f"{name} {used:.2f}" for name, used in self.cores.items())
        return (
            f"{self.people} people, {self.turned_away} turned away: {self.moves_per_s:.0f} moves/s "
            f"({self.all_moves_per_s:.0f} with bots), median {self.p50_ms:.0f} ms, "
            f"99% in {self.p99_ms:.0f} ms, bots {self.bot_wait_s:.1f} s late, "
            f"{self.refused} refused, errors {self.errors}\n    cores: {cores}"
        )


def _read(containers: Containers) -> tuple[dict[str, float], dict[str, float], float, float]:
    """Seconds of CPU, MB, moves so far, and the time."""
    usage = containers.usage()
    usage["driver"] = time.process_time(), resident_kb(os.getpid(), "RssAnon") / 1024
    cpu = {name: used for name, (used, _) in usage.items()} | {"machine": machine_cpu_seconds()}
    now = time.monotonic()
    mb = {name: round(used) for name, (_, used) in usage.items()}
    return cpu, mb, containers.metric("engine", "cardhall_moves_total"), now


async def _step(crowd: Crowd, containers: Containers, seconds: float) -> Step:
    """Errors and refusals count from the last step on, and moves only from now."""
    gc.freeze()  # a full collection in the driver would count as the server's latency
    cpu_before, _, moves_before, began = await asyncio.to_thread(_read, containers)
    arriving = crowd.take_tally()
    await asyncio.sleep(seconds)
    tally = crowd.take_tally()
    cpu, mb, moves, ended = await asyncio.to_thread(_read, containers)
    oldest_turn = "engine", "cardhall_oldest_bot_turn_seconds"
    p50, p99 = percentiles(tally.round_trips)
    step = Step(
        people=crowd.size,
        turned_away=crowd.turned_away,
        moves_per_s=len(tally.round_trips) / seconds,
        all_moves_per_s=(moves - moves_before) / (ended - began),
        p50_ms=p50,
        p99_ms=p99,
        bot_wait_s=await asyncio.to_thread(containers.metric, *oldest_turn),
        refused=arriving.refused + tally.refused,
        tournament_seats=arriving.tournament_seats + tally.tournament_seats,
        errors=dict(arriving.errors + tally.errors),
        cores={name: (cpu[name] - cpu_before[name]) / (ended - began) for name in cpu},
        mb=mb,
    )
    print(step, file=sys.stderr)
    return step


async def _climb(crowd: Crowd, containers: Containers, size: int) -> list[Step]:
    """Until a size fails twice, since one stall of the disk can fail any. Steps shrink near it."""
    steps: list[Step] = []
    for _ in range(_MOST_STEPS):
        await crowd.grow(size, _ARRIVING_SECONDS)
        steps.append(step := await _step(crowd, containers, _STEP_SECONDS))
        if step.holds:
            size = round(crowd.size * min(max(0.7 / step.fullest[0], 1.15), 2))
        elif len(steps) > 1 and not steps[-2].holds:
            break
    return steps


async def _run(containers: Containers, first_size: int) -> Figures:
    async with aclosing(Crowd(containers.gateway_address)) as crowd:
        steps = await _climb(crowd, containers, first_size)
        await crowd.grow(2 * crowd.size, _OVERLOAD_SECONDS)
        past = await _step(crowd, containers, _OVERLOAD_SECONDS)
    held = [step for step in steps if step.holds]
    faults = [f"{count} of {error}" for error, count in past.errors.items()]
    faults += [] if past.is_quick else ["running tables were slow"]
    faults += [] if past.refused else ["no table was refused"]
    faults += [] if past.tournament_seats else ["no tournament began another round"]
    return {
        "capacity_people": held[-1].people if held else 0,
        "capacity_gave_out": "nothing" if steps[-1].holds else steps[-1].bottleneck,
        "capacity_at_limit": asdict(held[-1]) if held else {},
        "capacity_steps": {f"step {number}": str(it) for number, it in enumerate(steps, 1)},
        "overload": asdict(past),
        "overload_faults": len(faults),
        "overload_faults_named": faults,
    }


def measure(_rounds: int, first_size: int = _FIRST_SIZE) -> Figures:
    """Every setting is compose's own, but that all the guests may come from one address."""
    raise_open_files_limit()
    with running_stack("cardhall-capacity", GUESTS_PER_HOUR=1_000_000) as stack:
        return uvloop.run(_run(Containers(stack), first_size))
