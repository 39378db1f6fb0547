"""Today's servers beside the first release's: CPU for a move, and Redis memory for a table."""

from functools import partial

import uvloop

from benchmarks.load import platform, stretch
from benchmarks.measures.memory import redis_kb_per_table
from benchmarks.rounds import Figures, in_turns, median_ratio
from tests.compatibility.releases import RELEASES, TODAY, Version, install
from tests.support.deployment import Deployment


def platform_of(version: Version) -> Deployment:
    deployment = platform(TURN_SECONDS=3600)
    for service in deployment.services:
        service.python = version.python
    return deployment


def _cpu_ms_per_move(version: Version) -> float:
    with platform_of(version) as deployment:
        return uvloop.run(stretch(deployment)).cpu_ms_per_move


def measure(rounds: int) -> Figures:
    versions = {"today": TODAY, "release": install(RELEASES[0])}
    rivals = {name: partial(_cpu_ms_per_move, version) for name, version in versions.items()}
    cpu = in_turns(rivals, rounds)
    memory = {name: redis_kb_per_table(platform_of(each)) for name, each in versions.items()}
    return {
        "cpu_vs_first_release": median_ratio(cpu["today"], cpu["release"]),
        "cpu_ms_per_move_beside_release": cpu,
        "redis_vs_first_release": memory["today"] / memory["release"],
        "redis_kb_beside_release": memory,
    }
