"""Reviews of finished matches."""

import sqlalchemy as sa
from alembic import op

from cardhall_matchmaker.database.columns import ID

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    match = sa.ForeignKey("matches.table_id", name="reviews_table_id_fk", ondelete="CASCADE")
    op.create_table(
        "reviews",
        sa.Column("table_id", ID, match, nullable=False),
        sa.Column("player_id", ID, nullable=False),
        sa.Column("packed", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("table_id", "player_id", name="reviews_pk"),
    )
    op.create_index("reviews_player_id_index", "reviews", ["player_id"])
