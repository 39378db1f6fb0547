"""Wakes the streams that watch a key, at every replica, when a transaction changes that key."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

from cardhall_matchmaker.storage.store import Transaction, matchmaker_key
from cardhall_runtime.store import Store

_CHANNEL = matchmaker_key("news")


def notify_watchers(tx: Transaction, *keys: str) -> None:
    if keys:
        tx.write("PUBLISH", _CHANNEL, " ".join(keys))


class ChangeNotifier:
    def __init__(self, connection: Store) -> None:
        self._connection = connection
        self._watchers: defaultdict[str, set[asyncio.Event]] = defaultdict(set)

    async def listen(self) -> None:
        await self._connection.listen(
            _CHANNEL,
            on_message=lambda keys: self._wake(*keys.decode().split()),
            on_connect=lambda: self._wake(*self._watchers),  # a change may have been missed
        )

    @contextmanager
    def watching(self, key: str) -> Iterator[Callable[[float], Awaitable[bool]]]:
        """Yields a function that waits for a change, and returns False if its seconds run out."""
        changed = asyncio.Event()

        async def wait(seconds: float) -> bool:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await changed.wait()
            has_changed = changed.is_set()
            changed.clear()
            return has_changed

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
