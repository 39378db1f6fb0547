"""The seats and the middle of the table, drawn from their zones, counters and status."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from textual.strip import Strip

from cardhall.v1.cards_pb2 import Area, Counter, Zone
from cardhall.v1.table_pb2 import Update
from cardhall_cli.durations import DAY, HOUR
from cardhall_cli.seats import own_seat
from cardhall_cli.text import applicable, capitalised, counted
from cardhall_cli.tui.drawing import blocks, styles
from cardhall_cli.tui.drawing.blocks import flowed, indented
from cardhall_cli.tui.drawing.cards import Size, back, card_text, fan, inline_cards
from cardhall_cli.tui.drawing.lines import BLANK, Block, clickable, line, shortened, text, wrapped
from cardhall_cli.tui.drawing.styles import ACCENT, FAINT, GOLD, GOOD, PLAIN, STRONG, Look

_LOW_CLOCK_SECONDS = 10
_MAX_OWNER_WIDTH = 10
_WIDE_SEAT = 24
_MIN_NAME_WIDTH = 12


@dataclass(frozen=True)
class AreaRenderer:
    update: Update
    look: Look
    seconds_left: int | None
    targets: Sequence[int]  # those that the picked cards fit
    target: int  # the one that is selected
    offline: Collection[int] = ()  # seats

    def seat(self, seat: int, width: int, boxed: bool) -> Block:
        if not boxed:
            return [self._name(seat, width), *indented(self._details(seat, width - 2), 2)]
        backs = text("▌" * min(self._cards_held(seat), width - 4), styles.CARD_BACKS)
        inside = indented([backs, *self._details(seat, width - 4)], 1)
        name = self._name(seat, width - blocks.TITLE_MARGIN, indent="")
        return blocks.framed(inside, width, ACCENT if seat in self.update.asked else FAINT, name)

    def brief_seat(self, seat: int, width: int) -> Block:
        """To fit one line, it drops all counters but the first, and then shortens the name."""
        zones = [self._inline_zone(zone, terse=True) for zone in self._visible_zones(seat)]
        for terse, name_width in (False, width), (True, width), (True, _MIN_NAME_WIDTH):
            name = self._name(seat, name_width, terse=True)
            lines = flowed([line(name, ":"), *self._figures(seat, terse=terse)], width, 1)
            if len(lines) == 1:
                break
        return lines + indented(flowed(zones, width - 2, 1), 2)

    def own_seat(self, width: int, *, terse: bool) -> Block:
        """All that is in front of the player, apart from the hand."""
        seat, private = self.update.seat, self.update.private_view
        status = card_text(private.status, self.look).apply_style(GOOD)
        figures = [*self._figures(seat)[1:], *map(_counter, private.counters), status]
        zones = [self._inline_zone(zone, terse) for zone in private.zones[1:] if zone.name != "new"]
        if face_up := [self._inline_zone(zone, terse) for zone in self._visible_zones(seat)]:
            zones += [line(text("Face up: ", FAINT), face_up[0]), *face_up[1:]]
        name = self._name(seat, width, "You")
        first, *rest = flowed([name.crop(2), *figures, *zones], width - 2)
        return [line(name.crop(0, 2), first), *indented(rest, 2)]

    def middle(
        self, width: int, height: int, piles: Size, melds: Size, terse: bool = False
    ) -> Block:
        """`melds` is the size of the zones that a move can target, and `piles` of the others."""
        area, room, border_room = self.update.view.middle, width - 4, width - blocks.TITLE_MARGIN
        sizes = [(zone, melds if zone.target else piles) for zone in area.zones]
        large = [self._large_zone(zone, size, room) for zone, size in sizes if size != Size.SMALL]
        small = [self._inline_zone(zone, terse, room) for zone, size in sizes if size == Size.SMALL]
        rows = [*blocks.in_rows(large, room, 2), flowed(small, room)]
        title = text(capitalised(area.status), GOLD)
        if title.cell_length > border_room:
            rows, title = [[each] for each in wrapped(title, room)] + rows, BLANK
        *counters, foot = flowed(map(_counter, area.counters), border_room) or [BLANK]
        rows += ([each] for each in counters)
        inside = [strip for row in rows for strip in blocks.centred(row, width - 2)]
        inside = blocks.centred_vertically(inside, height - 2)
        frame = blocks.framed(
            inside, width, styles.FELT_BORDER, title, foot.apply_style(styles.FELT)
        )
        return blocks.filled(frame, width, styles.FELT)

    def _name(
        self, seat: int, width: int, called: str = "", *, indent: str = "  ", terse: bool = False
    ) -> Strip:
        occupant, is_asked = self.update.table.occupants[seat], seat in self.update.asked
        after = BLANK
        if occupant.bot_level and not terse:
            after = text(f" {occupant.bot_level}", FAINT)
        elif occupant.bot and not occupant.bot_level:
            after = text(" bot", FAINT)
        if is_asked and self.seconds_left is not None:
            style = styles.ALARM if self.seconds_left <= _LOW_CLOCK_SECONDS else ACCENT
            after = line(after, " ", text(_clock(self.seconds_left), style))
        marker = text("▶ " if is_asked else indent, ACCENT)
        name = text(called or occupant.name, ACCENT if is_asked else STRONG)
        return line(marker, shortened(name, width - marker.cell_length - after.cell_length), after)

    def _details(self, seat: int, width: int) -> Block:
        pieces = self._figures(seat)
        for zone in self._visible_zones(seat):
            whole = self._inline_zone(zone, terse=False)
            apart = [self._label(zone), inline_cards(zone.cards, self.look)]
            pieces += [whole] if whole.cell_length <= width else apart
        return flowed(pieces, width, 1 if width < _WIDE_SEAT else 2)

    def _figures(self, seat: int, *, terse: bool = False) -> list[Strip]:
        """The number of cards, then the counters and the notes."""
        area, occupant = self._area(seat), self.update.table.occupants[seat]
        is_dealt = self.update.HasField("view")
        is_late, is_offline = not (is_dealt or occupant.seated), seat in self.offline
        notes = applicable({"away": occupant.away, "not here yet": is_late, "offline": is_offline})
        is_dealer = is_dealt and seat == self.update.view.dealer
        return [
            text(counted(self._cards_held(seat), "card") if area.zones else ""),
            *map(_counter, area.counters[:1] if terse else area.counters),
            *(text(note, GOOD) for note in [area.status, *notes]),
            text("dealer" if is_dealer and not terse else "", FAINT),
        ]

    def _cards_held(self, seat: int) -> int:
        return sum(zone.hidden for zone in self._area(seat).zones if zone.name == "hand")

    def _area(self, seat: int) -> Area:
        return self.update.view.seats[seat] if self.update.HasField("view") else Area()

    def _visible_zones(self, seat: int) -> list[Zone]:
        return [zone for zone in self._area(seat).zones if zone.cards or zone.name != "hand"]

    def _inline_zone(self, zone: Zone, terse: bool, width: int = 0) -> Strip:
        """A zone on one line. Its owner is named if that fits in `width`."""
        head = (
            line(self._number(zone), ":") if terse and zone.target else line(self._label(zone), " ")
        )
        drawn = line(head, inline_cards(zone.cards, self.look, tight=terse))
        if hidden := _hidden_cards(zone):
            drawn = line(drawn, " " if zone.cards else "", hidden)
        with_owner = line(drawn, " ", self._owner(zone))
        if self._owner(zone) and not terse and with_owner.cell_length <= width:
            drawn = with_owner
        return clickable(drawn, "target", zone.target) if zone.target else drawn

    def _large_zone(self, zone: Zone, size: Size, width: int) -> Block:
        notes = filter(None, [self._owner(zone), _hidden_cards(zone)])
        label = [self._label(zone).apply_style(STRONG), *map(text, notes)]
        room = min(width - blocks.width_of(label) - 1, size.width + 4 * (len(zone.cards) - 1))
        cards = fan(zone.cards, size, self.look, room) if zone.cards else back(size, self.look)
        block = blocks.beside([blocks.centred_vertically(label, size.height), cards], 1)
        return [clickable(each, "target", zone.target) for each in block] if zone.target else block

    def _label(self, zone: Zone) -> Strip:
        label = text(card_text(zone.label, self.look).text)
        return line(self._number(zone), " ", label) if zone.target else label

    def _number(self, zone: Zone) -> Strip:
        if zone.target == self.target:
            return text(f"▶{zone.target}", GOLD + styles.MARKED)
        fits = zone.target in self.targets
        return text(f"{'›' if fits else '#'}{zone.target}", GOLD if fits else PLAIN)

    def _owner(self, zone: Zone) -> str:
        if not zone.HasField("seat"):
            return ""
        name = (
            "you"
            if zone.seat == own_seat(self.update)
            else self.update.table.occupants[zone.seat].name
        )
        return f"({shortened(text(name), _MAX_OWNER_WIDTH).text})"


def _clock(seconds: int) -> str:
    """A long clock is given to the nearest unit, since it shares a line with the name."""
    for unit, length in ("day", DAY), ("hour", HOUR), ("minute", 60):
        if seconds >= 2 * length:
            return counted(round(seconds / length), unit)
    return f"{seconds}s"


def _counter(counter: Counter) -> Strip:
    return line(f"{counter.label} ", text(str(counter.value), STRONG))


def _hidden_cards(zone: Zone) -> str:
    if not zone.hidden:
        return ""
    return f"{zone.hidden} below" if zone.cards else counted(zone.hidden, "card")
