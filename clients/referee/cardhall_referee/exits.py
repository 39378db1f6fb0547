"""How the offline commands end when something is wrong: one line, and a status."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer

from cardhall_games.errors import RulesError
from cardhall_referee.saved_text import BadFile

FAILED = 1
BAD_INPUT = 2


def stop(message: str, status: int) -> NoReturn:
    typer.echo(f"cardhall: {printable(message)}", err=True)
    raise typer.Exit(status)


@contextmanager
def stopping_on_bad_input() -> Iterator[None]:
    try:
        yield
    except (BadFile, RulesError) as error:
        stop(str(error), BAD_INPUT)


def printable(text: str) -> str:
    """Someone's text, with nothing that a terminal would act on."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
