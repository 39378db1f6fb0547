"""Background jobs. A transaction schedules one, and any replica runs it when it is due."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from enum import StrEnum

from cardhall_matchmaker.storage.store import MatchmakerStore, Transaction, matchmaker_key
from cardhall_runtime.background import repeat
from cardhall_runtime.errors import Refusal
from cardhall_runtime.leases import claim, now_ms
from cardhall_runtime.logs import log
from cardhall_runtime.store import refusal_for

JobHandler = Callable[[str], Awaitable[object]]

# How long a replica has to finish a job before another may start it again.
LEASE_MS = 3000

_DUE = matchmaker_key("due")
_MOST_AT_ONCE = 200
_POLL_SECONDS = 0.25


class Job(StrEnum):
    """A job runs again after each lease, until it is cancelled or scheduled for later.

    Its subject is the id of the table, queue, lobby, player or review that it is about.
    """

    MAKE_TABLE = "table"
    MATCH_QUEUE = "queue"
    EXPIRE_LOBBY = "lobby"
    EXPIRE_GUEST = "guest"
    UPDATE_ENTRANT = "entrant"
    REVOKE_TOKENS = "revoke"
    REVIEW = "review"
    ERASE_PLAYER = "erase"

    def schedule(self, tx: Transaction, subject: str, *, after_ms: int) -> None:
        tx.write("ZADD", _DUE, tx.now + after_ms, f"{self}:{subject}")

    def schedule_if_absent(self, tx: Transaction, subject: str) -> None:
        """Make it due now, unless it is already scheduled or running."""
        tx.write("ZADD", _DUE, "NX", tx.now, f"{self}:{subject}")

    def cancel(self, tx: Transaction, subject: str) -> None:
        tx.write("ZREM", _DUE, f"{self}:{subject}")

    async def due_soon(self, store: MatchmakerStore) -> list[str]:
        """The subjects for which it is running, or will run within two leases."""
        [members] = await store.run(("ZRANGE", _DUE, "-inf", now_ms() + 2 * LEASE_MS, "BYSCORE"))
        names = (member.decode().partition(":") for member in members)
        return [subject for kind, _, subject in names if kind == self]


class JobRunner:
    def __init__(self, store: MatchmakerStore, handlers: Mapping[str, JobHandler]) -> None:
        self._store = store
        self._handlers = handlers
        self._running: set[str] = set()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            await repeat(lambda: self._start_due(tasks), every=_POLL_SECONDS)

    async def _start_due(self, tasks: asyncio.TaskGroup) -> None:
        """Each job has its own task, so that a slow one delays no other."""
        spare = _MOST_AT_ONCE - len(self._running)
        for member in await claim(self._store.connection, _DUE, lease_ms=LEASE_MS, most=spare):
            if (name := member.decode()) not in self._running:
                self._running.add(name)
                tasks.create_task(self._run(name))

    async def _run(self, name: str) -> None:
        kind, _, subject = name.partition(":")
        try:
            if kind in self._handlers:  # an unknown kind is left for a newer release
                await self._handlers[kind](subject)
        except Exception as error:
            log_failure(error, job=kind)
        finally:
            self._running.remove(name)


def log_failure(error: Exception, **about: str) -> None:
    """Log why background work failed. It will be tried again."""
    if refusal := error if isinstance(error, Refusal) else refusal_for(error):
        log.warning("work is put off", reason=refusal.reason, **about)
    else:
        log.error("work failed", exc_info=error, **about)
