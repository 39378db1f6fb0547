"""Notices when a server is past what it can hold, by sending a regular probe."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from prometheus_client import Gauge, Histogram

from cardhall_runtime.logs import log
from cardhall_runtime.metrics import LATENCY_BUCKETS

# The web service adds this to the calls that it passes on. A forged one refuses only its sender.
OVERLOADED_HEADER = "cardhall-overloaded"

LAG_SECONDS = Histogram(
    "cardhall_lag_seconds", "How late a probe of a move's path was.", buckets=LATENCY_BUCKETS
)
OVERLOADED = Gauge("cardhall_overloaded", "1 while this replica has new tables refused.")

# With less load than this, the lag has another cause, and refusing a table wouldn't help.
_LEAST_LOAD = 20
_BUSY_PAUSE, _IDLE_PAUSE = 0.1, 1
# Probes go one at a time, so a single stall makes only one of them late, however long it lasts.
_PROBES, _MOST_LATE = 50, 9
_HOLD_SECONDS = 10


class Load(NamedTuple):
    size: int  # the tables or streams that are being served
    bots_behind: bool = False


class OverloadMonitor:
    def __init__(self, probe: Callable[[], Awaitable[Load]], overload_ms: int) -> None:
        self._probe = probe
        self._limit = overload_ms / 1000
        self._late = deque[bool](maxlen=_PROBES)
        self._overloaded_until = 0.0
        self.is_overloaded = False

    async def run(self) -> None:
        pause: float = _IDLE_PAUSE
        while self._limit:
            due = time.monotonic() + pause
            await asyncio.sleep(pause)
            load = await self._probe()
            now = time.monotonic()
            self.note(now, lag=max(now - due, 0), load=load)
            pause = _BUSY_PAUSE if load.size >= _LEAST_LOAD else _IDLE_PAUSE

    def note(self, now: float, *, lag: float, load: Load) -> None:
        LAG_SECONDS.observe(lag)
        # On a full machine bots fall behind first, since their workers give way to the servers.
        is_late = load.bots_behind or (lag > self._limit and load.size >= _LEAST_LOAD)
        self._late.append(is_late)
        if is_late and sum(self._late) > _MOST_LATE:
            self._overloaded_until = now + _HOLD_SECONDS
        was_overloaded, self.is_overloaded = self.is_overloaded, now < self._overloaded_until
        OVERLOADED.set(self.is_overloaded)
        if self.is_overloaded and not was_overloaded:
            log.warning(
                "overloaded: new tables are refused",
                lag_ms=round(lag * 1000),
                load=load.size,
                bots_behind=load.bots_behind,
            )
        elif was_overloaded and not self.is_overloaded:
            log.info("no longer overloaded")
