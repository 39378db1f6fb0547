"""Makes a tournament from an organiser's choices, and changes them later."""

import secrets

from sqlalchemy import select
from sqlalchemy.orm import Session

from cardhall.v1 import tournaments_pb2 as pb
from cardhall_matchmaker.lobbies.codes import TOURNAMENT_CODE_LENGTH, code_from
from cardhall_matchmaker.players.accounts import Participant
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.tournaments import inputs, limits
from cardhall_matchmaker.tournaments.organisers import new_organiser, require_organiser
from cardhall_matchmaker.tournaments.queries import count
from cardhall_matchmaker.tournaments.rounds import require_not_over
from cardhall_matchmaker.tournaments.rows import OVER, Organiser, Tournament
from cardhall_matchmaker.tournaments.seasons import season_to_add_to
from cardhall_runtime.leases import now_ms
from cardhall_runtime.settings import DAY


def create(
    session: Session, owner: Participant, asked: pb.TournamentSettings, table: inputs.TableRules
) -> Tournament:
    tournament = Tournament(
        code=code_from(secrets.token_bytes(), TOURNAMENT_CODE_LENGTH),
        version="",
        name=inputs.checked_name(asked.name),
        rounds=inputs.checked_rounds(asked.rounds),
        seating=inputs.checked_seating(asked.seating),
        final_table=asked.final_table,
        manual_rounds=asked.manual_rounds,
        break_seconds=inputs.checked_break(asked.break_seconds),
        status=pb.TOURNAMENT_STATUS_OPEN,
        created_ms=now_ms(),
        organisers=[new_organiser(owner, is_owner=True)],
    )
    table.apply_to(tournament)
    _check_owned(session, owner.player_id)
    tournament.season = season_to_add_to(session, asked.season, owner)
    session.add(tournament)
    return tournament


def update(
    session: Session,
    tournament: Tournament,
    me: str,
    asked: pb.UpdateTournamentRequest,
    table: inputs.TableRules | None,
) -> None:
    if asked.HasField("name"):
        tournament.name = inputs.checked_name(asked.name)
    if asked.HasField("paused"):
        tournament.paused = asked.paused and not tournament.is_over
    if asked.HasField("rounds") and asked.rounds != tournament.rounds:
        _change_length(tournament, inputs.checked_rounds(asked.rounds), tournament.final_table)
    if asked.HasField("final_table") and asked.final_table != tournament.final_table:
        _change_length(tournament, tournament.rounds, asked.final_table)
    if asked.HasField("seating"):
        tournament.seating = inputs.checked_seating(asked.seating)
    if asked.HasField("manual_rounds"):
        tournament.manual_rounds = asked.manual_rounds
    if asked.HasField("break_seconds") and asked.break_seconds != tournament.break_seconds:
        tournament.break_seconds = inputs.checked_break(asked.break_seconds)
        tournament.next_round_ms = None  # a break under way starts again
    if asked.HasField("season"):
        _change_season(session, tournament, require_organiser(tournament, me), asked.season)
    if table:
        if tournament.round:
            raise Reason.ROUND_STARTED("the game and its rules can't change once play has begun")
        table.apply_to(tournament)


def _change_length(tournament: Tournament, rounds: int, final_table: bool) -> None:
    if not tournament.round:
        require_not_over(tournament)
    if tournament.is_final(tournament.round):
        raise Reason.ROUND_STARTED("the final has begun, so the rounds can't change")
    if rounds < tournament.round:
        raise Reason.ROUND_STARTED(
            "round {number} has begun, so there can't be fewer", number=tournament.round
        )
    tournament.rounds, tournament.final_table = rounds, final_table


def _change_season(session: Session, tournament: Tournament, by: Organiser, name: str) -> None:
    old = tournament.season
    if old and name == old.name:
        return
    if old:
        require_organiser(old, by.player_id)
    tournament.season = None  # so that it takes no place in its own season's count
    tournament.season = season_to_add_to(session, name, Participant(by.player_id, by.name))


def _check_owned(session: Session, player_id: str) -> None:
    owned = (
        Organiser.player_id == player_id,
        Organiser.is_owner.is_(True),
        Organiser.tournament_id == Tournament.id,
    )
    unfinished = select(Tournament.code).where(*owned, Tournament.status.not_in(OVER))
    codes = session.scalars(unfinished.order_by(Tournament.id)).all()
    if len(codes) >= limits.MOST_UNFINISHED:
        raise Reason.TOO_MANY_TOURNAMENTS(
            "you own {count} unfinished tournaments: end one, such as {code}",
            count=len(codes),
            code=codes[0],
            retry_after=60,
        )
    is_recent = Tournament.created_ms > now_ms() - DAY * 1000
    if count(session, *owned, is_recent) >= limits.MOST_MADE_IN_A_DAY:
        raise Reason.TOO_MANY_TOURNAMENTS(
            "you have made {count} tournaments in a day: try again tomorrow",
            count=limits.MOST_MADE_IN_A_DAY,
            retry_after=3600,
        )
