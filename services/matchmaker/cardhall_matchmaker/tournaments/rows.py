"""What the database holds about tournaments and seasons. Times are Unix milliseconds."""

from collections.abc import Sequence
from fractions import Fraction

from sqlalchemy import JSON, BigInteger, ForeignKey, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from cardhall.v1 import tournaments_pb2 as pb
from cardhall.v1.table_pb2 import TABLE_STATUS_PLAYING, TABLE_STATUS_WAITING, TableSettings
from cardhall_matchmaker.database.columns import ID, metadata
from cardhall_matchmaker.tournaments.scoring import Seat

OVER = (pb.TOURNAMENT_STATUS_FINISHED, pb.TOURNAMENT_STATUS_CANCELLED)
IN_PLAY = (TABLE_STATUS_WAITING, TABLE_STATUS_PLAYING)
BOT = 0  # in place of an entrant's number
# Starts the random id that replaces a deleted player's, so that their nights still add up.
GONE = "gone:"


class Row(DeclarativeBase):
    metadata = metadata


class Organiser(Row):
    """Of a tournament or of a season. Its owner is always the earliest."""

    __tablename__ = "organisers"

    id: Mapped[int] = mapped_column(primary_key=True)
    tournament_id: Mapped[int | None] = mapped_column(ForeignKey("tournaments.id"), index=True)
    season_id: Mapped[int | None] = mapped_column(ForeignKey("seasons.id"), index=True)
    player_id: Mapped[str] = mapped_column(ID, index=True)
    is_owner: Mapped[bool]
    name: Mapped[str]


class Season(Row):
    __tablename__ = "seasons"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    folded_name: Mapped[str] = mapped_column(ID, unique=True)
    best_nights: Mapped[int]
    created_ms: Mapped[int] = mapped_column(BigInteger)
    organisers: Mapped[list[Organiser]] = relationship(order_by=Organiser.id, cascade="all")


class Tournament(Row):
    __tablename__ = "tournaments"

    id: Mapped[int] = mapped_column(primary_key=True)
    code: Mapped[str] = mapped_column(ID, unique=True)
    # New at each change to the tournament or to a row of it. It is random, because a count would
    # repeat after a restore.
    version: Mapped[str]
    name: Mapped[str]
    # Serialised `TableSettings`: as the organiser gave them, and with a full table's defaults.
    asked_table: Mapped[bytes]
    full_table: Mapped[bytes]
    table_sizes: Mapped[list[int]] = mapped_column(JSON)  # those that the house rules allow
    lowest_wins: Mapped[bool]
    bot_level: Mapped[str]
    rounds: Mapped[int]
    seating: Mapped[int]
    final_table: Mapped[bool]
    manual_rounds: Mapped[bool]
    break_seconds: Mapped[int]
    season_id: Mapped[int | None] = mapped_column(ForeignKey("seasons.id"), index=True)

    status: Mapped[int] = mapped_column(index=True)
    round: Mapped[int] = mapped_column(default=0)
    paused: Mapped[bool] = mapped_column(default=False)
    next_round_ms: Mapped[int | None] = mapped_column(BigInteger)  # if it starts by itself
    created_ms: Mapped[int] = mapped_column(BigInteger)
    ended_ms: Mapped[int | None] = mapped_column(BigInteger)

    season: Mapped[Season | None] = relationship()
    organisers: Mapped[list[Organiser]] = relationship(order_by=Organiser.id, cascade="all")

    @property
    def is_over(self) -> bool:
        return self.status in OVER

    def is_final(self, round_number: int) -> bool:
        return round_number > self.rounds

    def settings_for(self, seats: int) -> TableSettings:
        """A smaller table takes its own size's defaults."""
        full = TableSettings.FromString(self.full_table)
        if seats == full.players:
            return full
        smaller = TableSettings.FromString(self.asked_table)
        smaller.game, smaller.players = full.game, seats
        return smaller


class Entrant(Row):
    __tablename__ = "entrants"
    __table_args__ = (UniqueConstraint("player_id", "tournament_id"),)

    tournament_id: Mapped[int] = mapped_column(ForeignKey("tournaments.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[str] = mapped_column(ID)
    name: Mapped[str]
    bot: Mapped[bool]
    status: Mapped[int]
    # Sums over their tables, so that a season's table needn't read every result.
    played: Mapped[int] = mapped_column(default=0)
    exact_points: Mapped[str] = mapped_column(default="0")  # such as "5/3"

    @property
    def points(self) -> Fraction:
        return Fraction(self.exact_points)


class TournamentTable(Row):
    """It is WAITING until the engine has made it, and PLAYING until its result is counted."""

    __tablename__ = "tournament_tables"
    __table_args__ = (UniqueConstraint("tournament_id", "round", "number"),)

    id: Mapped[str] = mapped_column(ID, primary_key=True)
    tournament_id: Mapped[int] = mapped_column(ForeignKey("tournaments.id"))
    round: Mapped[int]
    number: Mapped[int]
    status: Mapped[int]
    commitment: Mapped[str] = mapped_column(default="")
    # The first three are by seat. `places` and `totals` are empty while there is no result.
    entrants: Mapped[list[int]] = mapped_column(JSON)
    places: Mapped[list[int]] = mapped_column(JSON, default=list)
    totals: Mapped[list[int]] = mapped_column(JSON, default=list)
    forfeited_seats: Mapped[list[int]] = mapped_column(JSON, default=list)

    @property
    def result(self) -> Sequence[Seat]:
        """Empty if the table counts for nobody."""
        return [
            Seat(key, place, self.totals[seat], seat in self.forfeited_seats)
            for seat, (key, place) in enumerate(zip(self.entrant_keys, self.places, strict=False))
        ]

    @property
    def entrant_keys(self) -> tuple[str | None, ...]:
        """Its entrants, as seating and scoring name them."""
        return tuple(None if number == BOT else str(number) for number in self.entrants)


class Correction(Row):
    __tablename__ = "corrections"

    id: Mapped[int] = mapped_column(primary_key=True)
    tournament_id: Mapped[int] = mapped_column(ForeignKey("tournaments.id"), index=True)
    table_id: Mapped[str] = mapped_column(ForeignKey("tournament_tables.id"))
    note: Mapped[str]
    player_id: Mapped[str] = mapped_column(ID, index=True)  # the organiser's
    name: Mapped[str]
    made_ms: Mapped[int] = mapped_column(BigInteger)
    places_before: Mapped[list[int]] = mapped_column(JSON)
    totals_before: Mapped[list[int]] = mapped_column(JSON)


class DoneRequest(Row):
    """A recent request, kept so that a retry changes nothing."""

    __tablename__ = "done_requests"

    hash: Mapped[bytes] = mapped_column(primary_key=True)
    subject_id: Mapped[int]  # the tournament or season that it made or changed
    done_ms: Mapped[int] = mapped_column(BigInteger, index=True)
