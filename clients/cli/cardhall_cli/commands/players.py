"""`cardhall player`."""

from itertools import islice
from typing import Annotated

from typer import Argument, Option, Typer

from cardhall_cli import console
from cardhall_cli.commands.flags import AsJson, whole_number, with_flag_groups
from cardhall_cli.requests import Destination

app = Typer()


@app.command(epilog="Example: cardhall player Ada")
@with_flag_groups
def player(
    where: Destination,
    name: Annotated[list[str] | None, Argument(metavar="NAME", hidden=True)] = None,
    limit: Annotated[
        int, Option(metavar="N", parser=whole_number(1), help="How many opponents and matches.")
    ] = 10,
    as_json: AsJson = False,
) -> None:
    """Show a player's results, ratings and opponents.

    Without a name, it shows your own. Of other players, you see only public matches.
    """
    from cardhall_cli.account import logged_in
    from cardhall_cli.json_form import fields_of, match_fields
    from cardhall_cli.player_page import page_lines

    with logged_in(where) as account:
        client = account.client
        page = client.player_page(" ".join(name or ()))
        opponents = list(islice(client.opponents(player_id=page.player.id), limit))
        matches = list(islice(client.history(player_id=page.player.id), limit))
    if as_json:
        lists = {"opponents": map(fields_of, opponents), "matches": map(match_fields, matches)}
        console.show_json(fields_of(page) | {key: list(each) for key, each in lists.items()})
    else:
        console.show(*page_lines(page, opponents, matches))
