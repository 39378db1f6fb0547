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

from cardhall_referee.replay_text import ReplayFormatter
from cardhall_wire.replay import ReplayStep

_HELP = "right/space next   left back   up/down deal   home/end   q quit"
_KEY = re.compile(r"\x1b[\[O][0-9;]*[A-Z~]|.", re.DOTALL)
_RED_CARD = r"\b(?:10|[2-9AJQK])[DH]\b"
_ACTIONS = {
    key: action
    for action, keys in {
        "next": ("\x1b[C", "\x1bOC", " ", "\r", "\n", "n", "l"),
        "back": ("\x1b[D", "\x1bOD", "\x7f", "b", "p", "h"),
        "next deal": ("\x1b[B", "\x1bOB", "\x1b[6~", "j"),
        "previous deal": ("\x1b[A", "\x1bOA", "\x1b[5~", "k"),
        "start": ("\x1b[H", "\x1bOH", "\x1b[1~", "g"),
        "end": ("\x1b[F", "\x1bOF", "\x1b[4~", "G"),
        "quit": ("q", "Q", "\x1b", "\x04"),
    }.items()
    for key in keys
}


def step_through(formatter: ReplayFormatter, steps: Sequence[ReplayStep]) -> None:
    console = Console(highlight=False)
    deals = [formatter.deal_at(step) for step in steps]
    position = 0
    with suppress(KeyboardInterrupt), _keyboard() as keyboard, console.screen() as screen:
        while True:
            screen.update(_page(console, formatter, steps[position]))
            typed = os.read(keyboard, 1024).decode(errors="replace")
            actions = [_ACTIONS.get(key, "") for key in _KEY.findall(typed)]
            if not typed or "quit" in actions:
                return
            for action in actions:
                position = _position_after(action, position, deals)


@contextmanager
def _keyboard() -> Iterator[int]:
    """Stays in cbreak mode. `typer.getchar` would drop the keys pressed while a page is drawn."""
    descriptor = sys.stdin.fileno()
    before = termios.tcgetattr(descriptor)
    tty.setcbreak(descriptor)
    try:
        yield descriptor
    finally:
        termios.tcsetattr(descriptor, termios.TCSADRAIN, before)


def _position_after(action: str, position: int, deals: list[int]) -> int:
    last = len(deals) - 1
    targets = {
        "next": min(position + 1, last),
        "back": max(position - 1, 0),
        "next deal": next((n for n in range(position, last) if deals[n] > deals[position]), last),
        "previous deal": deals.index(deals[max(position - 1, 0)]),
        "start": 0,
        "end": last,
    }
    return targets.get(action, position)


def _page(console: Console, formatter: ReplayFormatter, step: ReplayStep) -> Group:
    body = Text("\n".join([*formatter.table_lines(step), "", *formatter.sentences(step)]))
    body.highlight_regex(_RED_CARD, "red")
    heading = Text(formatter.heading(step), style="bold", no_wrap=True, overflow="ellipsis")
    height = max(1, console.height - 2)
    lines = list(body.wrap(console, console.width))[:height]
    lines += [Text() for _ in range(height - len(lines))]
    return Group(heading, *lines, Text(_HELP, style="reverse", no_wrap=True))
