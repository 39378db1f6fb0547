"""Pages that are for reading."""

from functools import partial
from typing import TypeVar

from cardhall_cli.tui.drawing.blocks import BLANK, Block, indented
from cardhall_cli.tui.page import Key, Page

Outcome = TypeVar("Outcome")

_WIDEST = 96


class Sheet(Page[Outcome]):
    """A column that is narrow enough to read, and scrolls."""

    _overflows = False

    def write(self, width: int) -> Block:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> Block:
        column = min(width - 3, _WIDEST)
        lines = indented(self.write(column), (width - column) // 2)
        if self._overflows != (len(lines) > height):
            self._overflows = not self._overflows
            self.call_later(self.redraw)  # for the footer, which was drawn first
        return [BLANK, *lines] if len(lines) < height else lines

    def standing_keys(self) -> list[Key]:
        return [*self.scrolling_keys(), *super().standing_keys()]

    def scrolling_keys(self) -> list[Key]:
        body = self.body
        return [
            Key("up", "", partial(body.scroll_up, animate=False)),
            Key("down", "scroll" * self._overflows, partial(body.scroll_down, animate=False)),
            Key("home", "", partial(body.scroll_home, animate=False)),
            Key("end", "", self.scroll_to_end),
        ]

    def scroll_to_end(self) -> None:
        self.body.scroll_end(animate=False)
