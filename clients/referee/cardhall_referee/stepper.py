"""Steps forward and back through a match on a terminal."""

import os
import re
import sys
import termios
import tty
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from rich.console import Console, Group
from rich.text import Text

from cardhall_referee.audit import Moment
from cardhall_referee.open_table import OpenTable

_KEYS = "right/space next   left back   up/down deal   home/end   q quit"
_KEY = re.compile(r"\x1b[\[O][0-9;]*[A-Z~]|.", re.DOTALL)
_RED_CARD = r"\b(?:10|[2-9AJQK])[DH]\b"
_MEANINGS = {
    key: meaning
    for meaning, keys in {
        "next": ("\x1b[C", "\x1bOC", " ", "\r", "\n", "n", "l"),
        "back": ("\x1b[D", "\x1bOD", "\x7f", "b", "p", "h"),
        "next deal": ("\x1b[B", "\x1bOB", "\x1b[6~", "j"),
        "last deal": ("\x1b[A", "\x1bOA", "\x1b[5~", "k"),
        "start": ("\x1b[H", "\x1bOH", "\x1b[1~", "g"),
        "end": ("\x1b[F", "\x1bOF", "\x1b[4~", "G"),
        "quit": ("q", "Q", "\x1b", "\x04"),
    }.items()
    for key in keys
}


def step_through(table: OpenTable, moments: Sequence[Moment]) -> None:
    console = Console(highlight=False)
    deals = [table.deal_at(moment) for moment in moments]
    at = 0
    with suppress(KeyboardInterrupt), _keyboard() as keyboard, console.screen() as screen:
        while True:
            screen.update(_page(console, table, moments[at]))
            typed = os.read(keyboard, 1024).decode(errors="replace")
            meanings = [_MEANINGS.get(key, "") for key in _KEY.findall(typed)]
            if not typed or "quit" in meanings:
                return
            for meaning in meanings:
                at = _go(meaning, at, deals)


@contextmanager
def _keyboard() -> Iterator[int]:
    """Unbuffered throughout: `typer.getchar` would drop the keys pressed while a page is drawn."""
    descriptor = sys.stdin.fileno()
    before = termios.tcgetattr(descriptor)
    tty.setcbreak(descriptor)
    try:
        yield descriptor
    finally:
        termios.tcsetattr(descriptor, termios.TCSADRAIN, before)


def _go(meaning: str, at: int, deals: list[int]) -> int:
    last = len(deals) - 1
    places = {
        "next": min(at + 1, last),
        "back": max(at - 1, 0),
        "next deal": next((n for n in range(at, last) if deals[n] > deals[at]), last),
        "last deal": deals.index(deals[max(at - 1, 0)]),
        "start": 0,
        "end": last,
    }
    return places.get(meaning, at)


def _page(console: Console, table: OpenTable, moment: Moment) -> Group:
    body = Text("\n".join([*table.layout(moment), "", *table.story(moment)]))
    body.highlight_regex(_RED_CARD, "red")
    heading = Text(table.heading(moment), style="bold", no_wrap=True, overflow="ellipsis")
    room = max(1, console.height - 2)
    lines = [*body.wrap(console, console.width), *[Text()] * room][:room]
    return Group(heading, *lines, Text(_KEYS, style="reverse", no_wrap=True))
