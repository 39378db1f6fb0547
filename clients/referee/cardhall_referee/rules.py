"""`cardhall rules`."""

import json
import sys
from typing import Annotated

import typer

from cardhall_games.registry import all_games, find_game
from cardhall_referee.output import exiting_on_bad_input
from cardhall_text.languages import best_language

app = typer.Typer(add_completion=False)

_WIDEST_PAGE = 100


@app.command(epilog="Example: cardhall rules khanhoo")
def rules(
    game: Annotated[
        list[str] | None,
        typer.Argument(metavar="GAME", help="The game. Without one, the games are listed."),
    ] = None,
    plain: Annotated[bool, typer.Option("--plain", help="Print the Markdown as it is.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print an object a game.")] = False,
    language: Annotated[
        str, typer.Option(metavar="TAG", envvar="CARDHALL_LANGUAGE", help="Such as zh-Hant.")
    ] = "",
) -> None:
    """Show a game's rules, offline."""
    with exiting_on_bad_input():
        games = [find_game(" ".join(game))] if game else all_games()
    translator = best_language(language)
    for each in games:
        name, page = translator.say(each.name), translator.say_page(each.rules_page)
        if as_json:
            typer.echo(json.dumps({"game": each.id, "name": name, "rules": page}))
        elif not game:
            typer.echo(f"{each.id:10} {translator.say(each.summary)}")
        elif plain or not sys.stdout.isatty():
            typer.echo(page, nl=False)
        else:
            _render(page)


def _render(page: str) -> None:
    # Rich is slow to import, and is not needed when the output is a pipe.
    from rich.console import Console
    from rich.markdown import Markdown

    Console().print(Markdown(page), width=_WIDEST_PAGE)
