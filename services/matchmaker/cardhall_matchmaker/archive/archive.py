"""Reads matches from Redis and the database together, so that none is missed as it moves.

Redis is read first: a match is written to the database before Redis lets it go.
"""

import re
from dataclasses import dataclass

import sqlalchemy as sa

from cardhall_matchmaker.archive.player_pages import seats_of
from cardhall_matchmaker.archive.tables import (
    load_summary,
    matches,
    packed_tables,
    seats,
)
from cardhall_matchmaker.database.database import Database
from cardhall_matchmaker.matches.stored import MATCHES, StoredMatch, history_of
from cardhall_matchmaker.storage.indexes import PageRequest, Position
from cardhall_matchmaker.storage.store import MatchmakerStore, Transaction
from cardhall_runtime.errors import Refusal
from cardhall_runtime.limits import page_size
from cardhall_runtime.logs import log

_TABLE_ID = re.compile(r"[a-z0-9]{1,32}")


@dataclass(frozen=True)
class Archive:
    store: MatchmakerStore
    database: Database

    async def find(self, table_id: str) -> StoredMatch | None:
        """Any match, ended or not. Only one that Redis doesn't have needs the database."""
        return (await self.find_all([table_id])).get(table_id)

    async def find_all(self, table_ids: list[str]) -> dict[str, StoredMatch]:
        """As `find`, by id, for many tables at once. Those that are not found are left out."""
        in_redis = await Transaction(self.store).get_all(MATCHES, table_ids)
        found = {table_id: it for table_id, it in zip(table_ids, in_redis, strict=True) if it}
        missing = [table_id for table_id in table_ids if table_id not in found]
        summaries = await self._read(matches.c.summary, missing)
        return found | {table_id: load_summary(each) for table_id, each in summaries.items()}

    async def packed_table(self, table_id: str) -> bytes | None:
        return (await self._read(packed_tables.c.packed, [table_id])).get(table_id)

    async def history(
        self, player_id: str, viewer_id: str, game: str, asked: PageRequest
    ) -> tuple[list[StoredMatch], str]:
        """A page of a player's ended matches, newest first, and the next page's token."""

        def wanted(stored: StoredMatch) -> bool:
            settings = stored.match().table.settings
            return game in ("", settings.game) and (settings.listed or player_id == viewer_id)

        index = history_of(player_id)
        unarchived, token = await index.page(self.store, MATCHES, asked, wanted)
        if not self.database.is_configured:
            return unarchived, token
        size, before = page_size(asked.page_size), index.position_in(asked.page_token)
        found = await self._newest(seats_of(player_id, viewer_id, game), before, size + 1)
        found |= {(each.ended_ms, each.match().table.id): each for each in unarchived}
        # Where Redis's page stopped short, it may have older matches that are yet to be read.
        oldest = index.position_in(token) or (0, "")
        positions = sorted((each for each in found if each >= oldest), reverse=True)
        if len(positions) > size:
            token = index.token_at(positions[size - 1])
        return [stored for each in positions[:size] if (stored := found[each])], token

    async def _newest(
        self, wanted: sa.ColumnElement[bool], before: Position | None, most: int
    ) -> dict[Position, StoredMatch | None]:
        """The matches of the wanted seats. One that can't be read is None."""
        position = seats.c.ended_ms, seats.c.table_id
        query = (
            sa.select(*position, matches.c.summary)
            .join_from(seats, matches)
            .where(wanted, *([sa.tuple_(*position) < before] if before else []))
            .order_by(*map(sa.desc, position))
            .limit(most)
        )
        async with self.database.reading() as sql:
            rows = await sql.execute(query)
        return {(ended_ms, id_): _readable(id_, summary) for ended_ms, id_, summary in rows}

    async def _read(self, column: sa.Column[bytes], table_ids: list[str]) -> dict[str, bytes]:
        ids, key = [*filter(_TABLE_ID.fullmatch, table_ids)], column.table.c.table_id
        if not (self.database.is_configured and ids):
            return {}
        async with self.database.reading() as sql:
            rows = await sql.execute(sa.select(key, column).where(key.in_(ids)))
        return dict(rows.all())


def _readable(table_id: str, summary: bytes) -> StoredMatch | None:
    try:
        return load_summary(summary)
    except Refusal as refusal:
        log.error("an archived match can't be read", table_id=table_id, error=str(refusal))
        return None
