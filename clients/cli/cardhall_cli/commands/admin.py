"""The operator's commands."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from cardhall_cli import console
from cardhall_cli.commands.flags import AsJson, TableId, with_flag_groups
from cardhall_cli.commands.lookups import show_list, show_matches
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
def _as_operator(where: Destination) -> "Iterator[cardhall.Client]":
    from cardhall_cli.servers import reach

    with reach(where) as server:
        secret = server.admin_secret or os.environ.get("CARDHALL_ADMIN_SECRET", "").strip()
        if not (secret or console.someone_is_typing()):
            raise Failure("put the server's admin secret in CARDHALL_ADMIN_SECRET", BAD_INPUT)
        server.warn_before_password()
        yield server.client.with_token(secret or console.ask_secret("admin secret"))


@app.command(epilog="Example: cardhall admin tables --json")
@with_flag_groups
def tables(where: Destination, as_json: AsJson = False) -> None:
    """List every table that has not ended."""
    with _as_operator(where) as client:
        show_matches(client.admin_tables(), as_json, "No table is running.")


@app.command(epilog="Example: cardhall admin end TABLE")
@with_flag_groups
def end(table: TableId, where: Destination) -> None:
    """End a table where it stands, unrated."""
    with _as_operator(where) as client:
        client.admin_end_table(table)
        console.tell(f"Table {table} has ended.")


@app.command(epilog="Example: cardhall admin players --banned")
@with_flag_groups
def players(
    where: Destination,
    banned: Annotated[bool, Option("--banned", help="List only those who are banned.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the players, newest first."""
    from cardhall_cli.json_form import player_fields
    from cardhall_cli.listings import player_line

    with _as_operator(where) as client:
        listed = client.admin_players(only_banned=banned)
        if_none = "No player is banned." if banned else "There are no players."
        show_list(listed, player_fields if as_json else player_line, if_none)


@app.command(epilog="Example: cardhall admin ban Mallory")
@with_flag_groups
def ban(
    player: PlayerName,
    where: Destination,
    lift: Annotated[bool, Option("--lift", help="Lift the ban instead.")] = False,
) -> None:
    """Log a player out everywhere, give their seats to bots, and keep them out.

    PLAYER is a name or an id.
    """
    with _as_operator(where) as client:
        found = client.admin_ban(" ".join(player), lift=lift)
        if not lift:
            console.tell(f"{found.name} is banned.")
        elif found.guest:
            console.tell(
                f"{found.name} is not banned, but has no password to log in again with.",
                f"To give them one: cardhall admin reset-password {found.id}",
            )
        else:
            console.tell(f"{found.name} may log in again.")


@app.command(epilog="Example: cardhall admin reset-password Ada")
@with_flag_groups
def reset_password(player: PlayerName, where: Destination) -> None:
    """Give a player a new password, typed or from standard input."""
    with _as_operator(where) as client:
        name = client.admin_reset_password(" ".join(player), console.ask_new_password()).name
        console.tell(f"{name} has the new password, and is logged out everywhere.")
