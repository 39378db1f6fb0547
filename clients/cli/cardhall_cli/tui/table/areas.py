"""The seats and the middle of the table, drawn from their zones, counters and status."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.style import Style
from textual.strip import Strip

from cardhall.v1.cards_pb2 import Area, Counter, Zone
from cardhall.v1.table_pb2 import Update
from cardhall_cli.text import counted
from cardhall_cli.tui.drawing.blocks import (
    BLANK,
    Block,
    beside,
    centred,
    clickable,
    filled,
    flowed,
    framed,
    heightened,
    in_rows,
    indented,
    line,
    shortened,
    text,
    width_of,
    wrapped,
)
from cardhall_cli.tui.drawing.cards import Size, back, fan, in_a_strip, sentence
from cardhall_cli.tui.drawing.look import (
    ACCENT,
    ALARM,
    CARD_BACKS,
    FAINT,
    FELT,
    GOLD,
    GOOD,
    MARKED,
    PLAIN,
    STITCH,
    STRONG,
    Look,
)

_LITTLE_TIME_SECONDS = 10
_LONGEST_OWNER = 10
_ROOMY_SEAT = 24
_SHORTEST_NAME = 12


@dataclass(frozen=True)
class Areas:
    update: Update
    look: Look
    seconds_left: int | None
    targets: Sequence[int]  # those that the player's cards fit
    target: int  # the one that is aimed at

    def seat(self, seat: int, width: int, *, boxed: bool) -> Block:
        if not boxed:
            return [self._name(seat, width), *indented(self._holdings(seat, width - 2), 2)]
        backs = text("▌" * min(self._cards_held(seat), width - 4), CARD_BACKS)
        inside = [backs, *self._holdings(seat, width - 4)]
        edge = ACCENT if seat in self.update.asked else FAINT
        return framed(indented(inside, 1), width, edge, self._name(seat, width - 4, indent=""))

    def seat_in_brief(self, seat: int, width: int) -> Block:
        """Its later counters are left out, if that is what it takes to fit one line."""
        zones = [self._small(zone, terse=True) for zone in self._laid_out(seat)]
        for terse, longest in (False, width), (True, width), (True, _SHORTEST_NAME):
            name = self._name(seat, longest, terse=True)
            lines = flowed([line(name, ":"), *self._figures(seat, terse=terse)], width, 1)
            if len(lines) == 1:
                break
        return lines + indented(flowed(zones, width - 2, 1), 2)

    def own_seat(self, width: int, *, terse: bool) -> Block:
        seat, private = self.update.seat, self.update.private_view
        status = sentence(private.status, self.look).apply_style(GOOD)
        figures = [*self._figures(seat)[1:], *map(_counter, private.counters), status]
        aids = [self._small(zone, terse) for zone in private.zones[1:] if zone.name != "new"]
        name = self._name(seat, width, "You")
        public = [self._small(zone, terse) for zone in self._laid_out(seat)]
        zones = [*aids, *(line(text("Face up: ", FAINT), each) for each in public[:1]), *public[1:]]
        first, *rest = flowed([name.crop(2), *figures, *zones], width - 2)
        return [line(name.crop(0, 2), first), *indented(rest, 2)]

    def middle(self, width: int, height: int, piles: Size, melds: Size, *, terse: bool) -> Block:
        """`melds` is the size for the zones that a move can name."""
        area, room = self.update.view.middle, width - 4
        rows: list[Block] = []
        sizes = [(zone, melds if zone.target else piles) for zone in area.zones]
        large = [self._large(zone, size, room) for zone, size in sizes if size is not Size.SMALL]
        small = [self._small(zone, terse, room) for zone, size in sizes if size is Size.SMALL]
        rows += in_rows(large, room, 2)
        rows.append(flowed(small, room))
        status = text(area.status[:1].upper() + area.status[1:], GOLD)
        counters = flowed(map(_counter, area.counters), room)
        if status.cell_length > room:
            rows[:0], status = ([each] for each in wrapped(status, room)), BLANK
        rows += ([each] for each in counters[:-1])
        inside = [strip for row in rows for strip in centred(row, width - 2)]
        foot = counters[-1] if counters else BLANK
        return filled(
            framed(heightened(inside, height - 2), width, STITCH, status, foot), width, FELT
        )

    def _name(
        self, seat: int, width: int, called: str = "", *, indent: str = "  ", terse: bool = False
    ) -> Strip:
        occupant, is_asked = self.update.table.occupants[seat], seat in self.update.asked
        clock = BLANK
        if is_asked and self.seconds_left is not None:
            is_short = self.seconds_left <= _LITTLE_TIME_SECONDS
            clock = line(" ", text(f"{self.seconds_left}s", ALARM if is_short else ACCENT))
        kind = occupant.bot_level * (not terse) if occupant.bot_level else "bot" * occupant.bot
        marker = text("▶ " if is_asked else indent, ACCENT)
        after = line(text(f" {kind}" if kind else "", FAINT), clock)
        name = text(called or occupant.name, ACCENT if is_asked else STRONG)
        return line(marker, shortened(name, width - marker.cell_length - after.cell_length), after)

    def _holdings(self, seat: int, width: int) -> Block:
        pieces = self._figures(seat)
        for zone in self._laid_out(seat):
            whole = self._small(zone, terse=False)
            apart = [self._label(zone, PLAIN), in_a_strip(zone.cards, self.look)]
            pieces += [whole] if whole.cell_length <= width else apart
        return flowed(pieces, width, 1 if width < _ROOMY_SEAT else 2)

    def _figures(self, seat: int, *, terse: bool = False) -> list[Strip]:
        """The number of cards comes first."""
        area, occupant = self._area(seat), self.update.table.occupants[seat]
        is_dealt = self.update.HasField("view")
        notes = ["away"] * occupant.away + ["not here yet"] * (not (is_dealt or occupant.seated))
        is_dealer = is_dealt and seat == self.update.view.dealer
        return [
            text(counted(self._cards_held(seat), "card") if area.zones else ""),
            *(_counter(each) for each in area.counters[: 1 if terse else None]),
            *(text(note, GOOD) for note in [area.status, *notes]),
            text("dealer" * (is_dealer and not terse), FAINT),
        ]

    def _cards_held(self, seat: int) -> int:
        return sum(zone.hidden for zone in self._area(seat).zones if zone.name == "hand")

    def _area(self, seat: int) -> Area:
        return self.update.view.seats[seat] if self.update.HasField("view") else Area()

    def _laid_out(self, seat: int) -> list[Zone]:
        return [zone for zone in self._area(seat).zones if zone.cards or zone.name != "hand"]

    def _small(self, zone: Zone, terse: bool, width: int = 0) -> Strip:
        """Its owner is named if there is room for that in `width`."""
        cards = in_a_strip(zone.cards, self.look, tight=terse)
        head = line(self._number(zone), ":") if terse and zone.target else self._label(zone, PLAIN)
        parts = line(head, " " * (not (terse and zone.target)), cards)
        if rest := _face_down(zone):
            parts = line(parts, " " * bool(zone.cards), rest)
        owned = line(parts, " ", self._owner(zone))
        if self._owner(zone) and not terse and owned.cell_length <= width:
            parts = owned
        return clickable(parts, "target", zone.target) if zone.target else parts

    def _label(self, zone: Zone, style: Style) -> Strip:
        label = text(sentence(zone.label, self.look).text, style)
        return line(self._number(zone), " ", label) if zone.target else label

    def _large(self, zone: Zone, size: Size, width: int) -> Block:
        notes = filter(None, [self._owner(zone), _face_down(zone)])
        label = [self._label(zone, STRONG), *map(text, notes)]
        room = min(width - width_of(label) - 1, size.width + 4 * (len(zone.cards) - 1))
        cards = fan(zone.cards, size, self.look, room) if zone.cards else back(size, self.look)
        block = beside([heightened(label, size.height), cards], 1)
        return [clickable(each, "target", zone.target) for each in block] if zone.target else block

    def _number(self, zone: Zone) -> Strip:
        if not zone.target:
            return BLANK
        if zone.target == self.target:
            return text(f"▶{zone.target}", GOLD + MARKED)
        fits = zone.target in self.targets
        return text(f"{'›' if fits else '#'}{zone.target}", GOLD if fits else PLAIN)

    def _owner(self, zone: Zone) -> str:
        if not zone.HasField("seat"):
            return ""
        if self.update.HasField("seat") and zone.seat == self.update.seat:
            return "(you)"
        name = text(self.update.table.occupants[zone.seat].name)
        return f"({shortened(name, _LONGEST_OWNER).text})"


def _counter(counter: Counter) -> Strip:
    return line(f"{counter.label} ", text(str(counter.value), STRONG))


def _face_down(zone: Zone) -> str:
    if not zone.hidden:
        return ""
    return f"{zone.hidden} below" if zone.cards else counted(zone.hidden, "card")
