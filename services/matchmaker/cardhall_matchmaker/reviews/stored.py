"""Where reviews are kept: in Redis while they are being made, and then in SQL."""

import zlib

import sqlalchemy as sa
from msgspec import Struct
from sqlalchemy.ext.asyncio import AsyncConnection

from cardhall.v1.internal_pb2 import StoredReview
from cardhall_matchmaker.archive.tables import match_id, seats
from cardhall_matchmaker.database.columns import ID, metadata
from cardhall_matchmaker.database.database import insert_into
from cardhall_matchmaker.storage.store import Collection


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
