"""What processes have used, read from Linux's /proc."""

import os
from collections.abc import Iterable
from pathlib import Path

from tests.support.deployment import Deployment
from tests.support.processes import children_of

_MS_PER_TICK = 1000 / os.sysconf("SC_CLK_TCK")


def server_pids(deployment: Deployment) -> list[int]:
    """Every process of the platform: services, both Redis servers, and their children."""
    pids = [process.pid for process in deployment.processes]
    for pid in pids:  # the list grows as children are found
        pids += children_of(pid)
    return pids


def cpu_ms(pids: Iterable[int]) -> float:
    """User and system time, of all threads and of children that have ended."""
    ticks = 0
    for pid in pids:
        try:
            fields = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()
        except FileNotFoundError:
            continue  # its time is now its parent's
        ticks += sum(map(int, fields[11:15]))
    return ticks * _MS_PER_TICK


def resident_kb(pid: int, field: str = "VmRSS") -> int:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0])


def machine_cpu_seconds() -> float:
    """The time that all cores have been busy, or wanted by this machine and given to another."""
    user, nice, system, _, _, *others = Path("/proc/stat").read_text().split()[1:9]
    return sum(map(int, (user, nice, system, *others))) * _MS_PER_TICK / 1000
