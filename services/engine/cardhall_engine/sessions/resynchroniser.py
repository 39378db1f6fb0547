"""Reads a table from Redis again whenever its viewers may have missed a change."""

import asyncio
from collections.abc import Awaitable, Callable
from weakref import WeakMethod

from cardhall_engine.sessions.broadcaster import Broadcaster
from cardhall_runtime.errors import Refusal
from cardhall_runtime.logs import log
from cardhall_runtime.store import refusal_for

_RETRY_SECONDS = 0.25


class Resynchroniser:
    def __init__(
        self,
        table_id: str,
        broadcaster: Broadcaster,
        lock: asyncio.Lock,
        reload: Callable[[], Awaitable[object]],
    ) -> None:
        self.is_needed = False
        self._table_id = table_id
        self._broadcaster = broadcaster
        self._lock = lock
        self._reload = WeakMethod(reload)  # a cycle would keep ended tables for a full collection
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        """It runs in the background, until it succeeds or the last viewer goes."""
        self.is_needed = True
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while self.is_needed:
            async with self._lock:
                if not self._broadcaster.viewers:
                    return
                self.is_needed = False
                if await self._try_reload():
                    continue
                self.is_needed = True
            await asyncio.sleep(_RETRY_SECONDS)

    async def _try_reload(self) -> bool:
        """False if it is worth trying again."""
        try:
            if reload := self._reload():
                await reload()
        except Refusal as refusal:
            for viewer in self._broadcaster.viewers:
                viewer.stream.cut_off(refusal)
        except Exception as error:
            if not refusal_for(error):  # an outage of Redis is logged elsewhere
                log.exception("could not catch up", table_id=self._table_id)
            return False
        return True
