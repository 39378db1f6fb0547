"""The `review` command."""

import shutil
from typing import Annotated

from typer import Option, Typer

from cardhall_cli import console
from cardhall_cli.commands.flags import AsJson, TableId, with_flag_groups
from cardhall_cli.requests import Destination

app = Typer()


@app.command(epilog="Example: cardhall review TABLE --all")
@with_flag_groups
def review(
    table: TableId,
    where: Destination,
    every_move: Annotated[
        bool, Option("--all", help="Also list every move that had a choice.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Go over your moves in a finished match."""
    from cardhall_cli import reviews
    from cardhall_cli.account import logged_in

    with logged_in(where) as account:
        with reviews.progress_bar() as on_progress:
            made = account.client.review(table, on_progress)
        if made.unjudged:
            console.tell(reviews.unjudged_line(made))
        if as_json:
            for move in made.moves:
                console.show_json(reviews.move_fields(move))
            return
        console.show_prose(*reviews.summary_lines(made))
        if not made.moves:
            return
        console.show("", *reviews.chance_lines(made, shutil.get_terminal_size().columns))
        steps = account.client.steps(table, seat=made.seat)
        for move, before in reviews.with_tables(reviews.worst_mistakes(made), steps):
            console.show_prose("", *reviews.mistake_lines(move, before))
        if every_move:
            console.show("", *reviews.list_lines(made))
