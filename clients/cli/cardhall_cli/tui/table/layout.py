"""Lays the whole table out, with cards as large as the terminal allows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardhall.v1.cards_pb2 import Event
from cardhall_cli.seats import own_seat
from cardhall_cli.tui.drawing.blocks import (
    beside,
    centred,
    centred_vertically,
    filled,
    flowed,
    framed,
    in_rows,
    indented,
)
from cardhall_cli.tui.drawing.cards import Size, inline_cards
from cardhall_cli.tui.drawing.lines import BLANK, Block, clickable, line, text
from cardhall_cli.tui.drawing.styles import ACCENT, FAINT
from cardhall_cli.tui.table.areas import AreaRenderer
from cardhall_cli.tui.table.hand import draw_hand
from cardhall_cli.tui.table.log import draw_latest
from cardhall_cli.tui.table.move_builder import MoveBuilder, hand_cards

_MIN_WIDTH_FOR_SIDE_LOG = 120
_MIN_RING_WIDTH = 72
_MIN_SEAT_WIDTH = 32
_MAX_MIDDLE_HEIGHT = 20
_LARGE, _MEDIUM, _SMALL = Size


class TableLayout(NamedTuple):
    hand: Size
    piles: Size
    melds: Size
    log_lines: int
    boxed: bool = False  # each seat has a frame
    ring: bool = True  # the seats are around the middle, not in a list above it
    terse: bool = False  # melds lose their labels and spaces


# The first that fits is used. If none does, the last one scrolls.
_LAYOUTS = (
    TableLayout(_LARGE, _LARGE, _MEDIUM, 5, boxed=True),
    TableLayout(_LARGE, _LARGE, _SMALL, 4, boxed=True),
    TableLayout(_MEDIUM, _MEDIUM, _SMALL, 4, boxed=True),
    TableLayout(_MEDIUM, _MEDIUM, _SMALL, 1),
    TableLayout(_MEDIUM, _MEDIUM, _SMALL, 2, ring=False),
    TableLayout(_MEDIUM, _SMALL, _SMALL, 1, ring=False),
    TableLayout(_MEDIUM, _SMALL, _SMALL, 1, ring=False, terse=True),
    TableLayout(_SMALL, _SMALL, _SMALL, 1, ring=False, terse=True),
)


@dataclass
class TableRenderer:
    areas: AreaRenderer
    builder: MoveBuilder
    events: Sequence[Event]
    first_layout: int = 0  # where the search of `_LAYOUTS` starts; `draw` sets it for next time

    def draw(self, width: int, height: int) -> Block:
        if width < _MIN_WIDTH_FOR_SIDE_LOG:
            return self._table(width, height, has_log=True)
        side = min(width * 3 // 10, 56)
        log = indented(self._log(side - 3, height - 2), 1)
        log += [BLANK] * (height - 2 - len(log))
        table = filled(self._table(width - side, height, has_log=False), width - side)
        return beside([table, framed(log, side, FAINT, text("Log and chat"))])

    def _table(self, width: int, height: int, has_log: bool) -> Block:
        for layout in _LAYOUTS[self.first_layout :]:
            log_lines = layout.log_lines if has_log else 0
            is_too_low = layout.boxed and height < 2 * layout.hand.height + 8 + log_lines
            if is_too_low or (layout.ring and width < _MIN_RING_WIDTH):
                continue
            own = self._own_seat(layout, width)
            others = self._ring(layout, width, 0) if layout.ring else self._list(layout, width)
            spare = height - len(own) - len(others) - log_lines
            if spare >= 0:
                break
        # The last layout is hard to read, so it is given up as soon as another fits.
        self.first_layout = min(_LAYOUTS.index(layout), len(_LAYOUTS) - 2)
        # The middle takes half of the spare lines, or nearly all if the log is at the side.
        if layout.ring and (growth := (spare // 2 if has_log else spare - 1) // 2 * 2) > 0:
            others = self._ring(layout, width, growth)
        rest = max(height - len(own) - len(others), log_lines)
        if not has_log:
            return centred_vertically(others, len(others) + rest) + own
        log = indented(self._log(width - 2, rest), 2)
        return others + [BLANK] * (rest - len(log)) + log + own

    def _log(self, width: int, height: int) -> Block:
        lines = draw_latest(self.events, self.areas.update.table, self.areas.look, width, height)
        return [clickable(strip, "log", 0) for strip in lines]

    def _opponents(self) -> list[int]:
        """Clockwise, from the viewer's left."""
        own, count = own_seat(self.areas.update), len(self.areas.update.table.occupants)
        return list(range(count)) if own is None else [*range(own + 1, count), *range(own)]

    def _list(self, layout: TableLayout, width: int) -> Block:
        areas, column = self.areas, max(width // 2, min(width, _MIN_SEAT_WIDTH))
        seats = (filled(areas.brief_seat(seat, column), column) for seat in self._opponents())
        middle = areas.middle(width, 0, layout.piles, layout.melds, terse=layout.terse)
        return [strip for row in in_rows(seats, width, 0) for strip in row] + middle

    def _ring(self, layout: TableLayout, width: int, growth: int) -> Block:
        """Seats to the left of the middle, above it and to its right. `growth` makes it taller."""
        areas, seats, boxed = self.areas, self._opponents(), layout.boxed
        per_side = min(len(seats) // 3, 2)
        side = min(width // 4 + (2 if boxed else 0), 30) if per_side else width // 10
        across = seats[per_side : len(seats) - per_side]
        each = min(width // len(across), 44)
        top = [filled(centred(areas.seat(seat, each - 1, boxed), each), each) for seat in across]
        left, right = (
            [strip for seat in column for strip in areas.seat(seat, side - 1, boxed)]
            for column in (seats[:per_side][::-1], seats[len(seats) - per_side :])
        )
        height = max(layout.piles.height + 2, len(left), len(right))
        middle = areas.middle(width - 2 * side, height, layout.piles, layout.melds)
        if (height := min(len(middle) + growth, _MAX_MIDDLE_HEIGHT)) > len(middle):
            middle = areas.middle(width - 2 * side, height, layout.piles, layout.melds)
        left = filled(centred_vertically(left, len(middle)), side)
        right = filled(indented(centred_vertically(right, len(middle)), 1), side)
        return centred(beside(top), width) + beside([left, middle, right])

    def _own_seat(self, layout: TableLayout, width: int) -> Block:
        update, look = self.areas.update, self.areas.look
        if not update.HasField("seat"):
            return []
        groups = []
        for number, group in enumerate(self.builder.groups, 1):
            cards = inline_cards((each.card if each else None for each in group), look)
            groups.append(line(text(f"{number} ", ACCENT), cards))
        zones = update.private_view.zones
        new = hand_cards(card for zone in zones if zone.name == "new" for card in zone.cards)
        return [
            *self.areas.own_seat(width, terse=layout.terse),
            *indented(flowed(groups, width - 2, 1), 2),
            *draw_hand(self.builder, new, layout.hand, look, width),
        ]
