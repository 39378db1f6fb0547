"""Makes, finds and changes seasons."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from cardhall.v1.tournaments_pb2 import TOURNAMENT_STATUS_CANCELLED
from cardhall_matchmaker.players.accounts import Participant
from cardhall_matchmaker.players.names import folded
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.tournaments.inputs import checked_name
from cardhall_matchmaker.tournaments.limits import MOST_NIGHTS, MOST_SEASONS
from cardhall_matchmaker.tournaments.organisers import new_organiser, require_organiser
from cardhall_matchmaker.tournaments.queries import count
from cardhall_matchmaker.tournaments.rows import Organiser, Season, Tournament
from cardhall_runtime.errors import AnyCall, quoted
from cardhall_runtime.leases import now_ms


def create_season(session: Session, owner: Participant, typed: str, best_nights: int = 0) -> Season:
    season = _add_season(session, owner, _free_name(session, typed))
    set_best_nights(season, best_nights)
    return season


def rename_season(session: Session, season: Season, typed: str) -> None:
    name = _free_name(session, typed, holder=season)
    season.name, season.folded_name = name, folded(name)


def set_best_nights(season: Season, nights: int) -> None:
    if not 0 <= nights <= MOST_NIGHTS:
        raise AnyCall.BAD_REQUEST(
            "count each player's best 1 to {most} nights, or 0 for all", most=MOST_NIGHTS
        )
    season.best_nights = nights


def find_season(session: Session, typed: str, *, lock: bool = False) -> Season:
    if season := _named(session, checked_name(typed), lock=lock):
        return season
    raise Reason.NO_SUCH_SEASON(
        "there is no season called {typed}: check the spelling", typed=quoted(typed)
    )


def season_to_add_to(session: Session, typed: str, player: Participant) -> Season | None:
    """None for an empty name. A new name makes a season."""
    if not (name := checked_name(typed)):
        return None
    if not (season := _named(session, name, lock=True)):
        # If another call makes it meanwhile, the insert clashes, and the retry finds it.
        return _add_season(session, player, _checked_season_name(name))
    require_organiser(season, player.player_id)
    if len(nights_of(session, season)) >= MOST_NIGHTS:
        raise Reason.SEASON_FULL(
            "the season {name} has all of its {most} tournaments: start a new one",
            name=quoted(season.name),
            most=MOST_NIGHTS,
        )
    return season


def nights_of(session: Session, season: Season) -> list[Tournament]:
    """Oldest first."""
    query = select(Tournament).where(
        Tournament.season_id == season.id, Tournament.status != TOURNAMENT_STATUS_CANCELLED
    )
    return list(session.scalars(query.order_by(Tournament.id)))


def _add_season(session: Session, owner: Participant, name: str) -> Season:
    owned = Organiser.player_id == owner.player_id, Organiser.is_owner.is_(True)
    if count(session, *owned, Organiser.season_id.is_not(None)) >= MOST_SEASONS:
        raise Reason.TOO_MANY_SEASONS(
            "you own {most} seasons: hand one over to another organiser first", most=MOST_SEASONS
        )
    season = Season(
        name=name,
        folded_name=folded(name),
        best_nights=0,
        created_ms=now_ms(),
        organisers=[new_organiser(owner, is_owner=True)],
    )
    session.add(season)
    return season


def _checked_season_name(typed: str) -> str:
    if not folded(name := checked_name(typed)):
        raise Reason.BAD_TEXT("a season needs a name")
    return name


def _free_name(session: Session, typed: str, holder: Season | None = None) -> str:
    name = _checked_season_name(typed)
    if _named(session, name) not in (None, holder):
        raise Reason.SEASON_NAME_TAKEN(
            "there is already a season called {typed}: choose another name", typed=quoted(name)
        )
    return name


def _named(session: Session, name: str, *, lock: bool = False) -> Season | None:
    query = select(Season).filter_by(folded_name=folded(name))
    return session.scalar(query.with_for_update() if lock else query)
