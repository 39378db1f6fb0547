"""The archive's SQL tables. Times are milliseconds, by the Unix clock."""

import sqlalchemy as sa

from cardhall_matchmaker.database.columns import ID, metadata
from cardhall_matchmaker.matches.stored import MATCHES, StoredMatch
from cardhall_runtime.compression import compress, decompress


def dump_summary(stored: StoredMatch) -> bytes:
    return compress(MATCHES.format.dump(stored))


def load_summary(summary: bytes) -> StoredMatch:
    return MATCHES.format.load(decompress(summary))


def match_id() -> sa.Column[str]:
    """Part of the primary key of a row that is deleted with its match."""
    match = sa.ForeignKey("matches.table_id", ondelete="CASCADE")
    return sa.Column("table_id", ID, match, primary_key=True)


matches = sa.Table(
    "matches",
    metadata,
    sa.Column("table_id", ID, primary_key=True),
    sa.Column("ended_ms", sa.BigInteger, nullable=False, index=True),
    sa.Column("summary", sa.LargeBinary, nullable=False),
)

# The engine's table and log, which only the engine can read. No list of matches needs them.
packed_tables = sa.Table(
    "packed_tables",
    metadata,
    match_id(),
    sa.Column("packed", sa.LargeBinary, nullable=False),
)

seats = sa.Table(
    "seats",
    metadata,
    match_id(),
    sa.Column("ended_ms", sa.BigInteger, nullable=False),
    sa.Column("seat", sa.SmallInteger, primary_key=True),
    sa.Column("place", sa.SmallInteger),  # only if the match was played out, and its player came
    sa.Column("total", sa.Integer),
    sa.Column("rating", sa.Integer),  # after the match, if it was rated for this player
    sa.Column("public", sa.Boolean, nullable=False),
    sa.Column("player_id", ID),  # a deleted player has neither this nor a level
    sa.Column("bot_level", ID),
    sa.Column("game", ID, nullable=False),
    sa.Index("seats_history_index", "player_id", "ended_ms"),
    sqlite_with_rowid=False,
)

# Players whom a match names though they had no seat, such as those in its running score.
mentions = sa.Table(
    "mentions",
    metadata,
    match_id(),
    sa.Column("player_id", ID, primary_key=True, index=True),
)
