"""Writes matches to the archive's tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from cardhall.v1.table_pb2 import TABLE_STATUS_FINISHED
from cardhall_matchmaker.archive.tables import (
    dump_summary,
    matches,
    mentions,
    packed_tables,
    seats,
)
from cardhall_matchmaker.database.database import insert_into
from cardhall_matchmaker.matches.stored import DELETED_ID, StoredMatch, player_ids

Row = dict[str, object]


@dataclass(frozen=True)
class FinishedMatch:
    table_id: str
    stored: StoredMatch
    packed: bytes | None  # None if Redis had lost the engine's table


async def insert_matches(sql: AsyncConnection, finished: Sequence[FinishedMatch]) -> list[str]:
    """Skips those that are there already. Gives the ids of the others."""
    # Every replica locks rows in the same order, so that none deadlocks.
    by_id = {each.table_id: each for each in sorted(finished, key=lambda each: each.table_id)}
    rows_of_matches = [*map(_match_row, by_id.values())]
    # If Redis alone goes back to a backup, a match may end again. Its ratings follow that ending.
    same_id = matches.c.table_id == sa.bindparam("table_id")
    earlier = matches.c.ended_ms < sa.bindparam("ended_ms")
    await sql.execute(matches.delete().where(same_id, earlier), rows_of_matches)
    insert = insert_into(sql, matches).on_conflict_do_nothing().returning(matches.c.table_id)
    new_ids: list[str] = list(await sql.scalars(insert, rows_of_matches))
    rows: dict[sa.Table, list[Row]] = {seats: [], mentions: [], packed_tables: []}
    for table_id in new_ids:
        for table, row in _other_rows(by_id[table_id]):
            rows[table].append({"table_id": table_id, **row})
    for table, values in rows.items():
        if values:
            await sql.execute(table.insert(), values)
    return new_ids


def _match_row(finished: FinishedMatch) -> Row:
    stored = finished.stored
    summary = dump_summary(stored)
    return {"table_id": finished.table_id, "ended_ms": stored.ended_ms, "summary": summary}


def _other_rows(finished: FinishedMatch) -> Iterator[tuple[sa.Table, Row]]:
    match = finished.stored.match()
    table, result = match.table, match.result
    is_complete = table.status == TABLE_STATUS_FINISHED
    places, totals = (dict(enumerate(each)) for each in (result.places, result.totals))
    ratings = {change.seat: change.after for change in match.rating_changes}
    for seat, occupant in enumerate(table.occupants):
        counts = is_complete and (occupant.seated or not occupant.away)
        row: Row = {
            "ended_ms": match.end_time.ToMilliseconds(),
            "seat": seat,
            "place": places.get(seat) if counts else None,
            "total": totals.get(seat) if counts else None,
            "rating": ratings.get(seat),
            "public": table.settings.listed,
            "player_id": None if occupant.player_id in ("", DELETED_ID) else occupant.player_id,
            "bot_level": None if occupant.player_id else occupant.bot_level,
            "game": table.settings.game,
        }
        yield seats, row
    for player_id in finished.stored.everyone_named().difference(player_ids(table)):
        yield mentions, {"player_id": player_id}
    if finished.packed:
        yield packed_tables, {"packed": finished.packed}
