"""Where reviews are kept: in Redis while they are being made, and then in SQL."""

import zlib

import sqlalchemy as sa
from msgspec import Struct
from sqlalchemy.ext.asyncio import AsyncConnection

from cardhall.v1.internal_pb2 import StoredReview
from cardhall_matchmaker.archive.tables import match_id, seats
from cardhall_matchmaker.database.columns import ID, metadata
from cardhall_matchmaker.database.database import insert_into
from cardhall_matchmaker.storage.indexes import SortedIndex
from cardhall_matchmaker.storage.store import Collection, Transaction
from cardhall_runtime.settings import DAY

LONGEST_IN_REDIS_MS = DAY * 1000
_HOUR_MS = 3_600_000


class PackedReview(Struct, frozen=True):
    compressed: bytes

    @classmethod
    def of(cls, stored: StoredReview) -> "PackedReview":
        return cls(zlib.compress(stored.SerializeToString()))

    def unpack(self) -> StoredReview:
        return StoredReview.FromString(zlib.decompress(self.compressed))


REVIEWS = Collection("review", PackedReview)  # by TABLE.PLAYER

reviews = sa.Table(
    "reviews",
    metadata,
    match_id(),
    sa.Column("player_id", ID, primary_key=True, index=True),
    sa.Column("packed", sa.LargeBinary, nullable=False),  # as in Redis
)


def keep_in_redis(tx: Transaction, review_id: str, review: PackedReview, keep_ms: int) -> None:
    tx.put(REVIEWS, review_id, review, keep_ms=keep_ms)
    # By the hour, so that a review's many steps add few entries.
    index, hour = _reviewed_by(review_id.partition(".")[2]), tx.now // _HOUR_MS
    index.add(tx, hour, review_id)
    index.remove_below(tx, hour - LONGEST_IN_REDIS_MS // _HOUR_MS)
    tx.write("PEXPIRE", index.key, LONGEST_IN_REDIS_MS)


async def remove_reviews_from_redis(tx: Transaction, player_id: str) -> None:
    index = _reviewed_by(player_id)
    await tx.read(index.size)  # the commit fails if they start one meanwhile
    for review_id in await index.ids(tx.store):
        tx.remove(REVIEWS, review_id)
    tx.write("DEL", index.key)


def _reviewed_by(player_id: str) -> SortedIndex:
    return SortedIndex("reviews", player_id)


async def read_review(sql: AsyncConnection, table_id: str, player_id: str) -> PackedReview | None:
    query = sa.select(reviews.c.packed).filter_by(table_id=table_id, player_id=player_id)
    return REVIEWS.decode(await sql.scalar(query))


async def write_review(
    sql: AsyncConnection, table_id: str, player_id: str, review: PackedReview
) -> bool:
    """False if the archive has no such seat: the match is on its way, or the player is deleted."""
    key = {"table_id": table_id, "player_id": player_id}
    if await sql.scalar(sa.select(seats.c.seat).filter_by(**key).with_for_update()) is None:
        return False
    row = key | {"packed": REVIEWS.format.dump(review)}
    await sql.execute(insert_into(sql, reviews).on_conflict_do_nothing(), row)
    return True


async def erase_reviews(sql: AsyncConnection, player_id: str) -> None:
    """It must follow the erasing of the player's seats, or a review could be written after it."""
    await sql.execute(reviews.delete().filter_by(player_id=player_id))
