"""Creates tables, in two steps so that a crash loses nobody's seat.

The transaction that picks the players stores a plan. Then any replica asks the engine for the
planned table, until it exists. A table that exists has a commitment.
"""

import asyncio
import base64
import secrets
from collections.abc import Sequence

from grpc import StatusCode

from cardhall.v1.matches_pb2 import Match
from cardhall.v1.table_pb2 import Reservation, Table, TableSettings, TableStatus
from cardhall_matchmaker.archive.archive import Archive
from cardhall_matchmaker.engine_client import EngineClient
from cardhall_matchmaker.matches.stored import (
    MATCHES,
    StoredMatch,
    discard,
    indexes_while_unfinished,
    no_such_match,
    player_ids,
    tables_of,
)
from cardhall_matchmaker.players.accounts import ACCOUNTS, Participant
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.settings import MatchmakerSettings
from cardhall_matchmaker.storage.jobs import LEASE_MS, Job
from cardhall_matchmaker.storage.notifier import notify_watchers
from cardhall_matchmaker.storage.script import RedisCommand
from cardhall_matchmaker.storage.store import MatchmakerStore, Transaction
from cardhall_runtime.calls import CALLER_LANGUAGE
from cardhall_runtime.errors import Refusal
from cardhall_runtime.logs import log

_ID_BYTES = 10
_RESULT_CHECKS, _RESULT_PAUSE = 40, 0.1
_UNDER_WAY = (TableStatus.TABLE_STATUS_WAITING, TableStatus.TABLE_STATUS_PLAYING)
# A retry can't help after these: the table's game or bot is no longer installed.
FINAL_REFUSALS = (StatusCode.INVALID_ARGUMENT, StatusCode.NOT_FOUND)


def new_table_id(randomness: bytes = b"") -> str:
    randomness = randomness[:_ID_BYTES] or secrets.token_bytes(_ID_BYTES)
    return base64.b32encode(randomness).decode().lower()


def is_under_way(table: Table) -> bool:
    return table.status in _UNDER_WAY


def plan_table(
    tx: Transaction,
    table_id: str,
    settings: TableSettings,
    participants: Sequence[Participant],
    *,
    rated: bool = False,
    waiting: Sequence[str] = (),
    excluded: Sequence[str] = (),
    host_id: str = "",
    invite_code: str = "",
    encoded_series: bytes = b"",
    tournament_code: str = "",
) -> None:
    tx.needs_free_memory = True
    occupants = [participant.occupant for participant in participants]
    table = Table(id=table_id, settings=settings, occupants=occupants, rated=rated, host_id=host_id)
    table.tournament_code = tournament_code
    encoded = Match(table=table).SerializeToString()
    stored = StoredMatch(encoded, tx.now, waiting, excluded, invite_code, encoded_series)
    tx.put(MATCHES, table_id, stored)
    for index in indexes_while_unfinished(table):
        index.add(tx, tx.now, table_id)
    Job.MAKE_TABLE.schedule(tx, table_id, after_ms=LEASE_MS)


def finish_planning(tx: Transaction, table_id: str, stored: StoredMatch) -> None:
    Job.MAKE_TABLE.cancel(tx, table_id)
    notify_watchers(tx, *stored.waiting)


def reads_for_seating(player_id: str) -> tuple[RedisCommand, ...]:
    """What `active_account` and `check_limit` read, for fetching in one round trip."""
    return ACCOUNTS.get_command(player_id), tables_of(player_id).size


