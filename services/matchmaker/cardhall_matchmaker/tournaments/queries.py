"""Reads the rows of one tournament."""

from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from cardhall.v1.tournaments_pb2 import ENTRANT_STATUS_ACTIVE
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.tournaments.rows import IN_PLAY, Entrant, Tournament, TournamentTable
from cardhall_runtime.errors import Refusal, quoted


def count(session: Session, *conditions: ColumnElement[bool]) -> int:
    return session.execute(select(func.count()).where(*conditions)).scalar_one()


def no_such_tournament(typed: str) -> Refusal:
    return Reason.NO_SUCH_TOURNAMENT(
        "no tournament has the code {typed}: check it with the organiser", typed=quoted(typed)
    )


def entrants_of(
    session: Session, tournament: Tournament, only: Collection[int] | None = None
) -> dict[int, Entrant]:
    """By number, in the order that they joined."""
    query = select(Entrant).filter_by(tournament_id=tournament.id).order_by(Entrant.number)
    if only is not None:
        query = query.where(Entrant.number.in_(only))
    return {each.number: each for each in session.scalars(query)}


def entrant_for(session: Session, tournament: Tournament, player_id: str) -> Entrant | None:
    query = select(Entrant).filter_by(tournament_id=tournament.id, player_id=player_id)
    return session.scalar(query)


def count_active(session: Session, tournament: Tournament) -> int:
    is_active = Entrant.status == ENTRANT_STATUS_ACTIVE
    return count(session, Entrant.tournament_id == tournament.id, is_active)


def tables_of(session: Session, tournament: Tournament) -> Sequence[TournamentTable]:
    query = select(TournamentTable).filter_by(tournament_id=tournament.id)
    return session.scalars(query.order_by(TournamentTable.round, TournamentTable.number)).all()


def tables_in_play(
    session: Session, tournament: Tournament, only: Collection[str] | None = None
) -> Sequence[TournamentTable]:
    query = select(TournamentTable).where(*_in_play(tournament))
    if only is not None:
        query = query.where(TournamentTable.id.in_(only))
    return session.scalars(query.order_by(TournamentTable.number)).all()


def count_in_play(session: Session, tournament: Tournament) -> int:
    return count(session, *_in_play(tournament))


def table_of(session: Session, tournament: Tournament, table_id: str) -> TournamentTable:
    table = session.get(TournamentTable, table_id) if table_id.isalnum() else None
    if not table or table.tournament_id != tournament.id:
        raise Reason.NO_SUCH_MATCH(
            "this tournament has no table {typed}: check the id", typed=quoted(table_id)
        )
    return table


def _in_play(tournament: Tournament) -> tuple[ColumnElement[bool], ...]:
    return (
        TournamentTable.tournament_id == tournament.id,
        TournamentTable.round == tournament.round,
        TournamentTable.status.in_(IN_PLAY),
    )
