"""How the offline commands print other people's text, and report errors."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer

from cardhall_games.errors import RulesError
from cardhall_referee.json_input import BadInput

FAILED = 1
BAD_INPUT = 2


def exit_with(message: str, status: int) -> NoReturn:
    typer.echo(f"cardhall: {printable(message)}", err=True)
    raise typer.Exit(status)


@contextmanager
def exiting_on_bad_input() -> Iterator[None]:
    try:
        yield
    except (BadInput, RulesError) as error:
        exit_with(str(error), BAD_INPUT)


def printable(text: str) -> str:
    """The text, with every character that a terminal would act on written as an escape."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
