"""Receives a table's updates as they happen, and shows them at the player's pace."""

import asyncio
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from contextlib import aclosing, suppress
from itertools import takewhile
from typing import NamedTuple

import cardhall
from cardhall.v1.cards_pb2 import Event, Extras, Move, Prompt
from cardhall.v1.table_pb2 import Update
from cardhall_cli.attribution import Attribution
from cardhall_cli.forced_moves import forced_move, pause_before_forced_move
from cardhall_cli.seats import is_away, other_people
from cardhall_cli.shuffle_check import ShuffleChecker
from cardhall_cli.tui.preferences import PACES
from cardhall_cli.tui.session import Session
from cardhall_cli.tui.tasks import EXPECTED_ERRORS

OnDealEnd = Callable[[Sequence[Event], Update], Awaitable[None]]

EXTRAS = Extras(details=True, picking=True, presence=True)

_MAX_LAG_SECONDS = 2.0
_MAX_LOG_EVENTS = 1000
_SHOWN_AT_ONCE = ("chat", "seated", "returned", "deal_started", "match_ended", "paused")


class _Arrival(NamedTuple):
    update: Update
    events: list[Event]
    time: float


class Playback:
    def __init__(
        self,
        session: Session,
        checker: ShuffleChecker,
        updates: AsyncGenerator[Update],
        seat: cardhall.AsyncSeat | None = None,  # None for a spectator
    ) -> None:
        self.seat, self._session, self.checker, self._updates = seat, session, checker, updates
        self.shown = self.newest = Update()  # the table on the screen, and on the server
        self.log: list[Event] = []
        self._backlog: asyncio.Queue[_Arrival] = asyncio.Queue()
        self._unshown = 0  # counts the backlog, and the update that is being shown
        self._shown_arrived_at = self._last_event_at = 0.0
        self._skipping = asyncio.Event()
        self._declining = ""  # the id of a prompt that is being answered for the player
        self._attribution = Attribution()

    @property
    def prompt(self) -> Prompt | None:
        """The prompt on the screen, if it is the player's to answer now."""
        prompt = self.seat.prompt if self.seat else None
        is_open = prompt and prompt.id == self.shown.prompt.id and prompt.id != self._declining
        return prompt if is_open else None

    @property
    def visible_log(self) -> list[Event]:
        """Leaves out muted chat, and the list of the cards dealt, which the hand shows."""
        events = (event for event in self.log if event.kind != "dealt")
        return self._session.mutes.without_muted_chat(events, self.shown.table)

    @property
    def is_away(self) -> bool:
        return self.seat is not None and is_away(self.newest)

    @property
    def is_declining(self) -> bool:
        """Whether the prompt on the screen is answered for the player."""
        is_wanted = self._session.preferences.auto_decline and self.seat and not self.prompt
        return bool(is_wanted and forced_move(self.shown, self.shown.prompt))

    @property
    def is_behind(self) -> bool:
        return self._unshown > 0

    @property
    def table_waits(self) -> bool:
        """Whether the player can take their time without missing anything or delaying anyone."""
        newest = self.newest
        if newest.table.paused or newest.table.unattended:
            return True
        is_alone = self.seat is not None and not (other_people(newest) or self.is_away)
        return newest.HasField("result") or (is_alone and not newest.table.settings.turn_seconds)

    @property
    def seconds_left(self) -> int | None:
        if not self.shown.HasField("time_left_ms"):
            return None
        age = time.monotonic() - self._shown_arrived_at
        return max(round(self.shown.time_left_ms / 1000 - age), 0)

    def skip_ahead(self) -> None:
        """Shows the whole backlog without pauses."""
        self._skipping.set()

    async def run(self, on_change: Callable[[], None], on_deal_end: OnDealEnd) -> Update:
        """Returns the last update once it has been shown. Playback waits for `on_deal_end`."""
        self._on_change, self._on_deal_end = on_change, on_deal_end
        if self.seat:
            self.seat.on_presence = on_change
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._receive(tasks))
                while not self.shown.HasField("result"):
                    await self._show(await self._backlog.get())
                    self._unshown -= 1
                    if not self.is_behind:
                        self._skipping.clear()
                    on_change()
        except* EXPECTED_ERRORS as errors:
            raise errors.exceptions[0] from None
        return self.shown

    async def _receive(self, tasks: asyncio.TaskGroup) -> None:
        async with aclosing(self._updates) as updates:
            async for update in updates:
                self.checker.see(update)
                events = self._attribution.events_of(update)
                self._backlog.put_nowait(_Arrival(update, events, time.monotonic()))
                self._unshown += 1
                if update.HasField("table"):
                    self.newest = update
                if update.HasField("result"):
                    self._session.unfinished.discard(update.table.id)
                if update.reset:
                    self._declining = ""
                if events and events[-1].kind == "took_back":
                    self.skip_ahead()  # what is still to be shown has been undone
                self._decline_if_forced(tasks)
                self._on_change()

    def _decline_if_forced(self, tasks: asyncio.TaskGroup) -> None:
        prompt = self.seat.prompt if self.seat else None
        if not prompt or prompt.id == self._declining or not self._session.preferences.auto_decline:
            return
        if move := forced_move(self.newest, prompt):
            self._declining = prompt.id
            tasks.create_task(self._decline(move, prompt))

    async def _decline(self, move: Move, prompt: Prompt) -> None:
        await asyncio.sleep(pause_before_forced_move(self.newest, prompt))
        if self.seat and self.seat.prompt == prompt and not self.is_away:
            self._attribution.expect_forced_move(self.newest)
            with suppress(cardhall.Refused):  # the clock ran out, or the table ended
                await self.seat.move(move, prompt_id=prompt.id)
        elif self._declining == prompt.id:
            self._declining = ""

    async def _show(self, arrival: _Arrival) -> None:
        update, events, _ = arrival
        if update.reset:
            self.log.clear()
        elif events:
            await self._pause_before(events[0], share=1)
        while "deal_ended" in (kinds := [event.kind for event in events]):
            count = kinds.index("deal_ended") + 1
            last_of_deal, events = events[:count], events[count:]
            self.log += last_of_deal
            if update.HasField("result") or not self._sat_out_deal():
                await self._on_deal_end(
                    last_of_deal, update if update.HasField("table") else self.shown
                )
        if update.HasField("table"):
            self.shown, self._shown_arrived_at = update, arrival.time
        for position, event in enumerate(events):
            if position and not update.reset:
                self._on_change()
                await self._pause_before(event, share=0.5)
            self.log.append(event)
        del self.log[:-_MAX_LOG_EVENTS]

    def _sat_out_deal(self) -> bool:
        """Whether the player was dealt no cards in the log's last deal, or is away."""
        this_deal = takewhile(lambda event: event.kind != "deal_started", reversed(self.log))
        has_cards = any(zone.cards for zone in self.shown.private_view.zones)
        was_dealt_in = has_cards or any(event.kind == "dealt" for event in this_deal)
        return self.seat is not None and (is_away(self.shown) or not was_dealt_in)

    async def _pause_before(self, event: Event, share: float) -> None:
        """Leaves the previous event on the screen for that share of the pace."""
        if event.kind in _SHOWN_AT_ONCE or event.secret:
            return
        pause = PACES[self._session.preferences.pace] * share
        if not self.table_waits:
            pause = min(pause, _MAX_LAG_SECONDS / self._unshown)
        is_own = self.seat and event.HasField("seat") and event.seat == self.shown.seat
        if is_own and not self.is_declining:
            pause = 0
        if (rest := self._last_event_at + pause - time.monotonic()) > 0:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._skipping.wait(), rest)
        self._last_event_at = time.monotonic()
