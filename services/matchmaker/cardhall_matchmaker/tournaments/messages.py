"""Turns a tournament's rows into what the API tells of it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from cardhall.v1 import tournaments_pb2 as pb
from cardhall.v1.table_pb2 import TABLE_STATUS_PLAYING, Reservation, TableSettings, TableStatus
from cardhall_matchmaker.tournaments import queries, scoring
from cardhall_matchmaker.tournaments.rounds import standings_of
from cardhall_matchmaker.tournaments.rows import (
    GONE,
    OVER,
    Correction,
    Entrant,
    Organiser,
    Season,
    Tournament,
    TournamentTable,
)
from cardhall_runtime.errors import AnyCall
from cardhall_runtime.leases import now_ms
from cardhall_runtime.limits import page_size


@dataclass(frozen=True)
class Snapshot:
    """One version of a tournament, from which every caller's view is made."""

    version: str
    shared: pb.TournamentView
    entries: dict[str, pb.Entry]  # by player id
    next_round_ms: int | None

    def view_for(self, player_id: str, *, brief: bool) -> pb.TournamentView:
        tournament = self.shared.tournament
        view = pb.TournamentView(
            tournament=tournament,
            entry=self.entries.get(player_id),
            is_organiser=any(each.player_id == player_id for each in tournament.organisers),
        )
        if not brief:
            view.standings.extend(self.shared.standings)
            view.rounds.extend(self.shared.rounds)
        _set_countdown(view.tournament, self.next_round_ms)
        return view

    def next_step_for(self, player_id: str) -> tuple[int, int, str]:
        """What a player's client acts on, and so must not be kept waiting for."""
        entry = self.entries.get(player_id) or pb.Entry()
        return self.shared.tournament.status, entry.standing.status, entry.reservation.table_id


@dataclass(frozen=True)
class TournamentRows:
    tournament: Tournament
    described: pb.Tournament
    entrants: dict[int, Entrant]
    tables: Sequence[TournamentTable]
    corrections: Sequence[Correction]


def read_rows(session: Session, tournament: Tournament) -> TournamentRows:
    corrections = select(Correction).filter_by(tournament_id=tournament.id).order_by(Correction.id)
    return TournamentRows(
        tournament,
        describe(session, tournament),
        queries.entrants_of(session, tournament),
        queries.tables_of(session, tournament),
        session.scalars(corrections).all(),
    )


def snapshot_of(rows: TournamentRows) -> Snapshot:
    tournament, entrants, tables = rows.tournament, rows.entrants, rows.tables
    corrections = defaultdict[str, list[Correction]](list)
    for correction in rows.corrections:
        corrections[correction.table_id].append(correction)

    shared = pb.TournamentView(tournament=rows.described)
    for each in standings_of(tournament, entrants, tables):
        shared.standings.append(_standing(each, entrants[int(each.entrant)]))
    for number, of_round in groupby(tables, key=lambda table: table.round):
        final = tournament.is_final(number)
        described = (_table(table, corrections[table.id], final=final) for table in of_round)
        shared.rounds.add(number=number, final=final, tables=described)
    entries = _entries(shared.standings, tables)
    return Snapshot(tournament.version, shared, entries, tournament.next_round_ms)


def describe(session: Session, tournament: Tournament) -> pb.Tournament:
    settings = pb.TournamentSettings(
        name=tournament.name,
        table=TableSettings.FromString(tournament.full_table),
        rounds=tournament.rounds,
        seating=pb.Seating.ValueType(tournament.seating),
        final_table=tournament.final_table,
        manual_rounds=tournament.manual_rounds,
        break_seconds=tournament.break_seconds,
        bot_level=tournament.bot_level,
        season=tournament.season.name if tournament.season else "",
    )
    message = pb.Tournament(
        code=tournament.code,
        settings=settings,
        status=pb.TournamentStatus.ValueType(tournament.status),
        round=tournament.round,
        paused=tournament.paused,
        organisers=describe_organisers(tournament),
        active_entrants=queries.count_active(session, tournament),
        tables_in_play=queries.count_in_play(session, tournament),
        lowest_wins=tournament.lowest_wins,
    )
    message.create_time.FromMilliseconds(tournament.created_ms)
    if tournament.ended_ms:
        message.end_time.FromMilliseconds(tournament.ended_ms)
    _set_countdown(message, tournament.next_round_ms)
    return message


