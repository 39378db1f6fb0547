"""Who may run a tournament or a season."""

from sqlalchemy.orm import Session

from cardhall_matchmaker.players.accounts import Participant
from cardhall_matchmaker.players.name_index import find_account
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.storage.store import MatchmakerStore, Transaction
from cardhall_matchmaker.tournaments.limits import MOST_ORGANISERS
from cardhall_matchmaker.tournaments.rows import Organiser, Season, Tournament
from cardhall_runtime.errors import quoted


async def find_player(store: MatchmakerStore, id_or_name: str) -> Participant:
    return (await find_account(Transaction(store), id_or_name)).participant


def new_organiser(player: Participant, *, is_owner: bool = False) -> Organiser:
    return Organiser(player_id=player.player_id, name=player.name, is_owner=is_owner)


def organiser_of(subject: Tournament | Season, player_id: str) -> Organiser | None:
    return next((each for each in subject.organisers if each.player_id == player_id), None)


def require_organiser(subject: Tournament | Season, player_id: str) -> Organiser:
    if organiser := organiser_of(subject, player_id):
        return organiser
    if isinstance(subject, Season):
        raise Reason.NOT_ORGANISER(
            "only the organisers of the season {name} may change it or add to it",
            name=quoted(subject.name),
        )
    raise Reason.NOT_ORGANISER("only this tournament's organisers may do that")


def set_organiser(
    session: Session, subject: Tournament | Season, me: str, player: Participant, *, dismiss: bool
) -> None:
    caller, present = require_organiser(subject, me), organiser_of(subject, player.player_id)
    if not caller.is_owner and caller is not present:
        raise Reason.NOT_ORGANISER(
            "only the owner may name or dismiss an organiser: ask {name}",
            name=subject.organisers[0].name,
        )
    if present and dismiss:
        if len(subject.organisers) == 1:
            raise Reason.LAST_ORGANISER("you are the only organiser: name another first")
        drop_organiser(session, subject, present)
    elif not present and not dismiss:
        if len(subject.organisers) >= MOST_ORGANISERS:
            raise Reason.TOO_MANY_ORGANISERS(
                "there are {most} organisers already: dismiss one first", most=MOST_ORGANISERS
            )
        subject.organisers.append(new_organiser(player))


def drop_organiser(session: Session, subject: Tournament | Season, organiser: Organiser) -> None:
    subject.organisers.remove(organiser)
    session.delete(organiser)
    if subject.organisers:
        subject.organisers[0].is_owner = True
