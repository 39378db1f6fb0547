"""`cardhall verify`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from cardhall.v1.record_pb2 import Record
from cardhall.v1.table_pb2 import TABLE_STATUS_FINISHED
from cardhall_referee.audit import Mismatch, audit, check_promise, rules_for
from cardhall_referee.exits import FAILED, printable, stop, stopping_on_bad_input
from cardhall_referee.record_file import read_record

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
    with stopping_on_bad_input():
        record = read_record(file)
        game = rules_for(record)
    mismatch = None
    try:
        if commitment is not None:
            check_promise(record, commitment)
        for _ in audit(game, record):
            pass
    except Mismatch as error:
        mismatch = str(error)
    if as_json:
        outcome = {"table": record.table, "verified": mismatch is None, "mismatch": mismatch}
        typer.echo(json.dumps(outcome))
    if mismatch:
        stop(f"mismatch: {mismatch}", FAILED)
    if not as_json:
        typer.echo(f"Verified: {game.name} at table {printable(record.table)}.")
        typer.echo(_what_was_checked(record))


def _what_was_checked(record: Record) -> str:
    lines = {
        "Commitment": record.commitment,
        "Randomness": f"from {sum(map(bool, record.randomness))} of {len(record.occupants)} seats",
        "Shuffles": len(record.shuffles),
        "Moves": len(record.moves),
        "Places": " ".join(map(str, record.result.places)),
        "Totals": " ".join(map(str, record.result.totals)),
        "Ended": "" if record.status == TABLE_STATUS_FINISHED else "before the match was over",
    }
    return "\n".join(f"  {name:12}{value}" for name, value in lines.items() if value != "")
