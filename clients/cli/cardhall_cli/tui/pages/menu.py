"""A list to choose from, whose rows may also hold values to change."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from textual.geometry import Region
from textual.strip import Strip

from cardhall_cli.tui.drawing.blocks import (
    BLANK,
    Block,
    clickable,
    hanging,
    line,
    padded,
    text,
    width_of,
)
from cardhall_cli.tui.drawing.look import ACCENT, FAINT, MARKED, PLAIN, STRONG
from cardhall_cli.tui.page import Action, Key
from cardhall_cli.tui.pages.sheet import Sheet
from cardhall_cli.tui.session import Session

Outcome = TypeVar("Outcome")

_WIDEST_LABEL = 34


class Row(NamedTuple):
    label: str
    action: Action | None = None
    about: str = ""
    value: str = ""
    step: Callable[[int], object] | None = None  # changes the value, by -1 or 1
    section: str | None = None  # a gap above it, with this title if there is one


class Menu(Sheet[Outcome]):
    enter_label = "choose"

    def __init__(self, session: Session, heading: str) -> None:
        super().__init__(session, heading)
        self.position = 0
        self._highlighted = Region()

    def rows(self) -> Sequence[Row]:
        raise NotImplementedError

    def preface(self, width: int) -> Block:
        return []

    def current(self) -> Row:
        rows = self.rows()
        return rows[min(self.position, len(rows) - 1)] if rows else Row("")

    def keys(self) -> list[Key]:
        row, keys = self.current(), []
        if len(self.rows()) > 1:
            keys += [
                Key("up", "", partial(self.move, -1)),
                Key("down", "move", partial(self.move, 1)),
            ]
        if row.step:
            keys += [
                Key("left", "", partial(row.step, -1)),
                Key("right", "change", partial(row.step, 1)),
            ]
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
            self.attempt("enter", row.action)
        elif row.step:
            self.attempt(part, partial(row.step, -1 if part == "left" else 1))

    def write(self, width: int) -> Block:
        rows, lines = self.rows(), self.preface(width)
        if rows:
            self.position = min(self.position, len(rows) - 1)
        labels = min(width_of([text(row.label) for row in rows]), _WIDEST_LABEL)
        values = width_of([text(row.value) for row in rows])
        for number, row in enumerate(rows):
            start, is_current = len(lines), number == self.position
            if row.section is not None:
                lines += [BLANK] * bool(lines) + [text(row.section, ACCENT)] * bool(row.section)
            label = line(" ", padded(text(row.label), labels), " ")
            head = line(
                text("▶" if is_current else " ", ACCENT),
                label.apply_style(MARKED if is_current else STRONG),
                " ",
                _draw_value(row, number, values) if row.step else BLANK,
            )
            about = text(row.about, PLAIN if is_current else FAINT)
            lines += [_as_row(strip, number) for strip in hanging(head, about, width)]
            if is_current:
                self._highlighted = Region(0, start, 1, len(lines) - start)
        return lines


def _as_row(strip: Strip, number: int) -> Strip:
    return clickable(strip, "row", number)


def _draw_value(row: Row, number: int, width: int) -> Strip:
    return line(
        clickable(text("‹ ", ACCENT), "left", number),
        text(row.value.center(width), STRONG),
        clickable(text(" › ", ACCENT), "right", number),
        " ",
    )


class Choices(Menu[Outcome]):
    """Closes with the value of the row that is chosen."""

    def __init__(
        self, session: Session, heading: str, choices: Sequence[tuple[str, str, Outcome]]
    ) -> None:
        """Each choice is a label, a few words about it, and a value."""
        super().__init__(session, heading)
        self._rows = [
            Row(label, partial(self.close, value), about) for label, about, value in choices
        ]

    def rows(self) -> Sequence[Row]:
        return self._rows


def stepped(values: Sequence[Outcome], value: Outcome, by: int) -> Outcome:
    """The next value, or the one before, going round."""
    return values[(values.index(value) + by) % len(values) if value in values else 0]
