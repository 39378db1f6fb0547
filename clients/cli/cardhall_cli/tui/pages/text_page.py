"""Pages that are for reading."""

from functools import partial

from cardhall_cli.tui.drawing.blocks import indented
from cardhall_cli.tui.drawing.lines import BLANK, Block
from cardhall_cli.tui.keys import Key
from cardhall_cli.tui.navigation import Value
from cardhall_cli.tui.page import BasePage

_MAX_WIDTH = 96


class TextPage(BasePage[Value]):
    """One column of text, narrow enough to read, which scrolls. Subclasses override `draw_text`."""

    back_label = "back"  # for Esc; empty if the page binds that key itself
    _overflows = False

    def draw_text(self, width: int) -> Block:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> Block:
        column = min(width - 3, _MAX_WIDTH)
        lines = indented(self.draw_text(column), (width - column) // 2)
        if self._overflows != (len(lines) > height):
            self._overflows = not self._overflows
            self.call_later(self.redraw)  # the footer, drawn already, says whether it scrolls
        return [BLANK, *lines] if len(lines) < height else lines

    def common_keys(self) -> list[Key]:
        back = Key("escape", self.back_label, self.close, enabled=bool(self.back_label))
        return [*self.scrolling_keys(), back, *super().common_keys()]

    def scrolling_keys(self) -> list[Key]:
        body = self.body
        return [
            Key("up", "", partial(body.scroll_up, animate=False)),
            Key(
                "down",
                "scroll" if self._overflows else "",
                partial(body.scroll_down, animate=False),
            ),
            Key("home", "", partial(body.scroll_home, animate=False)),
            Key("end", "", self.scroll_to_end),
        ]

    def scroll_to_end(self) -> None:
        self.body.scroll_end(animate=False)
