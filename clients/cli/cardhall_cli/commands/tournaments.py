"""`cardhall tournament`: making one, playing in it, and looking at it."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, NamedTuple

from typer import Argument, Option, Typer

from cardhall_cli import console, requests
from cardhall_cli.codes import read_code
from cardhall_cli.commands.flags import (
    AsJson,
    FormatFlags,
    GameWords,
    any_time,
    whole_number,
    with_flag_groups,
)
from cardhall_cli.commands.lookups import PageFlags, show_list
from cardhall_cli.commands.playing import BotPause, Clock, HouseRules, ScreenFlags, open_request
from cardhall_cli.requests import Destination

if TYPE_CHECKING:
    from cardhall.v1.tournaments_pb2 import Tournament
    from cardhall_cli.servers import Server

app = Typer()

CodeWords = Annotated[list[str], Argument(metavar="CODE", hidden=True)]
Break = Annotated[
    int | None,
    Option("--break", metavar="TIME", parser=any_time, help="The wait between rounds, such as 5m."),
]


class Seating(StrEnum):
    MIXED = "mixed"
    SWISS = "swiss"


SEATING = Option(case_sensitive=False, help="To meet as many as possible, or by standing.")


class TableFlags(NamedTuple):
    players: Annotated[
        int | None, Option(metavar="N", parser=whole_number(1), help="The size of a table.")
    ] = None
    options: HouseRules = None
    clock: Clock = None
    bot_pause: BotPause = None


class NightFlags(NamedTuple):
    rounds: Annotated[int, Option(metavar="N", parser=whole_number(1), help="How many rounds.")]
    name: Annotated[str, Option("--name", metavar="NAME", help="What to call it.")] = ""
    seating: Annotated[Seating, SEATING] = Seating.MIXED
    season: Annotated[
        str, Option(metavar="NAME", help="The season that it counts toward, new or yours.")
    ] = ""
    final_table: Annotated[bool, Option("--final", help="End with a table of the best.")] = False
    manual_rounds: Annotated[bool, Option("--manual", help="Start each round yourself.")] = False
    break_seconds: Break = None
    bot_level: Annotated[
        str, Option("--bots", metavar="LEVEL", help="The bots that fill a short table.")
    ] = ""


@app.command(epilog="Example: cardhall tournament create big-two --rounds 3 --set deals=4")
@with_flag_groups
def create(
    game: GameWords,
    night: NightFlags,
    table: TableFlags,
    where: Destination,
    as_json: AsJson = False,
) -> None:
    """Make a tournament, and get its code, link and QR code.

    You are its organiser. To play as well, join it like anyone else.
    """
    from cardhall_cli.account import logged_in

    options = requests.read_options(table.options or ())
    with logged_in(where) as account:
        tournament = account.client.create_tournament(
            " ".join(game),
            players=table.players or 0,
            options=options,
            turn_seconds=table.clock,
            bot_pause_ms=table.bot_pause,
            **night._replace(break_seconds=night.break_seconds or 0)._asdict(),
        )
        _invite(account.server, tournament, as_json)
        start = account.server.command("tournament", "start", tournament.code)
        console.tell("When everyone has entered, run:", f"  {start}")


@app.command(epilog="Example: cardhall tournament invite CODE")
@with_flag_groups
def invite(code: CodeWords, where: Destination, as_json: AsJson = False) -> None:
    """Show its link and QR code again."""
    from cardhall_cli.account import logged_in

    with logged_in(where) as account:
        view = account.client.tournament(read_code(code), brief=True)
        _invite(account.server, view.tournament, as_json)


def _invite(server: "Server", tournament: "Tournament", as_json: bool) -> None:
    from cardhall_cli.json_form import fields_of
    from cardhall_cli.tournaments import plan_line, title
    from cardhall_cli.wording import tournament_invitation

    link = server.link(f"/tournament/{tournament.code}")
    game = server.client.game(tournament.settings.table.game).game
    lines = [
        f"{title(tournament, game)}: {plan_line(tournament, game)}",
        *tournament_invitation(server, tournament.code),
    ]
    if as_json:
        console.show_json({**fields_of(tournament), "link": link})
        console.tell(*lines)
    else:
        console.show(*lines)
    if link:
        console.tell_qr_code(link)


@app.command(epilog="Example: cardhall tournament join CODE --server cards.example.org:50051")
@with_flag_groups
def join(code: CodeWords, screen: ScreenFlags, where: Destination) -> None:
    """Enter a tournament, and play every round.

    If you quit, the same command brings you back.
    """
    open_request(requests.Tournament(read_code(code)), screen, where)


@app.command(epilog="Example: cardhall tournament leave CODE")
@with_flag_groups
def leave(code: CodeWords, where: Destination) -> None:
    """Play no more rounds. Your results stand."""
    from cardhall_cli.account import logged_in

    with logged_in(where) as account:
        account.client.leave_tournament(read_code(code))
        console.tell("You have left the tournament.")


@app.command(epilog="Example: cardhall tournament watch CODE")
@with_flag_groups
def watch(
    code: CodeWords,
    where: Destination,
    plain: Annotated[bool, Option("--plain", help="Print lines, not a full screen.")] = False,
    as_json: AsJson = False,
) -> None:
    """Follow the standings as they change, without entering."""
    request = requests.Tournament(read_code(code), enter=False)
    open_request(request, ScreenFlags(plain, as_json), where)


@app.command(epilog="Example: cardhall tournament standings CODE --csv > night.csv")
@with_flag_groups
def standings(code: CodeWords, form: FormatFlags, where: Destination) -> None:
    """Show the standings, best first."""
    from cardhall_cli.account import logged_in
    from cardhall_cli.json_form import standing_fields
    from cardhall_cli.tournaments import progress_line, standings_lines

    form.check()
    with logged_in(where) as account:
        if form.as_csv:
            console.show_file(account.client.standings_csv(read_code(code)).content)
            return
        view = account.client.tournament(read_code(code))
        if form.as_json:
            show_list(view.standings, standing_fields, "Nobody has entered.")
            return
        console.show(*standings_lines(view))
        console.tell(progress_line(view.tournament))
        if any(table.corrections for each in view.rounds for table in each.tables):
            notes = account.server.command("tournament", "results", view.tournament.code)
            console.tell(f"An organiser has corrected a result. To see why: {notes}")


@app.command(epilog="Example: cardhall tournament results CODE")
@with_flag_groups
def results(code: CodeWords, where: Destination, as_json: AsJson = False) -> None:
    """Show every table's seats, result and corrections.

    Table 2.3 is the third of round 2. Its long id is for 'cardhall watch' and 'cardhall export'.
    """
    from cardhall_cli.account import logged_in
    from cardhall_cli.json_form import tournament_tables_fields
    from cardhall_cli.tournaments import names_of, result_lines, tables_of

    with logged_in(where) as account:
        view = account.client.tournament(read_code(code))
    if not view.rounds:
        console.tell("No round has started.")
    elif as_json:
        for fields in tournament_tables_fields(view):
            console.show_json(fields)
    else:
        names = names_of(view)
        for label, table in tables_of(view).items():
            console.show_prose(*result_lines(label, table, names))


@app.command("list", epilog="Example: cardhall tournament list")
@with_flag_groups
def list_own(paging: PageFlags, where: Destination, as_json: AsJson = False) -> None:
    """List the tournaments that you organise or have entered."""
    from cardhall_cli.account import logged_in
    from cardhall_cli.json_form import fields_of
    from cardhall_cli.tournaments import tournament_line

    with logged_in(where) as account:
        found = paging.of(account.client.my_tournaments())
        form = fields_of if as_json else tournament_line
        show_list(found, form, "There is no tournament to show.")
