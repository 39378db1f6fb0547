"""Turns a season's rows into what the API tells of it."""

from collections import defaultdict
from fractions import Fraction

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from cardhall.v1 import seasons_pb2 as pb
from cardhall.v1.table_pb2 import TableSettings
from cardhall.v1.tournaments_pb2 import TournamentStatus
from cardhall_matchmaker.tournaments import scoring
from cardhall_matchmaker.tournaments.limits import MOST_ENTRANTS
from cardhall_matchmaker.tournaments.messages import describe_organisers, is_part_of, shown_id
from cardhall_matchmaker.tournaments.organisers import organiser_of
from cardhall_matchmaker.tournaments.rows import Entrant, Organiser, Season, Tournament
from cardhall_matchmaker.tournaments.seasons import nights_of

_MOST_LISTED = 100


def describe_season(season: Season, viewer_id: str) -> pb.Season:
    message = pb.Season(
        name=season.name,
        best_nights=season.best_nights,
        organisers=describe_organisers(season),
        is_organiser=bool(organiser_of(season, viewer_id)),
    )
    message.create_time.FromMilliseconds(season.created_ms)
    return message


def seasons_of(session: Session, player_id: str) -> list[pb.Season]:
    organised = select(Organiser.season_id).filter_by(player_id=player_id)
    played = select(Tournament.season_id).join(Entrant)
    played = played.where(Entrant.player_id == player_id, Entrant.played > 0)
    query = select(Season).where(or_(Season.id.in_(organised), Season.id.in_(played)))
    seasons = session.scalars(query.order_by(Season.id.desc()).limit(_MOST_LISTED))
    return [describe_season(season, player_id) for season in seasons.all()]


def season_table(session: Session, season: Season, viewer_id: str) -> pb.GetSeasonResponse:
    response = pb.GetSeasonResponse(season=describe_season(season, viewer_id))
    nights = nights_of(session, season)
    own = select(Tournament.id).where(Tournament.season_id == season.id, is_part_of(viewer_id))
    own_ids = set(session.scalars(own))
    for night in nights:
        response.nights.add(
            code=night.code if response.season.is_organiser or night.id in own_ids else "",
            name=night.name,
            game=TableSettings.FromString(night.full_table).game,
            status=TournamentStatus.ValueType(night.status),
        ).create_time.FromMilliseconds(night.created_ms)

    players, results = _results_of(session, [night.id for night in nights])
    for each in scoring.season_standings(results, season.best_nights)[:MOST_ENTRANTS]:
        name, bot = players[each.entrant]
        line = response.standings.add(
            rank=each.rank,
            player_id=shown_id(each.entrant),
            name=name,
            bot=bot,
            points=float(each.points),
            played=len(each.scores),
        )
        for score in each.scores:
            line.scores.add(night=score.night, points=float(score.points), counted=score.counted)
    return response


def _results_of(
    session: Session, tournament_ids: list[int]
) -> tuple[dict[str, tuple[str, bool]], list[list[scoring.Standing]]]:
    """Each player's name and mark as a bot, by id; and what they made in each tournament."""
    players, results = {}, defaultdict[int, list[scoring.Standing]](list)
    query = select(Entrant.__table__).where(
        Entrant.tournament_id.in_(tournament_ids), Entrant.played > 0
    )
    for row in session.execute(query.order_by(Entrant.tournament_id, Entrant.number)):
        players[row.player_id] = row.name, row.bot
        # A season has no use for a night's ranks or tie-breaks.
        standing = scoring.Standing(
            row.player_id, 0, Fraction(row.exact_points), row.played, 0, Fraction()
        )
        results[row.tournament_id].append(standing)
    return players, [results[each] for each in tournament_ids]
