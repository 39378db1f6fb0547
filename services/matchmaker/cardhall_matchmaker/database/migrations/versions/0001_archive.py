"""Finished matches, their seats and their tables."""

import sqlalchemy as sa
from alembic import op

from cardhall_matchmaker.database.columns import ID

revision = "0001"
down_revision = None


def _match_id(table: str) -> sa.Column[str]:
    match = sa.ForeignKey("matches.table_id", name=f"{table}_table_id_fk", ondelete="CASCADE")
    return sa.Column("table_id", ID, match, nullable=False)


def upgrade() -> None:
    op.create_table(
        "matches",
        sa.Column("table_id", ID, nullable=False),
        sa.Column("ended_ms", sa.BigInteger, nullable=False),
        sa.Column("summary", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("table_id", name="matches_pk"),
    )
    op.create_index("matches_ended_ms_index", "matches", ["ended_ms"])
    op.create_table(
        "packed_tables",
        _match_id("packed_tables"),
        sa.Column("packed", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("table_id", name="packed_tables_pk"),
    )
    if op.get_bind().dialect.name == "postgresql":
        # It would move most out of their rows and cut them in two, which takes more room.
        op.execute("ALTER TABLE packed_tables ALTER packed SET STORAGE MAIN")
    op.create_table(
        "seats",
        _match_id("seats"),
        sa.Column("ended_ms", sa.BigInteger, nullable=False),
        sa.Column("seat", sa.SmallInteger, nullable=False),
        sa.Column("place", sa.SmallInteger),
        sa.Column("total", sa.Integer),
        sa.Column("rating", sa.Integer),
        sa.Column("public", sa.Boolean, nullable=False),
        sa.Column("player_id", ID),
        sa.Column("bot_level", ID),
        sa.Column("game", ID, nullable=False),
        sa.PrimaryKeyConstraint("table_id", "seat", name="seats_pk"),
        sqlite_with_rowid=False,
    )
    op.create_index("seats_history_index", "seats", ["player_id", "ended_ms"])
    op.create_table(
        "mentions",
        _match_id("mentions"),
        sa.Column("player_id", ID, nullable=False),
        sa.PrimaryKeyConstraint("table_id", "player_id", name="mentions_pk"),
    )
    op.create_index("mentions_player_id_index", "mentions", ["player_id"])
