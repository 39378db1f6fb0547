"""The archive's background work."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from cardhall_matchmaker.archive.archive import Archive
from cardhall_matchmaker.archive.archiver import Archiver
from cardhall_matchmaker.archive.backlog import migrate
from cardhall_matchmaker.archive.recalls import RecallServer
from cardhall_matchmaker.settings import MatchmakerSettings
from cardhall_matchmaker.storage.store import MatchmakerStore
from cardhall_runtime.background import repeat
from cardhall_runtime.recalls import recall_channel
from cardhall_runtime.settings import DAY

_BACKLOG_SECONDS = 0.5
_CHECK_SECONDS = 2
_EXPIRY_SECONDS = 60
# During an upgrade, a replica of the first release may still end matches.
_MIGRATION_SECONDS = 30 * 60


def archive_jobs(
    archive: Archive, archiver: Archiver, settings: MatchmakerSettings
) -> list[Callable[[], Coroutine[Any, Any, None]]]:
    recalls = RecallServer(archive, recall_channel(settings.internal_secret))
    announce = partial(repeat, recalls.announce, every=_CHECK_SECONDS)
    if not archive.database.is_configured:
        return [announce]
    expiry_seconds = min(_EXPIRY_SECONDS, max(0.5, settings.days_in_redis * DAY / 10))
    return [
        announce,
        recalls.listen,
        partial(repeat, archive.database.check, every=_CHECK_SECONDS),
        partial(repeat, archiver.archive_backlog, every=_BACKLOG_SECONDS),
        partial(repeat, archiver.delete_expired, every=expiry_seconds),
        partial(repeat, partial(_migrate_and_wait, archive.store), every=_CHECK_SECONDS),
    ]


async def _migrate_and_wait(store: MatchmakerStore) -> None:
    """A run that fails, as while Redis starts, skips the wait."""
    await migrate(store)
    await asyncio.sleep(_MIGRATION_SECONDS)
