"""A change to a table, while it is being made."""

import random
from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from cardhall_engine.table import events
from cardhall_engine.table.model import Entry, Played, Status, Table
from cardhall_games.events import DEAL_STARTED, Event
from cardhall_games.game import Step
from cardhall_games.moves import Seat
from cardhall_wire.records import RecordingChance

# Far past any real match, but a raising war could otherwise fill Redis and outgrow any record.
MOST_STEPS = 200_000
# Bots play slowly at a deserted table, which must not let its players put off a rated loss.
DESERTED_RATED_MS = 10 * 60 * 1000

# Everyone sees the tags, so they come from a generator that decides nothing else.
_tags = random.Random()


class Change(Struct, frozen=True):
    table: Table
    entry: Entry | None  # None when viewers aren't to hear of it, as with a sealed answer
    moves: tuple[Played, ...]


class Draft:
    def __init__(self, table: Table, now: int) -> None:
        self.table = replace(table, revision=table.revision + 1, tag=_tags.randbytes(4).hex())
        self.now = now
        self.chance = RecordingChance(table.seed)
        self._was_deserted = table.is_deserted
        self._events: list[Event] = []
        self._moves: list[Played] = []
        self._answers: tuple[Played, ...] = ()

    def tell(self, event: Event) -> None:
        self._events.append(event)

    def update_chair(self, seat: Seat, **changes: object) -> None:
        chairs = list(self.table.chairs)
        chairs[seat] = replace(chairs[seat], **changes)
        self.table.chairs = tuple(chairs)

    def record(self, played: Played, step: Step[Any]) -> None:
        table = self.table
        self._moves.append(played)
        table.held += (played,)
        if step.held:
            table.state = step.state
        else:
            self._release_answers()
            self.advance(step)

    def advance(self, step: Step[Any]) -> None:
        """Move on to the game's next question, or to its end."""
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
        self.set_deadline(self.now + setup.turn_ms if setup.turn_ms else 0)

    def set_deadline(self, deadline: int) -> None:
        self.table.deadline = deadline
        if not (self._was_deserted and self.table.setup.rated and self.table.is_deserted):
            self.table.abandon_at = max(self.now, deadline) + self.table.setup.abandon_ms

    def end(self, status: Status, event: Event) -> None:
        table = self.table
        if table.held:  # they were acknowledged, so the record must have them
            self._release_answers()
        table.status, table.ended_at = status, self.now
        table.asked, table.held, table.deadline = (), (), 0
        self.tell(event)

    def finish(self) -> Change:
        table = self.table
        if table.setup.rated and table.is_deserted:
            table.abandon_at = min(table.abandon_at, self.now + DESERTED_RATED_MS)
        elif self._was_deserted and not table.is_deserted:
            self.set_deadline(table.deadline)
            table.bots_due_at = 0  # their turns are sent afresh, now that someone waits for them
        if not table.bots_owing:
            table.bots_due_at = 0
        elif not table.bots_due_at:
            # A random pause, so that a quick answer doesn't show that a bot had no choice.
            pause = table.setup.bot_pause_ms * random.uniform(0.5, 1.5)
            table.bots_due_at = self.now + round(pause)
        is_news = self._events or self._answers or not table.sequence
        return Change(table, self._log() if is_news else None, tuple(self._moves))

    def _release_answers(self) -> None:
        """In seat order, so that the log doesn't show who was quickest."""
        self._answers = tuple(sorted(self.table.held, key=attrgetter("seat")))

    def _log(self) -> Entry:
        table = self.table
        table.sequence += 1
        table.entry_tag = table.tag
        if any(event.kind == DEAL_STARTED for event in self._events):
            table.deal_began = table.sequence
        shuffles = [(each.deal, each.number, each.cards) for each in self.chance.shuffles]
        return Entry(table.tag, tuple(self._events), self._answers, tuple(shuffles))
