"""SQLAlchemy engines for SQLite and PostgreSQL, set up so that their transactions are alike."""

from functools import partial
from typing import Any

from sqlalchemy import URL, Connection, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

_CONNECT_SECONDS = 3
_POOL: dict[str, Any] = {"pool_size": 5, "max_overflow": 5}
_SQLITE_PRAGMAS = (
    "page_size = 8192",  # a record takes about half of the usual page, and would waste the rest
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
)


def open_engines(url: str) -> tuple[AsyncEngine, AsyncEngine]:
    """An engine for reading from one snapshot, and one for writing. Neither connects yet."""
    if url.startswith("sqlite:"):
        path = url.removeprefix("sqlite:///")
        # SQLite has one writer at a time. Waiting for a connection is fairer than for its lock.
        writer = _sqlite(path, "BEGIN IMMEDIATE", pool_size=1, max_overflow=0)
        return _sqlite(path, "BEGIN", **_POOL), writer
    return _postgresql(url, "REPEATABLE READ"), _postgresql(url, "READ COMMITTED")


def _postgresql(url: str, isolation: str) -> AsyncEngine:
    import asyncpg  # slow to import, and the local platform has no use for it

    return create_async_engine(
        "postgresql+asyncpg://",
        # asyncpg reads the URL itself, so that options such as `sslmode` work.
        async_creator=partial(asyncpg.connect, url, timeout=_CONNECT_SECONDS),
        isolation_level=isolation,
        pool_pre_ping=True,
        hide_parameters=True,
        **_POOL,
    )


def _sqlite(path: str, begin: str, **pool: Any) -> AsyncEngine:
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=path),
        connect_args={"isolation_level": None, "timeout": _CONNECT_SECONDS},
        hide_parameters=True,
        **pool,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        for pragma in _SQLITE_PRAGMAS:
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    # Python's driver would begin no transaction for a query, or for a change of the schema.
    @event.listens_for(engine.sync_engine, "begin")
    def start(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine
