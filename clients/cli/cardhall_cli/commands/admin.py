"""The operator's commands."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from cardhall_cli import console
from cardhall_cli.commands.flags import AsJson, ServerFlags, TableId, with_flag_groups
from cardhall_cli.commands.lookups import show_matches
from cardhall_cli.failures import BAD_INPUT, Failure
from cardhall_cli.requests import Destination

if TYPE_CHECKING:
    import cardhall
    from cardhall.v1.admin_pb2 import ListedPlayer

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


@app.command(epilog="Example: cardhall admin players --banned")
@with_flag_groups
def players(
    where: ServerFlags,
    banned: Annotated[bool, Option("--banned", help="List only those who are banned.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the players, newest first."""
    from cardhall_cli.json_form import fields_of

    with _as_operator(where) as client:
        listed = None
        for listed in client.admin_players(only_banned=banned):
            if as_json:
                console.show_json({**fields_of(listed.player), "banned": listed.banned})
            else:
                console.show(_player_line(listed))
        if not listed:
            console.tell("No player is banned." if banned else "There are no players.")


def _player_line(listed: "ListedPlayer") -> str:
    """The name comes last, so that nothing in it can pass for another column."""
    player = listed.player
    joined = player.create_time.ToDatetime(UTC).astimezone()
    marks = {"guest": player.guest, "bot": player.bot, "banned": listed.banned}
    shown = ",".join(mark for mark, applies in marks.items() if applies) or "-"
    return f"{player.id}  {joined:%Y-%m-%d}  {shown:<16}  {player.name}"


@app.command(epilog="Example: cardhall admin ban Mallory")
@with_flag_groups
def ban(
    player: PlayerName,
    where: ServerFlags,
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
def reset_password(player: PlayerName, where: ServerFlags) -> None:
    """Give a player a new password, typed or from standard input."""
    with _as_operator(where) as client:
        name = client.admin_reset_password(" ".join(player), console.ask_new_password()).name
        console.tell(f"{name} has the new password, and is logged out everywhere.")
