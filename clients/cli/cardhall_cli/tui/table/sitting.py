"""A stay at a table. Updates arrive as fast as they happen, and are shown at the player's pace."""

import asyncio
import time
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing, suppress
from itertools import takewhile
from typing import NamedTuple, Protocol

import cardhall
from cardhall.v1.cards_pb2 import Event, Move, Prompt
from cardhall.v1.table_pb2 import Update
from cardhall_cli import pace
from cardhall_cli.attribution import Attribution
from cardhall_cli.failures import Failure
from cardhall_cli.shuffle_check import ShuffleChecker
from cardhall_cli.tui.preferences import PACES
from cardhall_cli.tui.session import Session

_LONGEST_LAG_SECONDS = 2.0
_LONGEST_LOG = 1000
_UNPACED = ("chat", "seated", "returned", "deal_started", "match_ended")


class Audience(Protocol):
    def table_changed(self) -> None: ...

    async def deal_ended(self, events: Sequence[Event], update: Update) -> None:
        """Nothing more is shown until this returns."""


class _Arrival(NamedTuple):
    update: Update
    events: list[Event]
    time: float


class Sitting:
    def __init__(
        self,
        session: Session,
        checker: ShuffleChecker,
        updates: AsyncGenerator[Update],
        seat: cardhall.AsyncSeat | None = None,
    ) -> None:
        """A spectator has no seat."""
        self.seat = seat
        self.shown = Update()
        self.log: list[Event] = []
        self._session, self._checker, self._updates = session, checker, updates
        self._backlog: asyncio.Queue[_Arrival] = asyncio.Queue()
        self._unshown = 0  # the backlog, and the update that is being shown
        self._newest = Update()
        self._shown_arrived = self._last_beat = 0.0
        self._skipping = asyncio.Event()
        self._declining = ""  # a prompt's id
        self._attribution = Attribution()

    @property
    def prompt(self) -> Prompt | None:
        """The question on the screen, if it is the player's to answer now."""
        prompt = self.seat.prompt if self.seat else None
        is_open = prompt and prompt.id == self.shown.prompt.id and prompt.id != self._declining
        return prompt if is_open else None

    @property
    def is_declining(self) -> bool:
        """Whether the question on the screen is answered for the player."""
        shown = self.shown
        is_wanted = self._session.preferences.auto_decline and self.seat and not self.prompt
        return bool(is_wanted and pace.forced_move(shown, shown.prompt))

    @property
    def is_behind(self) -> bool:
        return self._unshown > 0

    @property
    def can_wait(self) -> bool:
        """Whether the table stands still for a player who takes their time."""
        table = self._newest.table
        people = sum(bool(occupant.player_id) for occupant in table.occupants)
        is_alone = self.seat is not None and people == 1 and not pace.is_away(self._newest)
        return self._newest.HasField("result") or (is_alone and not table.settings.turn_seconds)

    @property
    def seconds_left(self) -> int | None:
        if not self.shown.HasField("time_left_ms"):
            return None
        return max(
            round(self.shown.time_left_ms / 1000 + self._shown_arrived - time.monotonic()), 0
        )

    def skip_ahead(self) -> None:
        """Show all that is waiting, without pauses."""
        self._skipping.set()

    async def run(self, audience: Audience) -> Update:
        """Gives the last update, once it has been shown."""
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._receive(tasks, audience))
                while not self.shown.HasField("result"):
                    await self._present(await self._backlog.get(), audience)
                    self._unshown -= 1
                    if not self.is_behind:
                        self._skipping.clear()
                    audience.table_changed()
        except* (cardhall.CardhallError, Failure) as failures:
            raise failures.exceptions[0] from None
        return self.shown

    async def _receive(self, tasks: asyncio.TaskGroup, audience: Audience) -> None:
        async with aclosing(self._updates) as updates:
            async for update in updates:
                self._checker.see(update)
                events = self._attribution.events_of(update)
                self._backlog.put_nowait(_Arrival(update, events, time.monotonic()))
                self._unshown += 1
                if update.HasField("table"):
                    self._newest = update
                if update.HasField("result"):
                    self._session.unfinished.discard(update.table.id)
                if update.reset:
                    self._declining = ""
                self._decline_if_forced(tasks)
                audience.table_changed()

    def _decline_if_forced(self, tasks: asyncio.TaskGroup) -> None:
        prompt = self.seat.prompt if self.seat else None
        if not prompt or prompt.id == self._declining or not self._session.preferences.auto_decline:
            return
        if move := pace.forced_move(self._newest, prompt):
            self._declining = prompt.id
            tasks.create_task(self._decline(move, prompt))

    async def _decline(self, move: Move, prompt: Prompt) -> None:
        await asyncio.sleep(pace.pause_before_forced_move(self._newest, prompt))
        if self.seat and self.seat.prompt == prompt and not pace.is_away(self._newest):
            self._attribution.expect_forced_move(self._newest)
            with suppress(cardhall.Refused):  # the clock or the end of the table came first
                await self.seat.move(move, prompt_id=prompt.id)
        elif self._declining == prompt.id:
            self._declining = ""

    async def _present(self, arrival: _Arrival, audience: Audience) -> None:
        events = arrival.events
        if arrival.update.reset:
            self.log.clear()
        elif events:
            await self._wait_for(events[0], share=1)
        while ending := next((at for at, each in enumerate(events, 1) if _ends_deal(each)), 0):
            self.log += events[:ending]
            pictured = arrival.update if arrival.update.HasField("table") else self.shown
            if pictured.HasField("result") or not self._sat_out_deal():
                await audience.deal_ended(events[:ending], pictured)
            del events[:ending]
        if arrival.update.HasField("table"):
            self.shown, self._shown_arrived = arrival.update, arrival.time
        for position, event in enumerate(events):
            if position and not arrival.update.reset:
                audience.table_changed()
                await self._wait_for(event, share=0.5)
            self.log.append(event)
        del self.log[:-_LONGEST_LOG]

    def _sat_out_deal(self) -> bool:
        """Whether the player was dealt no cards in the log's last deal, or is away."""
        this_deal = takewhile(lambda event: event.kind != "deal_started", reversed(self.log))
        has_cards = any(zone.cards for zone in self.shown.private_view.zones)
        was_dealt_in = has_cards or any(event.kind == "dealt" for event in this_deal)
        return self.seat is not None and (pace.is_away(self.shown) or not was_dealt_in)

    async def _wait_for(self, event: Event, share: float) -> None:
        """Leaves what came before on the screen for long enough to be seen."""
        if event.kind in _UNPACED or event.secret:
            return
        pause = PACES[self._session.preferences.pace] * share
        if not self.can_wait:
            pause = min(pause, _LONGEST_LAG_SECONDS / self._unshown)
        is_own = self.seat and event.HasField("seat") and event.seat == self.shown.seat
        if is_own and not self.is_declining:
            pause = 0
        if (rest := self._last_beat + pause - time.monotonic()) > 0:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._skipping.wait(), rest)
        self._last_beat = time.monotonic()


def _ends_deal(event: Event) -> bool:
    return event.kind == "deal_ended"