class Tables:
    def __init__(
        self,
        store: MatchmakerStore,
        engine: EngineClient,
        archive: Archive,
        settings: MatchmakerSettings,
    ) -> None:
        self._archive = archive
        self._store = store
        self._engine = engine
        self._most = settings.tables_per_player
        self._creating: dict[tuple[str, str], asyncio.Task[Table]] = {}

    async def check_limit(self, tx: Transaction, player_id: str) -> None:
        """Refuse a player who has too many unfinished matches, or anyone if Redis is full."""
        tx.needs_free_memory = True
        [unfinished] = await tx.read(tables_of(player_id).size)
        if unfinished >= self._most:
            raise Reason.TOO_MANY_TABLES(
                "you have {count} unfinished matches: resume one and play it to the end (a match "
                "that you leave still counts until the bots have finished it)",
                count=unfinished,
                retry_after=60,
            )

    async def ensure_created(self, table_id: str) -> Table:
        """A planned table. This asks the engine to create it, if no replica has yet."""
        # Its players ask together. Those with one language share a task, and so its refusal.
        key = table_id, CALLER_LANGUAGE.get().tag
        if key not in self._creating:
            task = self._creating[key] = asyncio.create_task(self._create(table_id))
            task.add_done_callback(lambda _: self._forget(key))
        return await asyncio.shield(self._creating[key])

    async def reservation(self, table_id: str, player_id: str) -> Reservation:
        table = await self.ensure_created(table_id)
        seat = player_ids(table).index(player_id)
        return Reservation(table_id=table.id, commitment=table.commitment, seat=seat)

    async def present(self, table_id: str) -> Table:
        """A planned table, as it is now."""
        table = await self.ensure_created(table_id)
        return await self._engine.get_table(table_id) if is_under_way(table) else table

    async def wait_until_ended(self, table_id: str) -> StoredMatch:
        """Waits briefly, since players see a match end before its result reaches us."""
        for _ in range(_RESULT_CHECKS):
            if not (stored := await self._archive.find(table_id)):
                raise no_such_match(table_id)
            if stored.has_ended:
                return stored
            await asyncio.sleep(_RESULT_PAUSE)
        raise Reason.MATCH_UNFINISHED("that match is still being played: finish it first")

    async def get_if_ended(self, table_id: str) -> Table | None:
        """The table if it has ended, even if its result has not reached us yet."""
        table = await self.ensure_created(table_id)
        if is_under_way(table) and (stored := await self._store.get(MATCHES, table_id)):
            # The table exists, so this only fetches it. Engines of every release have this call.
            table = await self._engine.create_table(table, stored.excluded)
        return None if is_under_way(table) else table

    async def stop(self, table_id: str, *, by_organiser: bool = False) -> None:
        await self.ensure_created(table_id)
        try:
            await self._engine.stop_table(table_id, by_organiser=by_organiser)
        except Refusal as refusal:
            if refusal.code != StatusCode.NOT_FOUND:
                raise
            await self._store.transact(discard, table_id)  # a failover can lose a new table

    def _forget(self, key: tuple[str, str]) -> None:
        task = self._creating.pop(key)
        if not task.cancelled():
            task.exception()  # or asyncio would log it, if every caller had been cancelled

    async def _create(self, table_id: str) -> Table:
        # A refusal is returned, not raised, so that the transaction's clean-up is committed.
        async def create(tx: Transaction) -> Table | Refusal | None:
            stored = await tx.get(MATCHES, table_id)
            if not stored:
                Job.MAKE_TABLE.cancel(tx, table_id)
                return None
            table = stored.match().table
            if table.commitment:
                return table
            finish_planning(tx, table_id, stored)
            try:
                table = await self._engine.create_table(table, stored.excluded)
            except Refusal as refusal:
                if refusal.code not in FINAL_REFUSALS:
                    raise
                log.error("the engine refused a table", table_id=table_id, reason=refusal.reason)
                await discard(tx, table_id)
                return refusal
            stored.encoded, stored.waiting = Match(table=table).SerializeToString(), ()
            tx.put(MATCHES, table_id, stored)
            return table

        outcome = await self._store.transact(create)
        if isinstance(outcome, Refusal):
            raise outcome
        if outcome:
            return outcome
        if not (archived := await self._archive.find(table_id)):
            raise no_such_match(table_id)
        return archived.match().table
