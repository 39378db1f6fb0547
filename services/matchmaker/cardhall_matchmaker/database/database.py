"""Transactions on the SQL database, which may be down, or not configured at all."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from importlib import import_module
from typing import TYPE_CHECKING

from sqlalchemy import Table
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from cardhall_matchmaker.database.engines import open_engines
from cardhall_matchmaker.database.schema import upgrade_schema
from cardhall_matchmaker.metrics import DATABASE_UP
from cardhall_runtime.errors import AnyCall, Refusal, database_away
from cardhall_runtime.logs import log

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql

TIMEOUT_SECONDS = 5.0

# Beginnings of SQLSTATEs: a lost connection, a read-only standby, a deadlock, no room, a lock
# that is held, a server that is stopping, and a failing disk.
_TEMPORARY_STATES = ("08", "25006", "40", "53", "55P03", "57", "58")


class Database:
    """Each transaction is refused with `NO_DATABASE` or `DATABASE_AWAY` if it can't be made.

    One that is refused as it commits may have been committed, so writes must be safe to repeat.
    """

    def __init__(self, url: str | None) -> None:
        self.is_configured = bool(url)
        self._engines = open_engines(url) if url else ()
        self._upgrade: asyncio.Task[None] | None = None
        self.is_up: bool | None = None  # as the last transaction found it

    def reading(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """A transaction whose queries all see the same moment."""
        return self._transaction(writes=False)

    def writing(self, *, extra_seconds: float = 0) -> AbstractAsyncContextManager[AsyncConnection]:
        """A transaction that commits as the block ends.

        SQLite runs one at a time. PostgreSQL doesn't, so read a row `with_for_update()` before
        deciding anything from it.
        """
        return self._transaction(writes=True, extra_seconds=extra_seconds)

    async def check(self) -> None:
        """Keeps the metric current, and upgrades the schema without waiting for a caller."""
        with suppress(Refusal):
            async with self.reading() as connection:
                await connection.exec_driver_sql("SELECT 1")

    async def close(self) -> None:
        if self._upgrade:
            self._upgrade.cancel()
            await asyncio.gather(self._upgrade, return_exceptions=True)
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                for engine in self._engines:
                    await engine.dispose()

    @asynccontextmanager
    async def _transaction(
        self, *, writes: bool, extra_seconds: float = 0
    ) -> AsyncIterator[AsyncConnection]:
        if not self._engines:
            raise AnyCall.NO_DATABASE(
                "this server has no database, which this needs: "
                "ask its operator to set CARDHALL_DATABASE_URL"
            )
        reader, writer = self._engines
        connection = None
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS + extra_seconds), AsyncExitStack() as stack:
                await self._upgraded(writer)
                connection = await stack.enter_async_context((writer if writes else reader).begin())
                yield connection
        except Refusal as refusal:
            if not connection:
                self._note_problem(refusal.message)
            raise
        except Exception as error:
            if connection and not _is_temporary(error):
                raise
            cause = error.orig if isinstance(error, DBAPIError) else error
            self._note_problem(str(cause) or type(cause).__name__)
            raise database_away() from None
        self._note_problem("")

    async def _upgraded(self, engine: AsyncEngine) -> None:
        """The upgrade has its own task, since it may take longer than any caller waits."""
        if not self._upgrade or (self._upgrade.done() and self._upgrade.exception()):
            self._upgrade = asyncio.create_task(upgrade_schema(engine))
        await asyncio.shield(self._upgrade)

    def _note_problem(self, problem: str) -> None:
        if self.is_up != (is_up := not problem):
            self.is_up = is_up
            DATABASE_UP.set(is_up)
            if is_up:
                log.info("the database is ready")
            else:
                log.warning("the database is away", error=problem)


def insert_into(connection: AsyncConnection, table: Table) -> "postgresql.Insert":
    """An INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
    # The other database's dialect is slow to import.
    return import_module(f"sqlalchemy.dialects.{connection.dialect.name}").insert(table)  # type: ignore[no-any-return]


def _is_temporary(error: Exception) -> bool:
    if isinstance(error, DBAPIError):
        state = getattr(error.orig, "sqlstate", None) or ""
        lost = error.connection_invalidated or isinstance(error, OperationalError)
        return lost or state.startswith(_TEMPORARY_STATES)
    return isinstance(error, OSError)  # which a timeout is
