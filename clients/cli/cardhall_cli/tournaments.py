"""What every front end says about a tournament. It holds users' text: pass it through `safe`."""

from collections.abc import Iterator
from datetime import UTC

from cardhall.v1 import tournaments_pb2 as pb
from cardhall.v1.games_pb2 import Game
from cardhall.v1.table_pb2 import TABLE_STATUS_PLAYING, TABLE_STATUS_WAITING
from cardhall_cli.durations import duration
from cardhall_cli.servers import Server
from cardhall_cli.text import applicable, counted
from cardhall_cli.wording import CUT_SHORT, GONE, ordinal, settings_line

STANDINGS_HEADING = "Rank  Points  Played   Total  Opponents  Name"

_NOT_PLAYING = {
    pb.ENTRANT_STATUS_ABSENT: "absent",
    pb.ENTRANT_STATUS_LEFT: "left",
    pb.ENTRANT_STATUS_REMOVED: "removed",
}


def is_over(tournament: pb.Tournament) -> bool:
    return tournament.status in (pb.TOURNAMENT_STATUS_FINISHED, pb.TOURNAMENT_STATUS_CANCELLED)


def is_in_play(table: pb.TournamentTable) -> bool:
    return table.status in (TABLE_STATUS_WAITING, TABLE_STATUS_PLAYING)


def is_entered(view: pb.TournamentView) -> bool:
    """Whether the player means to play in the rounds to come."""
    return view.entry.standing.status in (pb.ENTRANT_STATUS_ACTIVE, pb.ENTRANT_STATUS_ABSENT)


def title(tournament: pb.Tournament, game: Game) -> str:
    return tournament.settings.name or f"{game.name} tournament"


def plan_line(tournament: pb.Tournament, game: Game) -> str:
    settings = tournament.settings
    rounds = counted(settings.rounds, "round") + (" and a final" if settings.final_table else "")
    seating = "swiss" if settings.seating == pb.SEATING_SWISS else "mixed"
    notes = {
        "each started by an organiser": settings.manual_rounds,
        f"breaks of {duration(settings.break_seconds)}": bool(
            settings.break_seconds and not settings.manual_rounds
        ),
        f"{seating} seating": True,
        f"in the season {settings.season}": bool(settings.season),
    }
    return f"{settings_line(game, settings.table)}. {', '.join([rounds, *applicable(notes)])}."


def round_name(tournament: pb.Tournament, number: int) -> str:
    rounds = tournament.settings.rounds
    return "The final" if number > rounds else f"Round {number} of {rounds}"


def progress_line(tournament: pb.Tournament, waited_seconds: float = 0) -> str:
    """`waited_seconds` have passed since the tournament was sent."""
    following = round_name(tournament, tournament.round + 1)
    match tournament.status:
        case pb.TOURNAMENT_STATUS_OPEN:
            entered = counted(tournament.active_entrants, "player")
            return f"{entered} entered. Waiting for an organiser to start."
        case pb.TOURNAMENT_STATUS_PLAYING:
            tables = counted(tournament.tables_in_play, "table")
            pause = " Then there is a pause." if tournament.paused else ""
            return f"{round_name(tournament, tournament.round)}: {tables} in play.{pause}"
        case pb.TOURNAMENT_STATUS_FINISHED:
            return "The tournament has finished."
        case pb.TOURNAMENT_STATUS_CANCELLED:
            return "The tournament was cancelled."
    if tournament.paused:
        return f"Paused. {following} is next."
    if not tournament.HasField("next_round_in_ms"):
        return f"{following} starts when an organiser says."
    seconds = round(tournament.next_round_in_ms / 1000 - waited_seconds)
    return f"{following} starts {f'in {duration(seconds)}' if seconds > 0 else 'now'}."


def table_line(view: pb.TournamentView) -> str:
    number = view.tournament.round
    return f"{round_name(view.tournament, number)}: you are at table {view.entry.table_number}."


def own_line(view: pb.TournamentView) -> str:
    """How the player stands. Empty for someone who has not entered."""
    standing = view.entry.standing
    if standing.status == pb.ENTRANT_STATUS_REMOVED:
        return "An organiser has removed you."
    if standing.status == pb.ENTRANT_STATUS_LEFT:
        return "You have left."
    if standing.played or standing.final_place:
        verb = "come" if is_over(view.tournament) else "are"
        return f"You {verb} {ordinal(standing.rank)}, with {standing.points:.2f} points."
    is_late = is_entered(view) and view.tournament.status == pb.TOURNAMENT_STATUS_PLAYING
    if not is_late or view.entry.HasField("reservation"):
        return ""
    if view.tournament.round < view.tournament.settings.rounds:
        return "You play from the next round on."
    return "The last round has begun without you."


def standing_line(standing: pb.Standing, *, is_own: bool = False) -> str:
    """The name comes last, so that nothing in it can be taken for another column."""
    marks = applicable(
        {
            "you": is_own,
            "bot": standing.bot,
            f"{ordinal(standing.final_place)} in the final": standing.final_place > 0,
            _NOT_PLAYING.get(standing.status, ""): standing.status in _NOT_PLAYING,
        }
    )
    return (
        f"{standing.rank:>4}  {standing.points:>6.2f}  {standing.played:>6}  {standing.total:>6}  "
        f"{standing.opponents_points:>9.2f}  {standing.name or GONE}"
        + (f" ({', '.join(marks)})" if marks else "")
    )


def standings_lines(view: pb.TournamentView, most: int | None = None) -> list[str]:
    """The `most` best, and the player's own line wherever it is."""
    own = view.entry.standing.entrant
    lines = [
        standing_line(each, is_own=each.entrant == own)
        for position, each in enumerate(view.standings)
        if most is None or position < most or each.entrant == own
    ]
    if hidden := len(view.standings) - len(lines):
        lines.append(f"and {hidden} more")
    return [STANDINGS_HEADING, *lines] if lines else []


def tables_of(view: pb.TournamentView) -> dict[str, pb.TournamentTable]:
    """By the label that commands take: 2.3 is table 3 of round 2."""
    return {f"{each.number}.{table.number}": table for each in view.rounds for table in each.tables}


def names_of(view: pb.TournamentView) -> dict[int, str]:
    """By `TournamentSeat.entrant`."""
    return {0: "a bot"} | {each.entrant: each.name or GONE for each in view.standings}


def result_lines(label: str, table: pb.TournamentTable, names: dict[int, str]) -> Iterator[str]:
    has_result = any(seat.place for seat in table.seats)
    state = CUT_SHORT.get(table.status, "finished") + ("" if has_result else ", not counted")
    yield f"Table {label}  {table.table_id}  {'in play' if is_in_play(table) else state}"
    for number, seat in enumerate(table.seats, 1):
        place = "forfeit" if seat.forfeited else ordinal(seat.place)
        result = f"{place:<7}  {seat.points:.2f}  {seat.total:>6}  " if has_result else ""
        yield f"  seat {number}  {result}{names.get(seat.entrant, GONE)}"
    for each in table.corrections:
        before = ",".join(map(str, each.places_before)) if any(each.places_before) else "none"
        yield f"  Corrected by {each.organiser_name or GONE} (places were {before}): {each.note}"


def tournament_line(tournament: pb.Tournament) -> str:
    made, settings = tournament.create_time.ToDatetime(UTC).astimezone(), tournament.settings
    parts = [tournament.code, f"{made:%Y-%m-%d}", settings.table.game, progress_line(tournament)]
    return "  ".join([*parts, settings.name]).rstrip()


def how_to_return(server: Server, code: str) -> str:
    return f"to carry on, run: {server.command('tournament', 'join', code)}"
