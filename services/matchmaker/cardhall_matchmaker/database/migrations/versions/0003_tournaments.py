"""Tournaments, their entrants and tables, and seasons."""

import sqlalchemy as sa
from alembic import op

from cardhall_matchmaker.database.columns import ID

revision = "0003"
down_revision = "0002"


def _id(table: str) -> tuple[sa.Column[int], sa.PrimaryKeyConstraint]:
    return sa.Column("id", sa.Integer), sa.PrimaryKeyConstraint("id", name=f"{table}_pk")


def _link(table: str, column: str, target: str, *, nullable: bool = False) -> sa.Column[int]:
    key = sa.ForeignKey(f"{target}.id", name=f"{table}_{column}_fk")
    return sa.Column(column, sa.Integer, key, nullable=nullable)


def _unique(table: str, *columns: str) -> sa.UniqueConstraint:
    return sa.UniqueConstraint(*columns, name="_".join([table, *columns, "unique"]))


def upgrade() -> None:
    op.create_table(
        "seasons",
        *_id("seasons"),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("folded_name", ID, nullable=False),
        sa.Column("best_nights", sa.Integer, nullable=False),
        sa.Column("created_ms", sa.BigInteger, nullable=False),
        _unique("seasons", "folded_name"),
    )
    op.create_table(
        "tournaments",
        *_id("tournaments"),
        sa.Column("code", ID, nullable=False),
        sa.Column("version", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("asked_table", sa.LargeBinary, nullable=False),
        sa.Column("full_table", sa.LargeBinary, nullable=False),
        sa.Column("table_sizes", sa.JSON, nullable=False),
        sa.Column("lowest_wins", sa.Boolean, nullable=False),
        sa.Column("bot_level", sa.String, nullable=False),
        sa.Column("rounds", sa.Integer, nullable=False),
        sa.Column("seating", sa.Integer, nullable=False),
        sa.Column("final_table", sa.Boolean, nullable=False),
        sa.Column("manual_rounds", sa.Boolean, nullable=False),
        sa.Column("break_seconds", sa.Integer, nullable=False),
        _link("tournaments", "season_id", "seasons", nullable=True),
        sa.Column("status", sa.Integer, nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("paused", sa.Boolean, nullable=False),
        sa.Column("next_round_ms", sa.BigInteger),
        sa.Column("created_ms", sa.BigInteger, nullable=False),
        sa.Column("ended_ms", sa.BigInteger),
        _unique("tournaments", "code"),
    )
    op.create_table(
        "organisers",
        *_id("organisers"),
        _link("organisers", "tournament_id", "tournaments", nullable=True),
        _link("organisers", "season_id", "seasons", nullable=True),
        sa.Column("player_id", ID, nullable=False),
        sa.Column("is_owner", sa.Boolean, nullable=False),
        sa.Column("name", sa.String, nullable=False),
    )
    op.create_table(
        "entrants",
        _link("entrants", "tournament_id", "tournaments"),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("player_id", ID, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("bot", sa.Boolean, nullable=False),
        sa.Column("status", sa.Integer, nullable=False),
        sa.Column("played", sa.Integer, nullable=False),
        sa.Column("exact_points", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("tournament_id", "number", name="entrants_pk"),
        _unique("entrants", "player_id", "tournament_id"),
    )
    op.create_table(
        "tournament_tables",
        sa.Column("id", ID, nullable=False),
        _link("tournament_tables", "tournament_id", "tournaments"),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("status", sa.Integer, nullable=False),
        sa.Column("commitment", sa.String, nullable=False),
        sa.Column("entrants", sa.JSON, nullable=False),
        sa.Column("places", sa.JSON, nullable=False),
        sa.Column("totals", sa.JSON, nullable=False),
        sa.Column("forfeited_seats", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="tournament_tables_pk"),
        _unique("tournament_tables", "tournament_id", "round", "number"),
    )
    table = sa.ForeignKey("tournament_tables.id", name="corrections_table_id_fk")
    op.create_table(
        "corrections",
        *_id("corrections"),
        _link("corrections", "tournament_id", "tournaments"),
        sa.Column("table_id", ID, table, nullable=False),
        sa.Column("note", sa.String, nullable=False),
        sa.Column("player_id", ID, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("made_ms", sa.BigInteger, nullable=False),
        sa.Column("places_before", sa.JSON, nullable=False),
        sa.Column("totals_before", sa.JSON, nullable=False),
    )
    op.create_table(
        "done_requests",
        sa.Column("hash", sa.LargeBinary, nullable=False),
        sa.Column("subject_id", sa.Integer, nullable=False),
        sa.Column("done_ms", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("hash", name="done_requests_pk"),
    )
    for name, columns in {
        "tournaments": ("season_id", "status"),
        "organisers": ("tournament_id", "season_id", "player_id"),
        "corrections": ("tournament_id", "player_id"),
        "done_requests": ("done_ms",),
    }.items():
        for column in columns:
            op.create_index(f"{name}_{column}_index", name, [column])
