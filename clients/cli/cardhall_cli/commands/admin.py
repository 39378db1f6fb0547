"""The operator's commands."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from cardhall_cli import console
from cardhall_cli.commands.flags import AsJson, ServerFlags, TableId, with_flag_groups
from cardhall_cli.commands.looking_up import show_matches
from cardhall_cli.failures import BAD_INPUT, Failure
from cardhall_cli.requests import Destination

if TYPE_CHECKING:
    import cardhall

app = Typer(
    help="The operator's tools.",
    epilog="With --server, the admin secret is asked for, or taken from CARDHALL_ADMIN_SECRET.",
)

PlayerName = Annotated[list[str], Argument(metavar="PLAYER", hidden=True)]


@contextmanager
def _as_operator(where: ServerFlags) -> "Iterator[cardhall.Client]":
    from cardhall_cli.servers import reach

    with reach(Destination(*where)) as server:
        secret = server.admin_secret or os.environ.get("CARDHALL_ADMIN_SECRET", "").strip()
        if not (secret or console.someone_is_typing()):
            raise Failure("put the server's admin secret in CARDHALL_ADMIN_SECRET", BAD_INPUT)
        server.warn_before_password()
        yield server.client.with_token(secret or console.ask_secret("admin secret"))


@app.command(epilog="Example: cardhall admin tables --json")
@with_flag_groups
def tables(where: ServerFlags, as_json: AsJson = False) -> None:
    """List every table that has not ended."""
    with _as_operator(where) as client:
        show_matches(client.admin_tables(), as_json, "No table is running.")


@app.command(epilog="Example: cardhall admin end TABLE")
@with_flag_groups
def end(table: TableId, where: ServerFlags) -> None:
    """End a table where it stands, unrated."""
    with _as_operator(where) as client:
        client.admin_end_table(table)
        console.tell(f"Table {table} has ended.")


@app.command(epilog="Example: cardhall admin ban Mallory")
@with_flag_groups
def ban(
    player: PlayerName,
    where: ServerFlags,
    lift: Annotated[bool, Option("--lift", help="Lift the ban instead.")] = False,
) -> None:
    """Log a player out everywhere, and keep them out.

    PLAYER is a name or an id.
    """
    with _as_operator(where) as client:
        name = client.admin_ban(" ".join(player), lift=lift).name
        console.tell(f"{name} may log in again." if lift else f"{name} is banned.")


@app.command(epilog="Example: cardhall admin reset-password Ada")
@with_flag_groups
def reset_password(player: PlayerName, where: ServerFlags) -> None:
    """Give a player a new password, typed or from standard input."""
    with _as_operator(where) as client:
        name = client.admin_reset_password(" ".join(player), console.ask_new_password()).name
        console.tell(f"{name} has the new password, and is logged out everywhere.")
