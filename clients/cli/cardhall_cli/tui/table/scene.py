"""Lays the whole table out, as generously as the terminal allows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardhall.v1.cards_pb2 import Event
from cardhall_cli.tui.drawing.blocks import (
    BLANK,
    Block,
    beside,
    centred,
    clickable,
    flowed,
    framed,
    heightened,
    in_rows,
    indented,
    line,
    padded,
    text,
)
from cardhall_cli.tui.drawing.cards import Size, in_a_strip
from cardhall_cli.tui.drawing.look import ACCENT, FAINT
from cardhall_cli.tui.table.areas import Areas
from cardhall_cli.tui.table.draft import Draft, Held, held
from cardhall_cli.tui.table.hand import draw_hand
from cardhall_cli.tui.table.log import draw_latest

_ROOM_FOR_A_SIDE_LOG = 120
_NARROWEST_RING = 72
_NARROWEST_SEAT = 32
_TALLEST_MIDDLE = 20
_LARGE, _MEDIUM, _SMALL = Size


class Layout(NamedTuple):
    hand: Size
    piles: Size
    melds: Size
    log_lines: int
    boxed: bool = False
    ring: bool = True  # seats stand round the middle, not in a list above it
    terse: bool = False  # melds lose their labels and spaces


# The first that fits is used. If none does, the last one scrolls.
_LAYOUTS = (
    Layout(_LARGE, _LARGE, _MEDIUM, 5, boxed=True),
    Layout(_LARGE, _LARGE, _SMALL, 4, boxed=True),
    Layout(_MEDIUM, _MEDIUM, _SMALL, 4, boxed=True),
    Layout(_MEDIUM, _MEDIUM, _SMALL, 1),
    Layout(_MEDIUM, _MEDIUM, _SMALL, 2, ring=False),
    Layout(_MEDIUM, _SMALL, _SMALL, 1, ring=False),
    Layout(_MEDIUM, _SMALL, _SMALL, 1, ring=False, terse=True),
    Layout(_SMALL, _SMALL, _SMALL, 1, ring=False, terse=True),
)


@dataclass
class Squeeze:
    """A layout that had to be tightened stays so for the deal, or the table would keep jumping."""

    occasion: tuple[int, ...] = ()
    layout: int = 0


@dataclass(frozen=True)
class Scene:
    areas: Areas
    draft: Draft
    events: Sequence[Event]
    squeeze: Squeeze

    def draw(self, width: int, height: int) -> Block:
        if width < _ROOM_FOR_A_SIDE_LOG:
            return self._board(width, height, has_log=True)
        side = min(width * 3 // 10, 56)
        log = indented(self._log(side - 3, height - 2), 1)
        log += [BLANK] * (height - 2 - len(log))
        board = [padded(each, width - side) for each in self._board(width - side, height, False)]
        return beside([board, framed(log, side, FAINT, text("Log and chat"))])

    def _board(self, width: int, height: int, has_log: bool) -> Block:
        for layout in _LAYOUTS[self.squeeze.layout :]:
            if layout.ring and width < _NARROWEST_RING:
                continue
            log_lines = layout.log_lines * has_log
            if layout.boxed and height < 2 * layout.hand.height + 8 + log_lines:
                continue
            own = self._own(layout, width)
            others = self._others(layout, width, 0)
            spare = height - len(own) - len(others) - log_lines
            if spare >= 0:
                break
        self.squeeze.layout = min(_LAYOUTS.index(layout), len(_LAYOUTS) - 2)
        if layout.ring and (growth := (spare // 2 if has_log else spare - 1) // 2 * 2) > 0:
            others = self._others(layout, width, growth)
        rest = max(height - len(own) - len(others), log_lines)
        if not has_log:
            return heightened(others, len(others) + rest) + own
        log = indented(self._log(width - 2, rest), 2)
        return others + [BLANK] * (rest - len(log)) + log + own

    def _log(self, width: int, height: int) -> Block:
        lines = draw_latest(self.events, self.areas.update.table, self.areas.look, width, height)
        return [clickable(strip, "log", 0) for strip in lines]

    def _opponents(self) -> list[int]:
        """Clockwise, from the viewer's left."""
        update = self.areas.update
        count = len(update.table.occupants)
        if not update.HasField("seat"):
            return list(range(count))
        return [(update.seat + step) % count for step in range(1, count)]

    def _others(self, layout: Layout, width: int, growth: int) -> Block:
        if layout.ring:
            return self._ring(layout, width, growth)
        areas, column = self.areas, max(width // 2, min(width, _NARROWEST_SEAT))
        seats = [areas.seat_in_brief(seat, column) for seat in self._opponents()]
        rows = in_rows(([padded(strip, column) for strip in seat] for seat in seats), width, 0)
        middle = areas.middle(width, 0, layout.piles, layout.melds, terse=layout.terse)
        return [strip for row in rows for strip in row] + middle

    def _ring(self, layout: Layout, width: int, growth: int) -> Block:
        areas, seats, boxed = self.areas, self._opponents(), layout.boxed
        aside = 0 if len(seats) < 3 else 1 if len(seats) < 6 else 2
        side = min(width // 4 + boxed * 2, 30) if aside else width // 10
        across = seats[aside : len(seats) - aside]
        each = min(width // len(across), 44)
        top = [areas.seat(seat, each - 1, boxed=boxed) for seat in across]
        top = [[padded(strip, each) for strip in centred(seat, each)] for seat in top]
        sides = [
            [strip for seat in some for strip in areas.seat(seat, side - 1, boxed=boxed)]
            for some in (seats[:aside][::-1], seats[len(seats) - aside :])
        ]

        def middle(height: int) -> Block:
            return areas.middle(width - 2 * side, height, layout.piles, layout.melds, terse=False)

        least = max(layout.piles.height + 2, *map(len, sides))
        felt = middle(least)
        if growth:
            felt = middle(max(min(len(felt) + growth, _TALLEST_MIDDLE), len(felt)))
        left, right = (
            [padded(strip, side) for strip in indented(heightened(column, len(felt)), shift)]
            for shift, column in enumerate(sides)
        )
        return centred(beside(top), width) + beside([left, felt, right])

    def _own(self, layout: Layout, width: int) -> Block:
        update, look = self.areas.update, self.areas.look
        if not update.HasField("seat"):
            return []
        lines = self.areas.own_seat(width, terse=layout.terse)
        groups = [
            line(
                text(f"{number} ", ACCENT),
                in_a_strip((each.card if each else None for each in group), look),
            )
            for number, group in enumerate(self.draft.groups, 1)
        ]
        lines += indented(flowed(groups, width - 2, 1), 2)
        return lines + draw_hand(self.draft, self._new_cards(), layout.hand, look, width)

    def _new_cards(self) -> list[Held]:
        zones = self.areas.update.private_view.zones
        return held(card for zone in zones if zone.name == "new" for card in zone.cards)
