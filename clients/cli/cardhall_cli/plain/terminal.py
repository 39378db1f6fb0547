"""What every part of the plain front end works with."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import cardhall
from cardhall_cli.account import Account
from cardhall_cli.plain.keyboard import Keyboard
from cardhall_cli.plain.screens import Lines, Screen

QUIT_WORDS = ("quit", "exit", "q")

_FAREWELL_SECONDS = 3


@dataclass
class Terminal:
    account: Account
    client: cardhall.AsyncClient
    keyboard: Keyboard
    screen: Screen
    autoplay: bool
    wants_legal_moves: bool
    unfinished: str = ""  # the table to name, should the command stop now
    parting_words: str = ""  # what to say instead, if there is no such table

    @property
    def is_interactive(self) -> bool:
        """Whether a person types the input and reads the output. A program gets JSON or a pipe."""
        return self.keyboard.is_typed and isinstance(self.screen, Lines)


@asynccontextmanager
async def in_parting() -> AsyncIterator[None]:
    """For a last word to the server, which manages without it and mustn't hold up the exit."""
    with suppress(TimeoutError, cardhall.CardhallError):
        async with asyncio.timeout(_FAREWELL_SECONDS):
            yield
