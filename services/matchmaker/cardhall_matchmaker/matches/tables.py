"""Making tables. One is planned in the transaction that picks its players, then asked of the
engine until it exists, so that a crash between the two loses nobody's seat."""

import asyncio
import base64
import secrets
from collections.abc import Sequence

from grpc import StatusCode

from cardhall.v1.matches_pb2 import Match
from cardhall.v1.table_pb2 import TABLE_STATUS_PLAYING, TABLE_STATUS_WAITING, Table, TableSettings
from cardhall_matchmaker.engine import Engine
from cardhall_matchmaker.matches.entries import (
    MATCHES,
    Entry,
    discard,
    listings_while_unfinished,
    no_such_match,
    tables_of,
)
from cardhall_matchmaker.players.accounts import Sitter
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.settings import MatchmakerSettings
from cardhall_matchmaker.storage.chores import LEASE_MS, Chore
from cardhall_matchmaker.storage.hall import Hall, Transaction
from cardhall_matchmaker.storage.news import announce
from cardhall_runtime.errors import Refusal
from cardhall_runtime.logs import log

_ID_BYTES = 10
_SETTLING_CHECKS, _SETTLING_PAUSE = 40, 0.1
_UNDER_WAY = (TABLE_STATUS_WAITING, TABLE_STATUS_PLAYING)
# The engine will never make such a table: its game or bots have been taken away.
_FINAL_REFUSALS = (StatusCode.INVALID_ARGUMENT, StatusCode.NOT_FOUND)


def new_table_id(randomness: bytes = b"") -> str:
    randomness = randomness[:_ID_BYTES] or secrets.token_bytes(_ID_BYTES)
    return base64.b32encode(randomness).decode().lower()


def plan_table(
    tx: Transaction,
    table_id: str,
    settings: TableSettings,
    sitters: Sequence[Sitter],
    *,
    rated: bool = False,
    waiting: Sequence[str] = (),
    excluded: Sequence[str] = (),
) -> None:
    tx.needs_room = True
    occupants = [sitter.occupant for sitter in sitters]
    table = Table(id=table_id, settings=settings, occupants=occupants, rated=rated)
    encoded = Match(table=table).SerializeToString()
    tx.put(MATCHES, table_id, Entry(encoded, tx.now, waiting, excluded))
    for listing in listings_while_unfinished(table):
        listing.add(tx, tx.now, table_id)
    Chore.MAKE_TABLE.schedule(tx, table_id, after_ms=LEASE_MS)


def stop_planning(tx: Transaction, table_id: str, entry: Entry) -> None:
    Chore.MAKE_TABLE.cancel(tx, table_id)
    announce(tx, *entry.waiting)


class Tables:
    def __init__(self, hall: Hall, engine: Engine, settings: MatchmakerSettings) -> None:
        self._hall = hall
        self._engine = engine
        self._most = settings.tables_per_player
        self._making: dict[str, asyncio.Task[Table]] = {}

    async def admit(self, tx: Transaction, player_id: str) -> None:
        """Refuse a player who may not set out for another table."""
        tx.needs_room = True
        [unfinished] = await tx.look(tables_of(player_id).size)
        if unfinished >= self._most:
            raise Reason.TOO_MANY_TABLES(
                f"you have {unfinished} unfinished matches: resume one and play it to the end "
                "(a match that you leave still counts until the bots have finished it)",
                retry_after=60,
            )

    async def made(self, table_id: str) -> Table:
        """A table that has been planned, asking the engine for it if nobody yet has."""
        if table_id not in self._making:  # its players all ask at once
            task = self._making[table_id] = asyncio.create_task(self._make(table_id))
            task.add_done_callback(lambda _: self._forget(table_id))
        return await asyncio.shield(self._making[table_id])

    async def ended(self, table_id: str) -> Table:
        """A table that has ended. Its players know that a moment before it is settled here."""
        for _ in range(_SETTLING_CHECKS):
            if not (entry := await self._hall.get(MATCHES, table_id)):
                raise no_such_match(table_id)
            if (match := entry.match()).HasField("end_time"):
                return match.table
            await asyncio.sleep(_SETTLING_PAUSE)
        raise Reason.MATCH_UNFINISHED("that match is still being played: finish it first")

    async def if_ended(self, table_id: str) -> Table | None:
        """The table if it has ended, even if it is yet to be settled here."""
        table = await self.made(table_id)
        if table.status in _UNDER_WAY and (entry := await self._hall.get(MATCHES, table_id)):
            # The table exists, so this only fetches it.
            table = await self._engine.create_table(table, entry.excluded)
        return None if table.status in _UNDER_WAY else table

    async def stop(self, table_id: str) -> None:
        async def discard_lost(tx: Transaction) -> None:
            entry = await tx.get(MATCHES, table_id)
            if entry and not entry.match().HasField("end_time"):
                discard(tx, entry)

        await self.made(table_id)
        try:
            await self._engine.stop_table(table_id)
        except Refusal as refusal:
            if refusal.code != StatusCode.NOT_FOUND:
                raise
            await self._hall.transact(discard_lost)  # a failover can lose a new table

    def _forget(self, table_id: str) -> None:
        task = self._making.pop(table_id)
        if not task.cancelled():
            task.exception()  # it is for the callers to report, and they may all have gone

    async def _make(self, table_id: str) -> Table:
        async def make(tx: Transaction) -> Table | Refusal:
            entry = await tx.get(MATCHES, table_id)
            if not entry:
                Chore.MAKE_TABLE.cancel(tx, table_id)
                return no_such_match(table_id)
            table = entry.match().table
            if table.commitment:
                return table
            stop_planning(tx, table_id, entry)
            try:
                table = await self._engine.create_table(table, entry.excluded)
            except Refusal as refusal:
                if refusal.code not in _FINAL_REFUSALS:
                    raise
                log.error("the engine refused a table", table_id=table_id, reason=refusal.reason)
                discard(tx, entry)
                return refusal
            encoded = Match(table=table).SerializeToString()
            tx.put(MATCHES, table_id, Entry(encoded, entry.planned_ms, excluded=entry.excluded))
            return table

        outcome = await self._hall.transact(make)
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome
