"""`cardhall tournament`: what an organiser can do."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, NamedTuple

from typer import Argument, Option, Typer

from cardhall_cli import console
from cardhall_cli.codes import read_code
from cardhall_cli.commands.flags import AsJson, TableId, Yes, whole_number, with_flag_groups
from cardhall_cli.commands.tournaments import SEATING, Break, CodeWords, Seating, TableFlags
from cardhall_cli.failures import BAD_INPUT, Failure
from cardhall_cli.requests import Destination, read_options

if TYPE_CHECKING:
    import cardhall
    from cardhall.v1.table_pb2 import TableSettings
    from cardhall.v1.tournaments_pb2 import Standing, TournamentTable, TournamentView

app = Typer()

Code = Annotated[str, Argument(metavar="CODE", hidden=True)]
PlayerName = Annotated[list[str], Argument(metavar="PLAYER", hidden=True)]

_ABOUT_TABLES = "TABLE is as 'cardhall tournament results' shows it: 2.3, or the long id."


@contextmanager
def _organising(
    code: list[str], where: Destination, as_json: bool
) -> "Iterator[tuple[cardhall.Client, TournamentView]]":
    """Gives the tournament as it is. With `as_json`, prints it as it is afterwards."""
    from cardhall_cli.account import logged_in
    from cardhall_cli.json_form import fields_of

    with logged_in(where) as account:
        view = account.client.tournament(read_code(code))
        yield account.client, view
        if as_json:
            after = account.client.tournament(view.tournament.code, brief=True)
            console.show_json(fields_of(after.tournament))


@app.command(epilog="Example: cardhall tournament start CODE")
@with_flag_groups
def start(code: CodeWords, where: Destination, as_json: AsJson = False) -> None:
    """Start the first round, or the next."""
    from cardhall_cli.tournaments import progress_line

    with _organising(code, where, as_json) as (client, view):
        console.tell(progress_line(client.start_round(view.tournament.code)))


@app.command(epilog="Example: cardhall tournament pause CODE")
@with_flag_groups
def pause(code: CodeWords, where: Destination, as_json: AsJson = False) -> None:
    """Hold back the next round. Tables in play go on."""
    with _organising(code, where, as_json) as (client, view):
        client.update_tournament(view.tournament.code, paused=True)
        console.tell("Paused: no round will start until you resume.")


@app.command(epilog="Example: cardhall tournament resume CODE")
@with_flag_groups
def resume(code: CodeWords, where: Destination, as_json: AsJson = False) -> None:
    """End a pause."""
    from cardhall_cli.tournaments import progress_line

    with _organising(code, where, as_json) as (client, view):
        console.tell(progress_line(client.update_tournament(view.tournament.code, paused=False)))


@app.command(epilog="Example: cardhall tournament rename CODE Friday night")
@with_flag_groups
def rename(
    code: Code,
    name: Annotated[list[str], Argument(metavar="NAME", hidden=True)],
    where: Destination,
    as_json: AsJson = False,
) -> None:
    """Give it a new name."""
    with _organising([code], where, as_json) as (client, view):
        renamed = client.update_tournament(view.tournament.code, name=" ".join(name)).settings.name
        console.tell(f"Its name is now {renamed}." if renamed else "It now has no name.")


@app.command(epilog="Example: cardhall tournament add-round CODE")
@with_flag_groups
def add_round(code: CodeWords, where: Destination, as_json: AsJson = False) -> None:
    """Play one round more, even if it has finished."""
    from cardhall_cli.tournaments import progress_line

    with _organising(code, where, as_json) as (client, view):
        rounds = view.tournament.settings.rounds + 1
        tournament = client.update_tournament(view.tournament.code, rounds=rounds)
        console.tell(f"There are now {rounds} rounds. {progress_line(tournament)}")


class NightChanges(NamedTuple):
    rounds: Annotated[
        int | None, Option(metavar="N", parser=whole_number(1), help="How many rounds.")
    ] = None
    seating: Annotated[Seating | None, SEATING] = None
    season: Annotated[
        str | None, Option(metavar="NAME", help="The season that it counts toward; '' for none.")
    ] = None
    final_table: Annotated[
        bool | None, Option("--final/--no-final", help="Whether it ends with a table of the best.")
    ] = None
    manual_rounds: Annotated[
        bool | None, Option("--manual/--automatic", help="Whether you start each round yourself.")
    ] = None
    break_seconds: Break = None


@app.command(epilog="Example: cardhall tournament change CODE --seating swiss --break 5m")
@with_flag_groups
def change(
    code: CodeWords,
    night: NightChanges,
    table: TableFlags,
    where: Destination,
    as_json: AsJson = False,
) -> None:
    """Change how the rounds to come are run.

    The size of a table, the house rules and the clock can change only before the first round.
    """
    from cardhall_cli.tournaments import plan_line

    if all(each is None for each in (*night, *table)):
        raise Failure("say what to change: see 'cardhall tournament change --help'", BAD_INPUT)
    with _organising(code, where, as_json) as (client, view):
        settings = _changed_table(client, view.tournament.settings.table, table)
        changed = client.update_tournament(view.tournament.code, table=settings, **night._asdict())
        console.tell(plan_line(changed, client.game(changed.settings.table.game).game))


def _changed_table(
    client: "cardhall.Client", old: "TableSettings", flags: TableFlags
) -> "TableSettings | None":
    import cardhall
    from cardhall.v1.table_pb2 import TableSettings
    from cardhall_cli.lobbies import rules_of

    if all(each is None for each in flags):
        return None
    game = client.game(old.game).game
    rules = rules_of(game, old)
    options = rules.options
    for name, value in read_options(flags.options or ()).items():
        options = cardhall.with_option(game, options, name, value)
    return TableSettings(
        game=game.id,
        players=flags.players or rules.players,
        options=options,
        turn_seconds=rules.turn_seconds if flags.clock is None else flags.clock,
        bot_pause_ms=rules.bot_pause_ms if flags.bot_pause is None else flags.bot_pause,
        watch_by_code=rules.watch_by_code,
    )


@app.command(epilog="Example: cardhall tournament remove CODE Ada")
@with_flag_groups
def remove(
    code: Code,
    player: PlayerName,
    where: Destination,
    undo: Annotated[bool, Option("--undo", help="Let them back in instead.")] = False,
    as_json: AsJson = False,
) -> None:
    """Take a player out. Their results stand.

    PLAYER is a name or an id.
    """
    with _organising([code], where, as_json) as (client, view):
        found = _entrant(view, " ".join(player))
        client.remove_entrant(view.tournament.code, found.entrant, undo=undo)
        console.tell(f"{found.name} {'plays from the next round on' if undo else 'is removed'}.")


@app.command(epilog=f"{_ABOUT_TABLES}\n\nExample: cardhall tournament end-table CODE 2.3")
@with_flag_groups
def end_table(
    code: Code, table: TableId, where: Destination, yes: Yes = False, as_json: AsJson = False
) -> None:
    """End a stuck table. It is scored where it stands."""
    with _organising([code], where, as_json) as (client, view):
        label, found = _table(view, table)
        _confirm(f"End table {label} where it stands?", yes)
        client.end_tournament_table(view.tournament.code, found.table_id)
        console.tell(f"Table {label} has ended.")


class Correction(NamedTuple):
    note: Annotated[str, Option(metavar="TEXT", help="Why. Everyone can see it.")]
    places: Annotated[
        str, Option(metavar="N,N,…", help="Each seat's place. Equal places are a tie.")
    ] = ""
    totals: Annotated[str, Option(metavar="N,N,…", help="Each seat's total in the game.")] = ""
    forfeit: Annotated[
        str | None, Option(metavar="SEAT,…", help="The seats that forfeit, from 1; '' for none.")
    ] = None
    void: Annotated[bool, Option("--void", help="Let the table count for nobody.")] = False


@app.command(
    epilog=f"{_ABOUT_TABLES}\n\n"
    "Example: cardhall tournament correct CODE 2.3 --places 2,1,3,4 --note 'Misdeal'"
)
@with_flag_groups
def correct(
    code: Code, table: TableId, fix: Correction, where: Destination, as_json: AsJson = False
) -> None:
    """Correct a table's result, with a note.

    What you leave out stays as it is.
    """
    from cardhall_cli.tournaments import names_of, result_lines

    if fix.void == bool(fix.places or fix.totals or fix.forfeit is not None):
        raise Failure("give --places, --totals or --forfeit, or else --void", BAD_INPUT)
    places, totals = _numbers(fix.places, "--places"), _numbers(fix.totals, "--totals")
    with _organising([code], where, as_json) as (client, view):
        label, found = _table(view, table)
        seats = dict(enumerate(found.seats, 1))
        forfeits = [number for number, seat in seats.items() if seat.forfeited]
        if fix.forfeit is not None:
            forfeits = _numbers(fix.forfeit, "--forfeit")
        if unknown := set(forfeits) - seats.keys():
            raise Failure(f"table {label} has no seat {min(unknown)}", BAD_INPUT)
        client.correct_result(
            view.tournament.code,
            found.table_id,
            places=[] if fix.void else places or [seat.place for seat in found.seats],
            totals=totals,
            forfeited_seats=[] if fix.void else [number - 1 for number in forfeits],
            note=fix.note,
        )
        view = client.tournament(view.tournament.code)
        console.tell(*result_lines(*_table(view, label), names_of(view)))


@app.command(epilog="Example: cardhall tournament organiser CODE Ada")
@with_flag_groups
def organiser(
    code: Code,
    player: PlayerName,
    where: Destination,
    dismiss: Annotated[bool, Option("--dismiss", help="Dismiss them instead.")] = False,
    as_json: AsJson = False,
) -> None:
    """Name another organiser.

    PLAYER is a name or an id.
    """
    with _organising([code], where, as_json) as (client, view):
        tournament = client.set_organiser(view.tournament.code, " ".join(player), dismiss=dismiss)
        console.tell(f"Organisers: {', '.join(each.name for each in tournament.organisers)}.")


@app.command(epilog="Example: cardhall tournament end CODE")
@with_flag_groups
def end(code: CodeWords, where: Destination, yes: Yes = False, as_json: AsJson = False) -> None:
    """Play no more rounds. Tables in play still count.

    Before the first round, this cancels the tournament.
    """
    from cardhall_cli.tournaments import progress_line

    with _organising(code, where, as_json) as (client, view):
        _confirm("Play no more rounds?" if view.rounds else "Cancel the tournament?", yes)
        console.tell(progress_line(client.end_tournament(view.tournament.code)))


def _confirm(question: str, yes: bool) -> None:
    if console.someone_is_typing() and not (yes or console.confirm(question)):
        raise Failure("nothing has changed")


def _entrant(view: "TournamentView", typed: str) -> "Standing":
    def folded(name: str) -> str:
        return " ".join(unicodedata.normalize("NFKC", name).casefold().split())

    for standing in view.standings:
        if standing.name and (
            typed == standing.player_id or folded(typed) == folded(standing.name)
        ):
            return standing
    raise Failure(f"nobody called {typed[:60]!r} is in the standings", BAD_INPUT)


def _table(view: "TournamentView", typed: str) -> "tuple[str, TournamentTable]":
    from cardhall_cli.tournaments import tables_of

    for label, table in tables_of(view).items():
        if typed.strip() in (label, table.table_id):
            return label, table
    raise Failure(
        f"this tournament has no table {typed[:60]!r}: write the round and the table, such as 1.2",
        BAD_INPUT,
    )


def _numbers(typed: str, flag: str) -> list[int]:
    parts = unicodedata.normalize("NFKC", typed).replace(",", " ").split()
    if bad := [part for part in parts if not re.fullmatch(r"[-+]?[0-9]{1,9}", part)]:
        raise Failure(f"{flag} takes whole numbers, such as 2,1,3, not {bad[0][:40]!r}", BAD_INPUT)
    return list(map(int, parts))