def list_for(
    session: Session, player_id: str, asked: pb.ListTournamentsRequest
) -> pb.ListTournamentsResponse:
    size = page_size(asked.page_size)
    query = select(Tournament).where(is_part_of(player_id)).order_by(Tournament.id.desc())
    if asked.unfinished:
        query = query.where(Tournament.status.not_in(OVER))
    if asked.page_token:
        if not re.fullmatch("[0-9]{1,9}", asked.page_token):
            raise AnyCall.BAD_PAGE_TOKEN(
                "that page token is not from this list: leave it empty to start at the first page"
            )
        query = query.where(Tournament.id < int(asked.page_token))
    found = session.scalars(query.limit(size + 1)).all()
    return pb.ListTournamentsResponse(
        tournaments=[describe(session, each) for each in found[:size]],
        next_page_token=str(found[size - 1].id) if len(found) > size else "",
    )


def is_part_of(player_id: str) -> ColumnElement[bool]:
    """Whether the player organises a tournament, is in it, or played in it before leaving."""
    is_in = Entrant.status.in_((pb.ENTRANT_STATUS_ACTIVE, pb.ENTRANT_STATUS_ABSENT))
    entered = select(Entrant.tournament_id).filter_by(player_id=player_id)
    organised = select(Organiser.tournament_id).filter_by(player_id=player_id)
    return Tournament.id.in_(organised.union(entered.where(is_in | (Entrant.played > 0))))


def describe_organisers(subject: Tournament | Season) -> list[pb.Organiser]:
    return [pb.Organiser(player_id=each.player_id, name=each.name) for each in subject.organisers]


def shown_id(player_id: str) -> str:
    return "" if player_id.startswith(GONE) else player_id


def _set_countdown(message: pb.Tournament, next_round_ms: int | None) -> None:
    if next_round_ms is not None:
        message.next_round_in_ms = max(next_round_ms - now_ms(), 0)


def _standing(standing: scoring.Standing, entrant: Entrant) -> pb.Standing:
    return pb.Standing(
        rank=standing.rank,
        entrant=entrant.number,
        player_id=shown_id(entrant.player_id),
        name=entrant.name,
        bot=entrant.bot,
        status=pb.EntrantStatus.ValueType(entrant.status),
        points=float(standing.points),
        played=standing.played,
        total=standing.total,
        opponents_points=float(standing.opponents_points),
        final_place=standing.final_place,
    )


def _table(
    table: TournamentTable, corrections: Sequence[Correction], *, final: bool
) -> pb.TournamentTable:
    message = pb.TournamentTable(
        table_id=table.id,
        number=table.number,
        status=TableStatus.ValueType(table.status),
        seats=[pb.TournamentSeat(entrant=number) for number in table.entrants],
    )
    result = table.result
    for seat, did, points in zip(message.seats, result, scoring.table_points(result), strict=False):
        seat.place, seat.total, seat.forfeited = did.place, did.total, did.forfeited
        seat.points = 0 if final else float(points)
    for each in corrections:
        message.corrections.add(
            note=each.note,
            organiser_name=each.name,
            places_before=each.places_before,
            totals_before=each.totals_before,
        ).time.FromMilliseconds(each.made_ms)
    return message


def _entries(
    standings: Sequence[pb.Standing], tables: Sequence[TournamentTable]
) -> dict[str, pb.Entry]:
    playing = (table for table in tables if table.status == TABLE_STATUS_PLAYING)
    seats = {number: (t, seat) for t in playing for seat, number in enumerate(t.entrants)}
    entries = {}
    for standing in standings:
        entry = entries[standing.player_id] = pb.Entry(standing=standing)
        if standing.entrant in seats and standing.status == pb.ENTRANT_STATUS_ACTIVE:
            table, seat = seats[standing.entrant]
            reservation = Reservation(table_id=table.id, commitment=table.commitment, seat=seat)
            entry.MergeFrom(pb.Entry(reservation=reservation, table_number=table.number))
    return entries
