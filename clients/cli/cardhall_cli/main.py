"""The `cardhall` command. Nothing slow is imported until a command needs it."""

import os
import sys
from importlib.metadata import version
from io import TextIOWrapper
from typing import Annotated

import typer

from cardhall_cli import console
from cardhall_cli.commands import (
    accounts,
    admin,
    lookups,
    organising,
    players,
    playing,
    review,
    seasons,
    tournaments,
    web,
)
from cardhall_cli.commands.flags import with_flag_groups
from cardhall_cli.commands.plugins import WithPlugins
from cardhall_cli.failures import BAD_INPUT, FAILED, INTERRUPTED, Failure
from cardhall_cli.front_ends import has_full_screen, open_full_screen
from cardhall_cli.requests import Destination

_EXAMPLES = """\b
Examples:
  cardhall                       choose from a menu
  cardhall play big-two          play against bots
  cardhall web                   play in a browser
  cardhall host khanhoo          get a code for your friends
  cardhall queue ramchi --server cards.example.org:50051
  cardhall play --help           a command's options
"""

app = typer.Typer(
    cls=WithPlugins, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]}
)
tournament = typer.Typer(help="Run a club night or a contest, or play in one.")
tournament.add_typer(tournaments.app)
tournament.add_typer(organising.app)
app.add_typer(playing.app)
app.add_typer(web.app)
app.add_typer(lookups.app)
app.add_typer(review.app)
app.add_typer(players.app)
app.add_typer(tournament, name="tournament")
app.add_typer(seasons.app)
app.add_typer(accounts.app)
app.add_typer(admin.app, name="admin")


def _show_version(wanted: bool) -> None:
    if wanted:
        console.show(f"cardhall {version('cardhall')}")
        raise typer.Exit


@app.callback(invoke_without_command=True, epilog=_EXAMPLES)
@with_flag_groups
def cardhall(
    context: typer.Context,
    where: Destination,
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Play Big Two, Khanhoo, Ramchi, EnD320 and Woodward Special, with people or bots."""
    if command := context.invoked_subcommand:
        for flag in Destination._fields:
            source = context.get_parameter_source(flag)
            if source and source.name == "COMMANDLINE":
                raise Failure(f"put --{flag.replace('_', '-')} after {command}", BAD_INPUT)
    elif has_full_screen():
        open_full_screen(None, where)
    else:
        print(context.get_help())


def main() -> None:
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # gRPC would log errors that we explain
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        sys.exit(typer.main.get_command(app).main(prog_name="cardhall", standalone_mode=False))
    except (Exception, KeyboardInterrupt) as error:
        if os.environ.get("CARDHALL_DEBUG"):
            raise
        failure = _explained(error)
        console.tell(f"cardhall: {failure}")
        sys.exit(failure.status)


def _explained(error: BaseException) -> Failure:
    match error:
        case Failure():
            return error
        case typer.TyperException():
            context = getattr(error, "ctx", None)
            advice = f" See '{context.command_path} --help'." if context else ""
            return Failure(" ".join(error.format_message().split()) + advice, error.exit_code)
        case KeyboardInterrupt():
            return Failure("interrupted", INTERRUPTED)
        case typer.Abort():
            return Failure("standard input ended")
        case UnicodeError():
            return Failure("what was typed is not valid text: use UTF-8", BAD_INPUT)
        case OSError(filename=str(path)):
            return Failure(f"can't use {path}: {error.strerror}")
        case OSError():
            return Failure(error.strerror or str(error))
    return Failure(f"a bug: {error!r} (CARDHALL_DEBUG=1 shows where)", FAILED)
