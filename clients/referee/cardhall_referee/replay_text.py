"""Writes each step of a replay, with every hand open, as lines of text or as JSON."""

from cardhall.v1.record_pb2 import MARK_KIND_STAND_IN, MARK_KIND_TIMEOUT, Record
from cardhall_games.cards import spell
from cardhall_games.events import DEALT
from cardhall_games.registry import AnyGame
from cardhall_games.views import HAND, Area, Zone
from cardhall_referee.output import printable
from cardhall_wire.replay import ReplayStep

_MARKS = {MARK_KIND_TIMEOUT: "out of time", MARK_KIND_STAND_IN: "by a stand-in bot"}
_LONGEST_NAME = 24


class ReplayFormatter:
    def __init__(self, game: AnyGame, record: Record) -> None:
        self._game = game
        self._record = record
        self._marks = {mark.move: _MARKS.get(mark.kind) for mark in record.marks}
        self._names = [
            printable(occupant.name[:_LONGEST_NAME])[:_LONGEST_NAME] or f"Seat {seat}"
            for seat, occupant in enumerate(record.occupants)
        ]

    def deal_at(self, step: ReplayStep) -> int:
        return self._game.view(step.state).deal

    def heading(self, step: ReplayStep) -> str:
        title = f"{self._game.name}, deal {self.deal_at(step)}"
        if not step.moves_made:
            return title
        position, mark = step.moves_made - 1, self._marks.get(step.moves_made - 1)
        move = printable(self._record.moves[position]) + (f" ({mark})" if mark else "")
        return f"{title}, move {step.moves_made} of {len(self._record.moves)}: seat {move}"

    def sentences(self, step: ReplayStep) -> list[str]:
        """What happened. The cards dealt are left out, since `table_lines` shows the hands."""
        sentences = [each.sentence(self._names) for each in step.events if each.kind != DEALT]
        if step.moves_made == len(self._record.moves):
            places = zip(self._game.standings(step.state).places, self._names, strict=True)
            sentences.append("Places: " + ", ".join(f"{n}. {name}" for n, name in sorted(places)))
        return sentences

    def table_lines(self, step: ReplayStep) -> list[str]:
        view, asked = self._game.view(step.state), self._game.asked(step.state)
        lines = [middle] if (middle := _summary(view.middle)) else []
        width = max(map(len, self._names))
        for seat, area in enumerate(view.seats):
            name = f"{'>' if seat in asked else ' '} {seat} {self._names[seat]:{width}}"
            lines.append(f"{name}  {self._hand(step, seat) or '-'}  ({_summary(area)})")
        return lines

    def as_json(self, step: ReplayStep) -> dict[str, object]:
        position = step.moves_made - 1
        standings = self._game.standings(step.state)
        return {
            "table": self._record.table,
            "moves_made": step.moves_made,
            "move": self._record.moves[position] if step.moves_made else None,
            "deal": self.deal_at(step),
            "events": [event.sentence(self._names) for event in step.events],
            "hands": [self._hand(step, seat) for seat in range(len(self._names))],
            "asked": sorted(self._game.asked(step.state)),
            "places": standings.places,
            "totals": standings.totals,
        }

    def _hand(self, step: ReplayStep, seat: int) -> str:
        return spell(self._game.private_view(step.state, seat).cards(HAND))


def _summary(area: Area) -> str:
    zones = [_zone_text(zone) for zone in area.zones if zone.name != HAND]
    counters = [f"{counter.label} {counter.value}" for counter in area.counters]
    return "; ".join(filter(None, [*counters, *zones, area.status]))


def _zone_text(zone: Zone) -> str:
    hidden = f"{zone.hidden} hidden" if zone.hidden else ""
    return f"{zone.label}: {' + '.join(filter(None, [spell(zone.cards), hidden])) or '-'}"
