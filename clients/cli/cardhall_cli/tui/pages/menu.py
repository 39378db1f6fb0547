"""A list to choose from, whose rows may also hold values to change."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from rich.cells import cell_len
from textual.geometry import Region
from textual.strip import Strip

from cardhall_cli.tui.drawing.blocks import hanging, width_of
from cardhall_cli.tui.drawing.lines import BLANK, Block, clickable, line, padded, text
from cardhall_cli.tui.drawing.styles import ACCENT, FAINT, MARKED, PLAIN, STRONG
from cardhall_cli.tui.keys import Action, Key
from cardhall_cli.tui.navigation import Value
from cardhall_cli.tui.page import BasePage
from cardhall_cli.tui.pages.text_page import TextPage
from cardhall_cli.tui.session import Session

_WIDEST_LABEL = 34


class Row(NamedTuple):
    label: str
    action: Action | None = None
    about: str = ""
    value: str = ""
    step: Callable[[int], object] | None = None  # changes the value, by -1 or 1
    section: str | None = None  # starts a section with this title, which may be empty


class Menu(TextPage[Value]):
    enter_label = "choose"

    def __init__(self, session: Session, heading: str) -> None:
        super().__init__(session, heading)
        self.position = 0
        self._highlighted = Region()

    def rows(self) -> Sequence[Row]:
        raise NotImplementedError

    def draw_intro(self, width: int) -> Block:
        return []

    def current(self) -> Row:
        rows = self.rows()
        return rows[min(self.position, len(rows) - 1)] if rows else Row("")

    def keys(self) -> list[Key]:
        row, has_several = self.current(), len(self.rows()) > 1
        keys = [
            Key("up", "", partial(self.move, -1), enabled=has_several),
            Key("down", "move", partial(self.move, 1), enabled=has_several),
        ]
        if row.step:
            keys.append(Key("left", "", partial(row.step, -1)))
            keys.append(Key("right", "change", partial(row.step, 1)))
        if row.action:
            keys.append(Key("enter", "" if row.step else self.enter_label, row.action))
        return keys

    def scrolling_keys(self) -> list[Key]:
        return []

    def move(self, by: int) -> None:
        self.position = (self.position + by) % len(self.rows())
        self.redraw()
        shown = self._highlighted if self.position else Region(0, 0, 1, self._highlighted.bottom)
        self.body.scroll_to_region(shown, animate=False)

    def clicked(self, part: str, which: int) -> None:
        self.position = which
        row = self.current()
        if part == "row" and row.action:
            self.run_action_once("enter", row.action)
        elif row.step:
            self.run_action_once(part, partial(row.step, -1 if part == "left" else 1))

    def draw_text(self, width: int) -> Block:
        rows, lines = self.rows(), self.draw_intro(width)
        if rows:
            self.position = min(self.position, len(rows) - 1)
        labels = min(width_of([text(row.label) for row in rows]), _WIDEST_LABEL)
        values = width_of([text(row.value) for row in rows])
        for number, row in enumerate(rows):
            start, is_current = len(lines), number == self.position
            if row.section is not None and lines:
                lines.append(BLANK)
            if row.section:
                lines.append(text(row.section, ACCENT))
            label = line(" ", padded(text(row.label), labels), " ")
            head = line(
                text("▶" if is_current else " ", ACCENT),
                label.apply_style(MARKED if is_current else STRONG),
                " ",
                _draw_value(row, number, values) if row.step else BLANK,
            )
            about = text(row.about, PLAIN if is_current else FAINT)
            lines += [clickable(strip, "row", number) for strip in hanging(head, about, width)]
            if is_current:
                self._highlighted = Region(0, start, 1, len(lines) - start)
        return lines


def _draw_value(row: Row, number: int, width: int) -> Strip:
    return line(
        clickable(text("‹ ", ACCENT), "left", number),
        text(row.value.center(width - cell_len(row.value) + len(row.value)), STRONG),
        clickable(text(" › ", ACCENT), "right", number),
        " ",
    )


class ChoiceMenu(Menu[Value]):
    """Closes with the value of the row that is chosen."""

    def __init__(
        self, session: Session, heading: str, choices: Sequence[tuple[str, str, Value]]
    ) -> None:
        """Each choice is a label, a few words about it, and a value."""
        super().__init__(session, heading)
        self._rows = [
            Row(label, partial(self.close, value), about) for label, about, value in choices
        ]

    def rows(self) -> Sequence[Row]:
        return self._rows


async def confirm(page: BasePage[Any], question: str, no: str, yes: str, cost: str) -> bool:
    """The cursor starts on `no`, so that a stray Enter does no harm."""
    answers = [(no, "", False), (yes, cost, True)]
    return bool(await page.open(ChoiceMenu(page.session, question, answers)))


def next_value(values: Sequence[Value], value: Value, by: int) -> Value:
    """The next value if `by` is 1, or the one before if it is -1. It wraps around."""
    return values[(values.index(value) + by) % len(values) if value in values else 0]
