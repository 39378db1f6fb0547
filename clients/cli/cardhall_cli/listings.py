"""Matches, lobbies, leaders, seasons and players, a line each."""

from datetime import UTC

from cardhall.v1.admin_pb2 import ListedPlayer
from cardhall.v1.lobbies_pb2 import Lobby
from cardhall.v1.matches_pb2 import Leader, Match
from cardhall.v1.seasons_pb2 import Season, SeasonStanding
from cardhall_cli.ratings import own_change
from cardhall_cli.seats import own_seat
from cardhall_cli.text import applicable, counted
from cardhall_cli.wording import CUT_SHORT, GONE, is_free, name_of, ordinal, rating_moved


def match_line(match: Match) -> str:
    when, outcome = match_summary(match)
    return "  ".join([match.table.id, when, match.table.settings.game, outcome])


def match_summary(match: Match) -> tuple[str, str]:
    """When it was played, and how it went against whom."""
    table, mine = match.table, own_seat(match)
    when = match.end_time if match.HasField("end_time") else table.create_time
    parts = applicable({"your turn": match.turn.yours})
    if table.status in CUT_SHORT:
        parts.append(CUT_SHORT[table.status])
    elif match.result.places and mine is not None:
        parts.append(f"{ordinal(match.result.places[mine])} of {len(table.occupants)}")
    if change := own_change(match):
        parts.append(f"rating {rating_moved(change)}")
    others = ", ".join(name_of(each) for seat, each in enumerate(table.occupants) if seat != mine)
    parts.append(others if mine is None else f"with {others}")
    if match.invite_code:
        parts.append(f"code {match.invite_code}")
    return f"{when.ToDatetime(UTC).astimezone():%Y-%m-%d %H:%M}", "  ".join(parts)


def lobby_line(lobby: Lobby) -> str:
    taken = [name_of(each) for each in lobby.occupants if not is_free(each)]
    seats = f"{len(taken)} of {len(lobby.occupants)} seats taken"
    return "  ".join([lobby.code, lobby.settings.game, seats, ", ".join(taken)])


def own_lobby_summary(lobby: Lobby) -> str:
    free = sum(map(is_free, lobby.occupants))
    state = f"waiting for {counted(free, 'more player')}" if free else "ready to start"
    names = ", ".join(name_of(each) for each in lobby.occupants if not is_free(each))
    return "  ".join([state, names, f"code {lobby.code}"])


def unfinished_line(unfinished: Match | Lobby) -> str:
    if isinstance(unfinished, Match):
        return match_line(unfinished)
    return f"{unfinished.settings.game}  {own_lobby_summary(unfinished)}"


def leader_line(leader: Leader) -> str:
    name = f"{leader.player.name} (bot)" if leader.player.bot else leader.player.name
    return f"{leader.rank:>4}  {leader.rating.rating:>6}  {leader.rating.matches:>7}  {name}"


def season_line(season: Season) -> str:
    best = season.best_nights
    nights = (
        f"each player's best {best} nights count" if best > 1 else "each player's best night counts"
    )
    organisers = ", ".join(each.name for each in season.organisers) or "nobody"
    return f"{season.name}: {nights if best else 'every night counts'}. Organised by {organisers}."


def season_standing_line(standing: SeasonStanding) -> str:
    name = (standing.name or GONE) + (" (bot)" if standing.bot else "")
    return f"{standing.rank:>4}  {standing.points:>6.2f}  {standing.played:>6}  {name}"


def player_line(listed: ListedPlayer) -> str:
    """The name comes last, so that nothing in it can be taken for another column."""
    player = listed.player
    marks = applicable({"guest": player.guest, "bot": player.bot, "banned": listed.banned})
    joined = player.create_time.ToDatetime(UTC).astimezone()
    return f"{player.id}  {joined:%Y-%m-%d}  {','.join(marks) or '-':<16}  {player.name}"
