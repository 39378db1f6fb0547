"""`cardhall replay`."""

import json
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from cardhall_referee.audit import Mismatch, audit, rules_for
from cardhall_referee.exits import FAILED, stop, stopping_on_bad_input
from cardhall_referee.open_table import OpenTable
from cardhall_referee.record_file import read_record
from cardhall_referee.stepper import step_through

app = typer.Typer(add_completion=False)


@app.command(epilog="Example: cardhall export TABLE > match.json; cardhall replay match.json")
def replay(
    file: Annotated[Path, typer.Argument(help="A record from cardhall export; - reads a pipe.")],
    plain: Annotated[bool, typer.Option("--plain", help="Print every move as lines.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print an object a move.")] = False,
) -> None:
    """Step through a match's record with all hands open, offline."""
    with stopping_on_bad_input():
        record = read_record(file)
        game = rules_for(record)
    try:
        moments = list(audit(game, record))
    except Mismatch as mismatch:
        stop(f"mismatch: {mismatch}", FAILED)
    if not moments:
        stop("this table never dealt, so there is nothing to replay", FAILED)
    table = OpenTable(game, record)
    if as_json:
        for moment in moments:
            typer.echo(json.dumps(table.as_json(moment)))
    elif plain or not (os.isatty(0) and sys.stdout.isatty()):
        for moment in moments:
            lines = [table.heading(moment), *table.story(moment), *table.layout(moment), ""]
            typer.echo("\n".join(lines))
    else:
        step_through(table, moments)
