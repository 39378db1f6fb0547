"""`cardhall verify`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from cardhall.v1.record_pb2 import Record
from cardhall.v1.table_pb2 import TABLE_STATUS_FINISHED
from cardhall_referee.output import BAD_INPUT, FAILED, exit_with, exiting_on_bad_input, printable
from cardhall_referee.record_file import read_record
from cardhall_wire.record_checks import RecordMismatch, check_commitment
from cardhall_wire.replay import UnsupportedRecord, replay_record, rules_for

app = typer.Typer(add_completion=False)


@app.command(epilog="Example: cardhall export TABLE > match.json; cardhall verify match.json")
def verify(
    file: Annotated[Path, typer.Argument(help="A record from cardhall export; - reads a pipe.")],
    commitment: Annotated[
        str | None, typer.Option(metavar="HASH", help="The hash that you saw before the deal.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the outcome as JSON.")] = False,
) -> None:
    """Check a match's record, offline: the hash, every shuffle, every move and the result."""
    with exiting_on_bad_input():
        record = read_record(file)
    mismatch = unchecked = None
    try:
        check_commitment(record, commitment)
        for _ in replay_record(record):
            pass
    except RecordMismatch as error:
        mismatch = str(error)
    except UnsupportedRecord as error:
        unchecked = str(error)
    if as_json:
        verified = None if unchecked else not mismatch
        causes = {"mismatch": mismatch, "unchecked": unchecked}
        typer.echo(json.dumps({"table": record.table, "verified": verified, **causes}))
    if mismatch:
        exit_with(f"mismatch: {mismatch}", FAILED)
    if unchecked:
        exit_with(f"can't check this match: {unchecked}", BAD_INPUT)
    if not as_json:
        typer.echo(f"Verified: {rules_for(record).name} at table {printable(record.table)}.")
        typer.echo(_what_was_checked(record))


def _what_was_checked(record: Record) -> str:
    lines = {
        "Commitment": record.commitment,
        "Randomness": f"from {sum(map(bool, record.randomness))} of {len(record.occupants)} seats",
        "Shuffles": len(record.shuffles),
        "Moves": len(record.moves),
        "Take-backs": len(record.take_backs) or "",
        "Places": " ".join(map(str, record.result.places)),
        "Totals": " ".join(map(str, record.result.totals)),
        "Ended": "" if record.status == TABLE_STATUS_FINISHED else "before the match was over",
    }
    return "\n".join(f"  {name:12}{value}" for name, value in lines.items() if value != "")
