"""Brings the database's schema up to date, with Alembic.

The revisions are numbered, and each file's name begins with its number: `0001_archive.py`.
"""

import asyncio
from importlib import import_module
from pathlib import Path

from sqlalchemy import Connection, func, inspect, select, text
from sqlalchemy.ext.asyncio import AsyncEngine

from cardhall_runtime.errors import AnyCall
from cardhall_runtime.logs import log

MIGRATIONS = Path(__file__).with_name("migrations")
REVISIONS = sorted(path.name[:4] for path in MIGRATIONS.glob("versions/[0-9]*.py"))

_UPGRADE_LOCK = int.from_bytes(b"cardhall")


async def upgrade_schema(writer: AsyncEngine) -> None:
    """It is one transaction, which replicas make in turn, so a kill leaves nothing half done."""
    async with writer.begin() as connection:
        if connection.dialect.name == "postgresql":
            await connection.execute(select(func.pg_advisory_xact_lock(_UPGRADE_LOCK)))
        revision = await connection.run_sync(_revision_of)
        if revision == REVISIONS[-1]:
            return
        if revision and revision not in REVISIONS:
            raise AnyCall.NEWER_DATA(
                "a newer Cardhall has changed the database: upgrade the server"
            )
        # Alembic is slow to import, and most starts have no use for it.
        await asyncio.to_thread(import_module, "alembic.command")
        await connection.run_sync(_run_migrations)
    log.info("the database's schema is upgraded", revision=REVISIONS[-1])


def _revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.scalar(text("SELECT version_num FROM alembic_version"))  # type: ignore[no-any-return]


def _run_migrations(connection: Connection) -> None:
    from alembic import command, config

    options = config.Config(attributes={"connection": connection})
    options.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(options, "head")
