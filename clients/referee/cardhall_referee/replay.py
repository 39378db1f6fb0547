"""`cardhall replay`."""

import json
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from cardhall_referee.output import BAD_INPUT, FAILED, exit_with, exiting_on_bad_input
from cardhall_referee.record_file import read_record
from cardhall_referee.replay_screen import step_through
from cardhall_referee.replay_text import ReplayFormatter
from cardhall_wire.record_checks import RecordMismatch
from cardhall_wire.replay import UnsupportedRecord, replay_record, rules_for

app = typer.Typer(add_completion=False)


@app.command(epilog="Example: cardhall export TABLE > match.json; cardhall replay match.json")
def replay(
    file: Annotated[Path, typer.Argument(help="A record from cardhall export; - reads a pipe.")],
    plain: Annotated[bool, typer.Option("--plain", help="Print every move as lines.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print an object a move.")] = False,
) -> None:
    """Step through a match's record with all hands open, offline."""
    with exiting_on_bad_input():
        record = read_record(file)
    try:
        steps = list(replay_record(record))
    except RecordMismatch as mismatch:
        exit_with(f"mismatch: {mismatch}", FAILED)
    except UnsupportedRecord as cause:
        exit_with(f"can't check or replay this match: {cause}", BAD_INPUT)
    if not steps:
        exit_with("this table never dealt, so there is nothing to replay", FAILED)
    formatter = ReplayFormatter(rules_for(record), record)
    if as_json:
        for step in steps:
            typer.echo(json.dumps(formatter.as_json(step)))
    elif plain or not (os.isatty(0) and sys.stdout.isatty()):
        for step in steps:
            lines = [*formatter.sentences(step), *formatter.table_lines(step)]
            typer.echo("\n".join([formatter.heading(step), *lines, ""]))
    else:
        step_through(formatter, steps)
