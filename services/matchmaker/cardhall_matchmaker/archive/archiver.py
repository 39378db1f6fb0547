"""Moves ended matches from Redis to the database, each exactly once.

A match leaves the backlog only after its SQL commit, and writing it again changes nothing.
"""

import asyncio
from itertools import starmap

import sqlalchemy as sa

from cardhall_matchmaker.archive.backlog import BACKLOG
from cardhall_matchmaker.archive.erasure import schedule_erasure
from cardhall_matchmaker.archive.rows import FinishedMatch, insert_matches
from cardhall_matchmaker.archive.tables import matches
from cardhall_matchmaker.database.database import Database
from cardhall_matchmaker.matches.stored import MATCHES, StoredMatch, history_of, player_ids
from cardhall_matchmaker.metrics import MATCHES_ARCHIVED
from cardhall_matchmaker.players.accounts import ACCOUNTS
from cardhall_matchmaker.storage.jobs import LEASE_MS, log_failure
from cardhall_matchmaker.storage.store import MatchmakerStore, Transaction
from cardhall_runtime.errors import Refusal
from cardhall_runtime.leases import claim, now_ms
from cardhall_runtime.logs import log
from cardhall_runtime.packed_tables import StillPlaying, forget_archived, read_packed
from cardhall_runtime.settings import DAY

# Long enough for retries and a rematch, which then need no database.
STAYS_IN_REDIS_MS = 15 * 60 * 1000

_AT_ONCE = 100
_GATHERING_SECONDS = 2


class Archiver:
    def __init__(
        self, store: MatchmakerStore, database: Database, record_days: float | None
    ) -> None:
        self._store = store
        self._database = database
        self._keep_ms = round(record_days * DAY * 1000) if record_days else None

    async def archive_backlog(self) -> None:
        while self._database.is_up:
            due = await claim(self._store.connection, BACKLOG, lease_ms=LEASE_MS, most=_AT_ONCE)
            try:
                await self.archive(*(table_id.decode() for table_id in due))
            except Refusal as refusal:
                log_failure(refusal, job="archive")
                break
            if not due:
                break
            if len(due) < _AT_ONCE:
                # A transaction costs more than a match in it does, so let the next ones gather.
                await asyncio.sleep(_GATHERING_SECONDS)

    async def archive(self, *table_ids: str) -> None:
        """Archive these now, if they have ended. It is safe to repeat."""
        stored = await self._store.get_many(MATCHES, list(table_ids))
        read = await asyncio.gather(*starmap(self._read, stored.items()))
        ready = [each for each in read if each]
        if not ready:
            return
        # A match has nobody to be kept for once all its players are deleted.
        if wanted := [each for each in ready if each.stored.has_players()]:
            async with self._database.writing() as sql:
                new_ids = await insert_matches(sql, wanted)
            MATCHES_ARCHIVED.inc(len(new_ids))
        await asyncio.gather(*map(self._let_go, ready))

    async def delete_expired(self) -> None:
        while self._keep_ms:
            old = sa.select(matches.c.table_id).where(matches.c.ended_ms < now_ms() - self._keep_ms)
            delete = matches.delete().where(matches.c.table_id.in_(old.limit(_AT_ONCE)))
            try:
                async with self._database.writing() as sql:
                    if (await sql.execute(delete)).rowcount < _AT_ONCE:
                        break
            except Refusal as refusal:
                log_failure(refusal, job="expire")
                break

    async def _read(self, table_id: str, stored: StoredMatch | None) -> FinishedMatch | None:
        """None unless it is ready to be written. One bad match must not hold up the rest."""
        try:
            if not stored or stored.archived:
                await self._store.run(("ZREM", BACKLOG, table_id))
            elif stored.has_ended:
                packed = await read_packed(self._store.connection, table_id)
                return FinishedMatch(table_id, stored, packed)
        except StillPlaying:
            log.debug("a table has a result, but has not ended", table_id=table_id)
        except Refusal as refusal:
            log_failure(refusal, table_id=table_id)
        return None

    async def _let_go(self, finished: FinishedMatch) -> None:
        table_id, ended_ms = finished.table_id, finished.stored.ended_ms
        stays_ms = STAYS_IN_REDIS_MS
        if self._keep_ms:
            stays_ms = max(1, min(stays_ms, ended_ms + self._keep_ms - now_ms()))
        named = finished.stored.everyone_named()

        async def mark_archived(tx: Transaction) -> None:
            exist = [("EXISTS", ACCOUNTS.key(each)) for each in named]
            *exists, _ = await tx.read(*exist, MATCHES.get_command(table_id))
            # Whoever is deleted after this commit has an erasure that finds the match in SQL.
            for player_id, has_account in zip(named, exists, strict=True):
                if not has_account:
                    schedule_erasure(tx, player_id)
            if (stored := await tx.get(MATCHES, table_id)) and not stored.archived:
                stored.archived = True
                tx.put(MATCHES, table_id, stored, keep_ms=stays_ms)
            for player_id in filter(None, player_ids(finished.stored.match().table)):
                history_of(player_id).remove(tx, ended_ms, table_id)
            tx.write("ZREM", BACKLOG, table_id)

        await forget_archived(self._store.connection, table_id, after_ms=stays_ms)
        await self._store.transact(mark_archived)
