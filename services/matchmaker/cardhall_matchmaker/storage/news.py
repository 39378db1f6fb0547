"""Wakes the streams, at every replica, that watch a key which has changed."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

from cardhall_matchmaker.storage.hall import Transaction, hall_key
from cardhall_runtime.store import Store

_CHANNEL = hall_key("news")


def announce(tx: Transaction, *keys: str) -> None:
    if keys:
        tx.write("PUBLISH", _CHANNEL, " ".join(keys))


class News:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._watchers: defaultdict[str, set[asyncio.Event]] = defaultdict(set)

    async def listen(self) -> None:
        await self._store.listen(
            _CHANNEL,
            hear=lambda keys: self._wake(*keys.decode().split()),
            on_connect=lambda: self._wake(*self._watchers),
        )

    @contextmanager
    def watching(self, key: str) -> Iterator[Callable[[float], Awaitable[bool]]]:
        """Gives a way to wait for some seconds at most, which says if there has been news."""
        changed = asyncio.Event()

        async def wait(seconds: float) -> bool:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await changed.wait()
            heard = changed.is_set()
            changed.clear()
            return heard

        self._watchers[key].add(changed)
        try:
            yield wait
        finally:
            self._watchers[key].remove(changed)
            if not self._watchers[key]:
                del self._watchers[key]

    def _wake(self, *keys: str) -> None:
        for key in keys:
            for changed in self._watchers.get(key, ()):
                changed.set()
