"""Waiting for a condition, with a limit that only a real fault reaches."""

import asyncio
import inspect
import time

PATIENCE = 90
_PAUSE = 0.03


def wait_until(condition, what="the condition", seconds=PATIENCE):
    """Gives the first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(_PAUSE)
    return value


async def eventually(condition, what="the condition", seconds=PATIENCE):
    """The same, in a coroutine. `condition` may be async."""
    deadline = time.monotonic() + seconds
    while True:
        value = condition()
        if value := (await value if inspect.isawaitable(value) else value):
            return value
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        await asyncio.sleep(_PAUSE)
