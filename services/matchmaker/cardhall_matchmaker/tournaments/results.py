"""Counts the result of a tournament's table, and corrects it."""

from collections.abc import Mapping, Sequence

from sqlalchemy.orm import Session

from cardhall.v1 import tournaments_pb2 as pb
from cardhall.v1.matches_pb2 import Match
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.tournaments import queries
from cardhall_matchmaker.tournaments.inputs import checked_note
from cardhall_matchmaker.tournaments.limits import MOST_CORRECTIONS
from cardhall_matchmaker.tournaments.organisers import require_organiser
from cardhall_matchmaker.tournaments.rows import (
    BOT,
    IN_PLAY,
    Correction,
    Entrant,
    Tournament,
    TournamentTable,
)
from cardhall_matchmaker.tournaments.scoring import table_points
from cardhall_runtime.leases import now_ms


def count_result(
    tournament: Tournament, table: TournamentTable, entrants: Mapping[int, Entrant], match: Match
) -> None:
    """`table` is still in play. This takes it out of play, so no result is counted twice."""
    forfeited = []
    for seat, occupant in enumerate(match.table.occupants):
        if occupant.player_id and occupant.away:
            entrant = entrants[table.entrants[seat]]
            is_active = entrant.status == pb.ENTRANT_STATUS_ACTIVE
            if occupant.left or not occupant.seated or not is_active:
                forfeited.append(seat)
            # Without a commitment, an outage kept the players from ever hearing of the table.
            if is_active and not occupant.seated and table.commitment:
                entrant.status = pb.ENTRANT_STATUS_ABSENT
    table.status = match.table.status
    _set_result(tournament, table, entrants, match.result.places, match.result.totals, forfeited)


def correct_result(
    session: Session, tournament: Tournament, me: str, asked: pb.CorrectResultRequest
) -> None:
    organiser = require_organiser(tournament, me)
    table = queries.table_of(session, tournament, asked.table_id)
    if table.status in IN_PLAY:
        raise Reason.MATCH_UNFINISHED("that table has no result yet: wait for it, or end it")
    if not (note := checked_note(asked.note)):
        raise Reason.BAD_RESULT("a correction needs a note that says why")
    seats = len(table.entrants)
    _check_figures(asked, seats)
    if queries.count(session, Correction.tournament_id == tournament.id) >= MOST_CORRECTIONS:
        raise Reason.TOO_MANY_CORRECTIONS(
            "this tournament has had all of its {most} corrections", most=MOST_CORRECTIONS
        )
    correction = Correction(
        tournament_id=tournament.id,
        table_id=table.id,
        note=note,
        player_id=organiser.player_id,
        name=organiser.name,
        made_ms=now_ms(),
        places_before=table.places,
        totals_before=table.totals,
    )
    session.add(correction)
    places = [1 + sum(other < place for other in asked.places) for place in asked.places]
    totals = asked.totals or table.totals or [0] * seats
    entrants = queries.entrants_of(session, tournament, table.entrants)
    _set_result(tournament, table, entrants, places, totals, sorted(set(asked.forfeited_seats)))


def _check_figures(asked: pb.CorrectResultRequest, seats: int) -> None:
    if len(asked.places) not in (0, seats) or not all(1 <= each <= seats for each in asked.places):
        raise Reason.BAD_RESULT(
            "give each of the {seats} seats a place from 1 to {seats}", seats=seats
        )
    if len(asked.totals) not in (0, seats):
        raise Reason.BAD_RESULT("give each of the {seats} seats a total, or none", seats=seats)
    if not all(0 <= seat < seats for seat in asked.forfeited_seats):
        raise Reason.BAD_RESULT("a seat that forfeits must be from 0 to {most}", most=seats - 1)


def _set_result(
    tournament: Tournament,
    table: TournamentTable,
    entrants: Mapping[int, Entrant],
    places: Sequence[int],
    totals: Sequence[int],
    forfeited_seats: list[int],
) -> None:
    def add_to_sums(sign: int) -> None:
        result = [] if tournament.is_final(table.round) else table.result
        for number, seat, points in zip(table.entrants, result, table_points(result), strict=False):
            if number != BOT and not seat.forfeited:
                entrant = entrants[number]
                entrant.played += sign
                entrant.exact_points = str(entrant.points + sign * points)

    add_to_sums(-1)
    table.places, table.totals, table.forfeited_seats = list(places), list(totals), forfeited_seats
    add_to_sums(+1)
