"""Draws up rounds, and moves a tournament from one status to the next."""

import asyncio
from collections.abc import Mapping, Sequence
from itertools import groupby

from sqlalchemy.orm import Session
from sqlalchemy.util import await_only

from cardhall.v1 import tournaments_pb2 as pb
from cardhall.v1.table_pb2 import TABLE_STATUS_WAITING
from cardhall_matchmaker.matches.tables import new_table_id
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.tournaments import queries, scoring, seating
from cardhall_matchmaker.tournaments.rows import BOT, Entrant, Tournament, TournamentTable
from cardhall_runtime.leases import now_ms


def start_round(session: Session, tournament: Tournament) -> None:
    """Stores the round's tables, each with its id. The `Director` then has them made."""
    require_not_over(tournament)
    if tournament.status == pb.TOURNAMENT_STATUS_PLAYING:
        raise Reason.ROUND_IN_PLAY(
            "round {number} is still being played: wait for its tables, or end them",
            number=tournament.round,
        )
    if not queries.count_active(session, tournament):
        raise Reason.NO_ENTRANTS(
            "nobody is waiting to play: share the code {code} first", code=tournament.code
        )
    entrants = queries.entrants_of(session, tournament)
    tables = queries.tables_of(session, tournament)
    tournament.round += 1
    tournament.status, tournament.paused = pb.TOURNAMENT_STATUS_PLAYING, False
    tournament.next_round_ms = None
    # A large draw takes a good part of a second, in which the event loop has others to serve.
    drawn = await_only(asyncio.to_thread(_draw, tournament, entrants, tables))
    for number, seats in enumerate(drawn, 1):
        table = TournamentTable(
            id=new_table_id(),
            tournament_id=tournament.id,
            round=tournament.round,
            number=number,
            status=TABLE_STATUS_WAITING,
            entrants=[int(each) if each else BOT for each in seats],
        )
        session.add(table)


def update_status(session: Session, tournament: Tournament) -> None:
    """Call it after any change. It ends a round or the tournament, and times the next round."""
    if not tournament.round or queries.count_in_play(session, tournament):
        return
    if tournament.round >= tournament.rounds + tournament.final_table:
        tournament.status, tournament.paused = pb.TOURNAMENT_STATUS_FINISHED, False
        tournament.next_round_ms, tournament.ended_ms = None, tournament.ended_ms or now_ms()
        return
    tournament.status, tournament.ended_ms = pb.TOURNAMENT_STATUS_BETWEEN_ROUNDS, None
    is_held = tournament.paused or tournament.manual_rounds
    if is_held or not queries.count_active(session, tournament):
        tournament.next_round_ms = None
    elif tournament.next_round_ms is None:
        tournament.next_round_ms = now_ms() + 1000 * tournament.break_seconds


def is_round_due(tournament: Tournament) -> bool:
    return tournament.next_round_ms is not None and tournament.next_round_ms <= now_ms()


def end_early(tournament: Tournament) -> None:
    if tournament.status == pb.TOURNAMENT_STATUS_OPEN:
        tournament.status, tournament.ended_ms = pb.TOURNAMENT_STATUS_CANCELLED, now_ms()
    elif not (tournament.is_over or tournament.is_final(tournament.round)):
        tournament.rounds, tournament.final_table = tournament.round, False


def require_not_over(tournament: Tournament) -> None:
    if tournament.status == pb.TOURNAMENT_STATUS_CANCELLED:
        raise Reason.TOURNAMENT_OVER("this tournament was cancelled")
    if tournament.is_over:
        raise Reason.TOURNAMENT_OVER("this tournament has finished")


def standings_of(
    tournament: Tournament, entrants: Mapping[int, Entrant], tables: Sequence[TournamentTable]
) -> list[scoring.Standing]:
    seated = {number for table in tables for number in table.entrants}
    listed = [
        str(number)
        for number, each in entrants.items()
        if number in seated or each.status == pb.ENTRANT_STATUS_ACTIVE
    ]
    results = [table.result for table in tables if not tournament.is_final(table.round)]
    final = tables[-1].result if len(results) < len(tables) else ()
    return scoring.standings(listed, results, lowest_wins=tournament.lowest_wins, final=final)


def _draw(
    tournament: Tournament, entrants: Mapping[int, Entrant], tables: Sequence[TournamentTable]
) -> list[seating.Table]:
    ranked = [
        each.entrant
        for each in standings_of(tournament, entrants, tables)
        if entrants[int(each.entrant)].status == pb.ENTRANT_STATUS_ACTIVE
    ]
    earlier = [
        [table.entrant_keys for table in of_round]
        for _, of_round in groupby(tables, key=lambda table: table.round)
    ]
    sizes = seating.Sizes(max(tournament.table_sizes), frozenset(tournament.table_sizes))
    if tournament.is_final(tournament.round):
        return seating.final(ranked, earlier, sizes, tournament.code)
    if tournament.seating == pb.SEATING_SWISS:
        return seating.swiss(ranked, earlier, sizes, tournament.code)
    return seating.mixed(ranked, earlier, sizes, tournament.code)
