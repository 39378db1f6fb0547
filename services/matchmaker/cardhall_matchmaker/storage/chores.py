"""Work that is noted in one transaction and done later, by whichever replica gets to it."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from enum import StrEnum

from cardhall_matchmaker.storage.hall import Hall, Transaction, hall_key
from cardhall_runtime.errors import Refusal
from cardhall_runtime.leases import claim, now_ms
from cardhall_runtime.logs import log
from cardhall_runtime.store import refusal_for

# A replica that notes a chore and does it at once has this long before another steps in.
LEASE_MS = 3000

_DUE = hall_key("due")
_MOST_AT_ONCE = 200


class Chore(StrEnum):
    """A chore comes round again after each lease, until it is cancelled or put off."""

    MAKE_TABLE = "table"
    MATCH_QUEUE = "queue"
    EXPIRE_LOBBY = "lobby"
    EXPIRE_GUEST = "guest"
    REVOKE_TOKENS = "revoke"

    def schedule(self, tx: Transaction, subject: str, *, after_ms: int) -> None:
        tx.write("ZADD", _DUE, tx.now + after_ms, f"{self}:{subject}")

    def ensure(self, tx: Transaction, subject: str) -> None:
        """Have it done now, unless it is already scheduled or being done."""
        tx.write("ZADD", _DUE, "NX", tx.now, f"{self}:{subject}")

    def cancel(self, tx: Transaction, subject: str) -> None:
        tx.write("ZREM", _DUE, f"{self}:{subject}")

    async def due_soon(self, hall: Hall) -> list[str]:
        """The subjects for which it is being done, or will be within two leases."""
        [members] = await hall.run(("ZRANGE", _DUE, "-inf", now_ms() + 2 * LEASE_MS, "BYSCORE"))
        names = (member.decode().partition(":") for member in members)
        return [subject for kind, _, subject in names if kind == self]


class Sweeper:
    def __init__(self, hall: Hall, doers: Mapping[str, Callable[[str], Awaitable[object]]]) -> None:
        self._hall = hall
        self._doers = doers
        self._running: dict[str, asyncio.Task[None]] = {}

    async def sweep(self) -> None:
        """Start what is due, and don't wait: a slow chore must not hold up the others."""
        room = _MOST_AT_ONCE - len(self._running)
        for member in await claim(self._hall.store, _DUE, lease_ms=LEASE_MS, most=room):
            if (name := member.decode()) not in self._running:
                self._running[name] = asyncio.create_task(self._do(name))

    async def stop(self) -> None:
        tasks = list(self._running.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _do(self, name: str) -> None:
        kind, _, subject = name.partition(":")
        try:
            if kind in self._doers:  # any other is a newer replica's
                await self._doers[kind](subject)
        except Exception as error:
            log_setback(error, chore=kind)
        finally:
            del self._running[name]


def log_setback(error: Exception, **about: str) -> None:
    """Log why background work failed. It will be tried again."""
    if refusal := error if isinstance(error, Refusal) else refusal_for(error):
        log.warning("work is put off", reason=refusal.reason, **about)
    else:
        log.error("work failed", exc_info=error, **about)
