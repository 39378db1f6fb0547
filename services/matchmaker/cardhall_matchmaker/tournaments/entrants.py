"""Joining and leaving a tournament."""

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from cardhall.v1 import tournaments_pb2 as pb
from cardhall_matchmaker.players.accounts import Participant
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.tournaments import queries
from cardhall_matchmaker.tournaments.limits import MOST_ENTRANTS, MOST_UNFINISHED
from cardhall_matchmaker.tournaments.rounds import require_not_over
from cardhall_matchmaker.tournaments.rows import OVER, Entrant, Tournament


def join(session: Session, tournament: Tournament, player: Participant) -> None:
    entrant = queries.entrant_for(session, tournament, player.player_id)
    if entrant and entrant.status == pb.ENTRANT_STATUS_REMOVED:
        raise Reason.REMOVED_BY_ORGANISER("an organiser removed you from this tournament")
    if entrant and (entrant.status == pb.ENTRANT_STATUS_ACTIVE or tournament.is_over):
        return
    require_not_over(tournament)
    _check_unfinished(session, player.player_id)
    if not entrant:
        number = _next_number(session, tournament)
        entrant = Entrant(tournament_id=tournament.id, number=number, player_id=player.player_id)
        session.add(entrant)
    entrant.name, entrant.bot, entrant.status = player.name, player.bot, pb.ENTRANT_STATUS_ACTIVE


def leave(tournament: Tournament, entrant: Entrant | None) -> None:
    if entrant and entrant.status != pb.ENTRANT_STATUS_REMOVED and not tournament.is_over:
        entrant.status = pb.ENTRANT_STATUS_LEFT


def remove(session: Session, tournament: Tournament, number: int, *, undo: bool) -> None:
    if not (entrant := session.get(Entrant, (tournament.id, number))):
        raise Reason.NO_SUCH_PLAYER("this tournament has no entrant {number}", number=number)
    if not undo:
        entrant.status = pb.ENTRANT_STATUS_REMOVED
    elif entrant.status == pb.ENTRANT_STATUS_REMOVED:
        entrant.status = pb.ENTRANT_STATUS_ACTIVE


def seat_to_vacate(
    session: Session, tournament: Tournament, entrant: Entrant | None
) -> tuple[str, str] | None:
    """The ids of the table and the player, if one who left or was removed is still in play."""
    if entrant and entrant.status in (pb.ENTRANT_STATUS_LEFT, pb.ENTRANT_STATUS_REMOVED):
        for table in queries.tables_in_play(session, tournament):
            if entrant.number in table.entrants:
                return table.id, entrant.player_id
    return None


def _next_number(session: Session, tournament: Tournament) -> int:
    last = session.scalar(select(func.max(Entrant.number)).filter_by(tournament_id=tournament.id))
    if (last or 0) >= MOST_ENTRANTS:
        raise Reason.TOURNAMENT_FULL(
            "this tournament is full: it takes {most} entrants", most=MOST_ENTRANTS
        )
    return (last or 0) + 1


def _check_unfinished(session: Session, player_id: str) -> None:
    entered = (
        select(Tournament.code)
        .join(Entrant)
        .where(
            Entrant.player_id == player_id,
            Entrant.status == pb.ENTRANT_STATUS_ACTIVE,
            Tournament.status.not_in(OVER),
        )
    )
    if len(codes := session.scalars(entered.order_by(Tournament.id)).all()) >= MOST_UNFINISHED:
        raise Reason.TOO_MANY_TOURNAMENTS(
            "you are in {count} unfinished tournaments: leave one, such as {code}",
            count=len(codes),
            code=codes[0],
            retry_after=60,
        )
