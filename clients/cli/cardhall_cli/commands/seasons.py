"""`cardhall season`."""

from typing import TYPE_CHECKING, Annotated, NamedTuple

from typer import Argument, Option, Typer

from cardhall_cli import console
from cardhall_cli.commands.flags import FormatFlags, whole_number, with_flag_groups
from cardhall_cli.commands.lookups import show_list
from cardhall_cli.failures import BAD_INPUT, Failure
from cardhall_cli.requests import Destination

if TYPE_CHECKING:
    import cardhall

app = Typer()


class SeasonChanges(NamedTuple):
    create: Annotated[bool, Option("--create", help="Make it, before it has a night.")] = False
    best: Annotated[
        int | None,
        Option(metavar="N", parser=whole_number(0), help="Count each player's best N; 0 for all."),
    ] = None
    rename: Annotated[str | None, Option(metavar="NAME", help="Give it a new name.")] = None
    organiser: Annotated[
        str | None, Option(metavar="PLAYER", help="Let this player add tournaments to it.")
    ] = None
    dismiss: Annotated[str | None, Option(metavar="PLAYER", help="Dismiss an organiser.")] = None

    def apply(self, client: "cardhall.Client", name: str) -> str:
        """Returns the name that the season then has."""
        if self.create:
            client.create_season(name, best_nights=self.best or 0)
        if self.organiser is not None:
            client.set_season_organiser(name, self.organiser)
        if self.best is not None or self.rename is not None:
            name = client.update_season(name, new_name=self.rename, best_nights=self.best).name
        if self.dismiss is not None:  # last, since organisers may dismiss themselves
            client.set_season_organiser(name, self.dismiss, dismiss=True)
        return name


@app.command(epilog="Example: cardhall season Winter league --best 5")
@with_flag_groups
def season(
    form: FormatFlags,
    changes: SeasonChanges,
    where: Destination,
    words: Annotated[list[str] | None, Argument(metavar="NAME", hidden=True)] = None,
) -> None:
    """Show a season's table, or change the season.

    Without a name, it lists the seasons that you organise or have played in.
    """
    from cardhall_cli.account import logged_in
    from cardhall_cli.json_form import fields_of
    from cardhall_cli.listings import season_line, season_standing_line

    form.check()
    if not words and (form.as_csv or changes != SeasonChanges()):
        raise Failure("name the season: cardhall season NAME", BAD_INPUT)
    with logged_in(where) as account:
        client = account.client
        if not words:
            if_none = "You are in no season. 'cardhall tournament create --season NAME' makes one."
            show_list(client.my_seasons(), fields_of if form.as_json else season_line, if_none)
            return
        name = changes.apply(client, " ".join(words))
        if form.as_csv:
            console.show_file(client.season_csv(name).content)
            return
        found = client.season(name)
        console.tell(season_line(found.season))
        line = fields_of if form.as_json else season_standing_line
        show_list(found.standings, line, "Nobody has played yet.", "Rank  Points  Nights  Name")
