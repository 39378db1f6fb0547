"""Takes a deleted player out of the database. A match that has no other player goes too."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

import sqlalchemy as sa
from grpc import StatusCode
from msgspec.structs import replace
from sqlalchemy.ext.asyncio import AsyncConnection

from cardhall_matchmaker.archive.tables import (
    dump_summary,
    load_summary,
    matches,
    mentions,
    packed_tables,
    seats,
)
from cardhall_matchmaker.database.database import Database
from cardhall_matchmaker.engine_client import EngineClient
from cardhall_matchmaker.matches.stored import DELETED_ID, DELETED_NAME, MATCHES, StoredMatch
from cardhall_matchmaker.storage.jobs import Job
from cardhall_matchmaker.storage.store import Collection, MatchmakerStore, Transaction
from cardhall_runtime.errors import Refusal
from cardhall_runtime.logs import log
from cardhall_runtime.packed_tables import forget_archived

# Takes a player out of other tables than the archive's. It runs last, and may run again.
Eraser = Callable[[AsyncConnection, str], Awaitable[None]]

# By player, a random tag for the latest request. A run that a new request overtakes runs again.
_REQUESTS = Collection("erasure", str)


def schedule_erasure(tx: Transaction, player_id: str) -> None:
    tx.put(_REQUESTS, player_id, secrets.token_hex(6))
    Job.ERASE_PLAYER.schedule_if_absent(tx, player_id)


@dataclass(frozen=True)
class Erasure:
    store: MatchmakerStore
    database: Database
    engine: EngineClient
    erasers: Sequence[Eraser]

    async def erase(self, player_id: str) -> None:
        """Every step is safe to repeat, and the job runs again until all are done."""

        async def erase(tx: Transaction) -> None:
            if await tx.get(_REQUESTS, player_id) and self.database.is_configured:
                if self.database.is_up is False:
                    return
                await self._erase_from_database(player_id)
            tx.remove(_REQUESTS, player_id)
            Job.ERASE_PLAYER.cancel(tx, player_id)

        await self.store.transact(erase)

    async def _erase_from_database(self, player_id: str) -> None:
        queries = (
            sa.select(t.c.table_id).filter_by(player_id=player_id) for t in (seats, mentions)
        )
        async with self.database.reading() as sql:
            table_ids = (await sql.scalars(sa.union(*queries))).all()
        damage = None
        for table_id in table_ids:
            try:
                while not await self._erase_from_match(player_id, table_id):
                    pass
            except Refusal as refusal:
                if refusal.code != StatusCode.DATA_LOSS:
                    raise
                log.error("a damaged match names a deleted player", table_id=table_id)
                damage = refusal
        async with self.database.writing() as sql:
            for eraser in self.erasers:
                await eraser(sql, player_id)
        if damage:
            raise damage

    async def _erase_from_match(self, player_id: str, table_id: str) -> bool:
        """False if another player's erasure has changed the match meanwhile."""
        query = sa.select(matches.c.summary, packed_tables.c.table_id).outerjoin(packed_tables)
        async with self.database.reading() as sql:
            if not (
                row := (await sql.execute(query.where(matches.c.table_id == table_id))).first()
            ):
                return True
        summary, has_table = row
        erased = _without(load_summary(summary), player_id)
        # Redis's copy goes first, since afterwards nothing would lead back to it.
        await forget_archived(self.store.connection, table_id, after_ms=0)
        await self.store.transact(_erase_from_redis, table_id, player_id)
        unchanged = matches.c.table_id == table_id, matches.c.summary == summary
        if not erased.has_players():
            async with self.database.writing() as sql:
                return bool((await sql.execute(matches.delete().where(*unchanged))).rowcount)
        packed = await self.engine.erase_player(table_id, player_id) if has_table else b""
        async with self.database.writing() as sql:
            update = matches.update().where(*unchanged).values(summary=dump_summary(erased))
            if not (await sql.execute(update)).rowcount:
                return False
            theirs = {"table_id": table_id, "player_id": player_id}
            await sql.execute(seats.update().filter_by(**theirs).values(player_id=None))
            await sql.execute(mentions.delete().filter_by(**theirs))
            table = packed_tables.update().filter_by(table_id=table_id)
            await sql.execute(table.values(packed=packed))
        return True


async def _erase_from_redis(tx: Transaction, table_id: str, player_id: str) -> None:
    if stored := await tx.get(MATCHES, table_id):
        erased = MATCHES.format.dump(_without(stored, player_id))
        tx.write("SET", MATCHES.key(table_id), erased, "KEEPTTL")


def _without(stored: StoredMatch, player_id: str) -> StoredMatch:
    match, series = stored.match(), stored.series
    for each in match.table.occupants:
        if each.player_id == player_id:
            each.player_id, each.name = DELETED_ID, DELETED_NAME
    for score in series.scores:
        if score.player_id == player_id:
            score.player_id, score.name = DELETED_ID, DELETED_NAME
    if match.table.host_id == player_id:
        match.table.host_id = DELETED_ID
    return replace(
        stored,
        encoded=match.SerializeToString(),
        encoded_series=series.SerializeToString(),
        excluded=[each for each in stored.excluded if each != player_id],
        askers=[each for each in stored.askers if each != player_id],
    )
