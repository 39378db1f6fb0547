"""Standard input, read a line at a time while the table goes on."""

import asyncio
import fcntl
import os
import sys
import termios
import tty
import unicodedata
from collections.abc import Awaitable
from typing import NamedTuple, TypeVar

from cardhall_cli import console
from cardhall_cli.failures import Failure

Value = TypeVar("Value")

QUIT_WORDS = ("quit", "exit", "q")

_STANDARD_INPUT = 0
_LONGEST_LINE = 4096


class Quit(Exception):
    """The user asked to stop."""


class Line(NamedTuple):
    text: str
    word: str  # the first word, in lower case and without a leading /
    rest: str
    is_early: bool  # it was entered before the latest prompt was shown


class Keyboard:
    """A person's lines are acted on at once. A script's may have to wait, so there is `peek`."""

    def __init__(self, *, ignored: bool) -> None:
        self.is_typed = not ignored and console.someone_is_typing()
        self._ignored = ignored
        self._unread = b""
        self._early_bytes = 0
        self._ended = sys.stdin is None  # if so, descriptor 0 may have been reused for a socket

    def mark_early(self) -> None:
        """Marks every line entered so far as early, whether or not it has been read yet."""
        waiting = fcntl.ioctl(_STANDARD_INPUT, termios.FIONREAD, bytes(4))
        self._early_bytes = len(self._unread) + int.from_bytes(waiting, sys.byteorder)

    async def peek(self) -> Line | None:
        """The next line, left in place. None at the end of the input."""
        if self._ignored:
            await asyncio.Future()
        while b"\n" not in self._unread and not self._ended:
            more = await _read_some()
            self._ended = not more
            # Cutting a long line short keeps an endless one from filling the memory.
            self._unread = self._unread[:_LONGEST_LINE] + more
        if not self._unread:
            return None
        text = self._unread.partition(b"\n")[0].decode(errors="replace").lstrip("\ufeff").strip()
        word, rest = (*text.split(maxsplit=1), "", "")[:2]
        word = unicodedata.normalize("NFKC", word).lower().removeprefix("/")
        return Line(text, word, rest, is_early=self._early_bytes > 0)

    async def take(self) -> Line:
        if (line := await self.peek()) is None:
            raise Failure("standard input ended")
        taken, _, self._unread = self._unread.partition(b"\n")
        self._early_bytes -= len(taken) + 1
        return line

    async def key(self, question: str) -> str:
        """One key, without Enter. What was typed ahead is dropped."""
        self._unread, self._early_bytes = b"", 0
        usual = termios.tcgetattr(_STANDARD_INPUT)
        try:
            tty.setcbreak(_STANDARD_INPUT)
            console.tell(question)
            return (await _read_some()).decode(errors="replace")[:1].lower()
        finally:
            termios.tcsetattr(_STANDARD_INPUT, termios.TCSAFLUSH, usual)


async def _read_some() -> bytes:
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    try:
        loop.add_reader(_STANDARD_INPUT, readable.set)
    except OSError:
        await asyncio.sleep(0)  # a regular file can't be polled, and is always ready
    else:
        try:
            await readable.wait()
        finally:
            loop.remove_reader(_STANDARD_INPUT)
    try:
        return os.read(_STANDARD_INPUT, _LONGEST_LINE)
    except OSError:
        return b""


async def first_of(*jobs: Awaitable[Value]) -> Value:
    """Returns or raises as the first job to end does, and cancels the others."""
    tasks = [asyncio.ensure_future(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    return next(task for task in tasks if task in done).result()
