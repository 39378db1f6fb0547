"""The ended matches that wait in Redis for the archive. They don't expire meanwhile."""

import asyncio

from cardhall_matchmaker.matches.stored import MATCHES
from cardhall_matchmaker.storage.store import MatchmakerStore, Transaction, matchmaker_key
from cardhall_runtime.logs import log
from cardhall_runtime.packed_tables import keep_until_archived

BACKLOG = matchmaker_key("unarchived")  # table ids, by when each is due


def add_to_backlog(tx: Transaction, table_id: str) -> None:
    """Call `keep_until_archived` too, since the engine's keys are outside the transaction."""
    tx.write("ZADD", BACKLOG, "NX", tx.now, table_id)
    tx.write("PERSIST", MATCHES.key(table_id))


async def migrate(store: MatchmakerStore) -> None:
    """Queue the matches that ended with no archive: in the first release, or with no database.

    It keeps no place of its own, so it can be killed, and run again or by several replicas at once.
    """

    async def queue(tx: Transaction, table_ids: list[str]) -> None:
        for table_id, stored in zip(table_ids, await tx.get_all(MATCHES, table_ids), strict=True):
            if stored and not stored.archived:
                add_to_backlog(tx, table_id)

    async for batch in store.scan(MATCHES):
        if ids := [each.match().table.id for each in batch if each.has_ended and not each.archived]:
            await asyncio.gather(*(keep_until_archived(store.connection, each) for each in ids))
            await store.transact(queue, ids)
            log.info("matches are queued for the archive", count=len(ids))
