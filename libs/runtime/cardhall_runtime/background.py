"""Background tasks, whose errors are logged since nobody awaits them."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from cardhall_runtime.logs import log
from cardhall_runtime.store import refusal_for

_running: set[asyncio.Task[None]] = set()  # the event loop holds its tasks only weakly


def spawn(work: Coroutine[Any, Any, object], **about: object) -> None:
    """Start some work. `about` goes in the log if it fails."""
    task = asyncio.create_task(_attempt(work, about))
    _running.add(task)
    task.add_done_callback(_running.discard)


async def repeat(job: Callable[[], Awaitable[object]], *, every: float) -> None:
    """Run a job for ever. A failed run is logged, and the next goes ahead."""
    while True:
        await _attempt(job(), {})
        await asyncio.sleep(every)


async def _attempt(work: Awaitable[object], about: dict[str, object]) -> None:
    try:
        await work
    except Exception as error:
        if not refusal_for(error):  # the readiness check reports an outage, once
            log.exception("a background job failed", **about)
