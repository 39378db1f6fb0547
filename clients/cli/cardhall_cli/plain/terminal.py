"""What every part of the plain front end works with."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

import cardhall
from cardhall_cli.account import Account
from cardhall_cli.plain.keyboard import Keyboard
from cardhall_cli.plain.screens import Screen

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
    muted: set[str] = field(default_factory=set)  # players' ids


@asynccontextmanager
async def in_parting() -> AsyncIterator[None]:
    """For a last word to the server, which manages without it and mustn't hold up the exit."""
    with suppress(TimeoutError, cardhall.CardhallError):
        async with asyncio.timeout(_FAREWELL_SECONDS):
            yield
