"""The commands that list things, and `export`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypeVar

from typer import Argument, Option, Typer

from cardhall_cli import console
from cardhall_cli.commands.flags import (
    AsJson,
    GameWords,
    TableId,
    whole_number,
    with_flag_groups,
)
from cardhall_cli.entry_points import installed_games
from cardhall_cli.requests import Destination

if TYPE_CHECKING:
    from cardhall.v1.matches_pb2 import Match

Item = TypeVar("Item")

app = Typer()

OneGame = Annotated[
    list[str] | None,
    Argument(metavar="GAME", autocompletion=installed_games, hidden=True),
]


class PageFlags(NamedTuple):
    page: Annotated[int, Option(metavar="N", parser=whole_number(1), help="Which page.")] = 1
    limit: Annotated[int, Option(metavar="N", parser=whole_number(1), help="Lines on a page.")] = 20

    def of(self, items: Iterable[Item]) -> Iterator[Item]:
        onward = islice(items, (self.page - 1) * self.limit, None)
        yield from islice(onward, self.limit)
        if next(onward, None):
            console.tell(f"There are more: add --page {self.page + 1}")


def show_list(
    items: Iterable[Item],
    form: Callable[[Item], str | dict[str, Any]],
    if_none: str,
    heading: str = "",
) -> None:
    """`form` gives an item's line of text, or its fields for JSON."""
    count = 0
    for count, shown in enumerate(map(form, items), 1):
        if isinstance(shown, dict):
            console.show_json(shown)
        else:
            console.show(*[heading, shown] if heading and count == 1 else [shown])
    if not count:
        console.tell(if_none)


def show_matches(matches: "Iterable[Match]", as_json: bool, if_none: str) -> None:
    from cardhall_cli.json_form import match_fields
    from cardhall_cli.listings import match_line

    show_list(matches, match_fields if as_json else match_line, if_none)


def list_unfinished(where: Destination, as_json: bool) -> None:
    from cardhall import CardhallError
    from cardhall_cli.account import logged_in
    from cardhall_cli.listings import unfinished_line

    with logged_in(where) as account:
        show_matches(account.client.matches_by_turn(), as_json, "You have no unfinished match.")
        with suppress(CardhallError):  # an older server can't list lobbies
            if lobbies := account.client.my_lobbies():
                join = account.server.command("join", "CODE")
                console.tell(f"Not yet begun; to go back: {join}", *map(unfinished_line, lobbies))


@app.command(epilog="Example: cardhall tables big-two")
@with_flag_groups
def tables(
    paging: PageFlags, where: Destination, game: OneGame = None, as_json: AsJson = False
) -> None:
    """List the public tables, to join or to watch."""
    from cardhall_cli.account import logged_in
    from cardhall_cli.json_form import fields_of
    from cardhall_cli.listings import lobby_line

    with logged_in(where) as account:
        client, command, name = account.client, account.server.command, " ".join(game or ())
        if lobbies := list(paging.of(client.public_lobbies(name))):
            console.tell(f"To take a seat: {command('join', 'CODE')}")
        for lobby in lobbies:
            if as_json:
                console.show_json({"game": lobby.settings.game, **fields_of(lobby)})
            else:
                console.show(lobby_line(lobby))
        if matches := list(paging.of(client.public_matches(name))):
            console.tell(f"To watch: {command('watch', 'TABLE')}")
        if matches or not lobbies:
            nothing = f"No table is public. To open one: {command('host', 'GAME', '--public')}"
            show_matches(matches, as_json, nothing)


@app.command(epilog="Example: cardhall history khanhoo --page 2")
@with_flag_groups
def history(
    paging: PageFlags, where: Destination, game: OneGame = None, as_json: AsJson = False
) -> None:
    """List your finished matches, newest first."""
    from cardhall_cli.account import logged_in

    with logged_in(where) as account:
        matches = paging.of(account.client.history(" ".join(game or ())))
        show_matches(matches, as_json, "There is no finished match to show.")


@app.command(epilog="Example: cardhall leaderboard big-two")
@with_flag_groups
def leaderboard(
    game: GameWords, paging: PageFlags, where: Destination, as_json: AsJson = False
) -> None:
    """List a game's best players."""
    from cardhall_cli.account import logged_in
    from cardhall_cli.json_form import fields_of
    from cardhall_cli.listings import leader_line

    with logged_in(where) as account:
        leaders = paging.of(account.client.leaderboard(" ".join(game)))
        if_none = "There is no rated player to show. Matches from the queue are rated."
        heading = "Rank  Rating  Matches  Name"
        show_list(leaders, fields_of if as_json else leader_line, if_none, heading)


@app.command(epilog="Example: cardhall export TABLE > match.json; cardhall verify match.json")
@with_flag_groups
def export(
    table: TableId,
    where: Destination,
    _as_json: Annotated[bool, Option("--json", hidden=True)] = True,
) -> None:
    """Print a finished match's record, as JSON."""
    from cardhall_cli.account import logged_in
    from cardhall_cli.json_form import fields_of

    with logged_in(where) as account:
        console.show_json(fields_of(account.client.record(table)), indent=2)
