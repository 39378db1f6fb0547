"""Builds one change to a table: its new state and its log entry, ready to be committed."""

import random
from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from cardhall_engine.table import events
from cardhall_engine.table.attendance import settle_attendance
from cardhall_engine.table.model import LogEntry, RecordedMove, Status, Table
from cardhall_games.events import DEAL_STARTED, Event
from cardhall_games.game import Step
from cardhall_games.moves import Seat
from cardhall_wire.records import RecordingChance

# No real match comes near this, but endless raising could otherwise fill Redis.
MOST_STEPS = 200_000

# Players see the tags, so a separate generator keeps them from predicting the bots' pauses.
_tags = random.Random()


class Change(Struct, frozen=True):
    table: Table
    entry: LogEntry | None  # None if nothing is logged, as for a sealed answer
    moves: tuple[RecordedMove, ...]
    cuts_log: bool = False  # the entry replaces all from its own place on


class TableTransaction:
    def __init__(self, table: Table, now: int) -> None:
        self.table = replace(table, revision=table.revision + 1, tag=_tags.randbytes(4).hex())
        self.now = now
        self.chance = RecordingChance(table.seed)
        self._before = table
        self._was_deserted = table.is_deserted
        self._cuts_log = False
        self._events: list[Event] = []
        self._moves: list[RecordedMove] = []
        self._answers: tuple[RecordedMove, ...] = ()

    def add_event(self, event: Event) -> None:
        self._events.append(event)

    def update_seat(self, seat: Seat, **changes: object) -> None:
        occupants = list(self.table.seats)
        occupants[seat] = replace(occupants[seat], **changes)
        self.table.seats = tuple(occupants)

    def update_hosting(self, **changes: object) -> None:
        self.table.hosting = replace(self.table.hosting, **changes)

    def cut_log(self, entries_kept: int) -> None:
        self.table.sequence, self._cuts_log = entries_kept, True

    def record(self, played: RecordedMove, step: Step[Any]) -> None:
        table = self.table
        self._moves.append(played)
        table.held += (played,)
        if step.held:
            table.state = step.state
        else:
            self._release_answers()
            self.advance(step)

    def advance(self, step: Step[Any]) -> None:
        """Move on to the game's next prompt, or to its end."""
        table, setup, game = self.table, self.table.setup, self.table.game
        self._events += step.events
        table.state, table.held, table.bots_due_at = step.state, (), 0
        table.asked = tuple(sorted(game.asked(step.state)))
        if not table.asked:
            self.end(Status.FINISHED, events.won(game.standings(step.state)))
            return
        if table.step >= MOST_STEPS:
            self.end(Status.ABANDONED, events.too_long(MOST_STEPS))
            return
        table.step += 1
        table.step_tag = table.tag
        self.start_clock(setup.turn_ms)

    def carry_on(self, event: Event) -> None:
        """End a pause. The prompt gets a new id, so that clients and bots answer it afresh."""
        left_ms = self.table.hosting.left_ms
        self.update_hosting(paused=False, left_ms=0)
        self.table.step_tag = self.table.tag
        self.start_clock(left_ms)
        self.add_event(event)

    def start_clock(self, time_ms: int) -> None:
        hosting = self.table.hosting
        runs = time_ms and not (hosting.paused or hosting.unattended)
        self.table.asked_at = self.now
        self.set_deadline(self.now + time_ms if runs else 0)

    def set_deadline(self, deadline: int) -> None:
        self.table.deadline = deadline
        if not (self._was_deserted and self.table.setup.deserted_ms and self.table.is_deserted):
            self.table.abandon_at = max(self.now, deadline) + self.table.setup.abandon_ms

    def end(self, status: Status, event: Event) -> None:
        table = self.table
        if table.held:  # their players were told that they are stored, so log them
            self._release_answers()
        table.status, table.ended_at = status, self.now
        table.asked, table.held, table.deadline = (), (), 0
        self.update_hosting(paused=False, unattended=False, latecomers=())
        self.add_event(event)

    def finish(self) -> Change:
        table = self.table
        if table.seats is not self._before.seats:
            settle_attendance(self, self._before)
        if (deserted_ms := table.setup.deserted_ms) and table.is_deserted:
            table.abandon_at = min(table.abandon_at, self.now + deserted_ms)
        elif self._was_deserted and not table.is_deserted:
            self.set_deadline(table.deadline)
            table.bots_due_at = 0  # their turns are sent afresh, now that someone waits for them
        if not table.bots_awaited:
            table.bots_due_at = 0
        elif not table.bots_due_at:
            # A random pause, so that a quick answer doesn't show that a bot had no choice.
            pause = table.setup.bot_pause_ms * random.uniform(0.5, 1.5)
            table.bots_due_at = self.now + round(pause)
        is_logged = self._events or self._answers or not table.sequence
        return Change(table, self._log() if is_logged else None, tuple(self._moves), self._cuts_log)

    def _release_answers(self) -> None:
        """In seat order, so that the log doesn't show who was quickest."""
        self._answers = tuple(sorted(self.table.held, key=attrgetter("seat")))

    def _log(self) -> LogEntry:
        table = self.table
        table.sequence += 1
        table.entry_tag = table.tag
        if any(event.kind == DEAL_STARTED for event in self._events):
            table.deal_began = table.sequence
        shuffles = [(each.deal, each.number, each.cards) for each in self.chance.shuffles]
        elapsed_ms = self.now - table.setup.created_at
        return LogEntry(table.tag, tuple(self._events), self._answers, tuple(shuffles), elapsed_ms)
