"""Leaving a tournament, and being removed from it."""

from sqlalchemy.orm import Session

from cardhall.v1 import tournaments_pb2 as pb
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.tournaments import queries
from cardhall_matchmaker.tournaments.rows import Entrant, Tournament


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
