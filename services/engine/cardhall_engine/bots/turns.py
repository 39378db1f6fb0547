"""Starts bots' turns as they fall due. One with a single legal move is played here, with no task.

That a seat had no choice is a secret, so its move waits for as long as a worker would have taken.
Where that isn't known, as when no worker is running, it goes through their queue after all.
"""

from asyncio import sleep
from collections import deque
from collections.abc import Mapping
from itertools import islice
from statistics import median
from time import perf_counter

from cardhall_engine.bots.answer_times import AnswerTimes, TurnKind
from cardhall_engine.bots.dispatcher import BotDispatcher, level_of, priority_of
from cardhall_engine.bots.tokens import BotToken
from cardhall_engine.metrics import FORCED_BOT_MOVES
from cardhall_engine.sessions.registry import SessionRegistry
from cardhall_engine.table.clock import LEASE_MS
from cardhall_engine.table.model import Table
from cardhall_engine.table.transaction import Change
from cardhall_engine.table.turns import bots_make_forced_moves
from cardhall_games.moves import Move, Seat
from cardhall_runtime.background import spawn
from cardhall_runtime.bot_tasks import ON_TIME_SECONDS
from cardhall_runtime.leases import now_ms

_MANY_PLAYERS = 20


class BotTurns:
    def __init__(self, dispatcher: BotDispatcher, sessions: SessionRegistry) -> None:
        self._dispatcher = dispatcher
        self._sessions = sessions
        self._times = AnswerTimes()
        self._overslept = deque([0.0], maxlen=15)

    def follow(self, before: Table, change: Change) -> None:
        """Start the turns that a commit made due. If this engine dies first, a sweeper will."""
        self._dispatcher.histories.follow(before, change)
        table = change.table
        if not table.bots_due_at:
            return
        is_same_turn = before.step_tag == table.step_tag and before.bots_due_at == table.bots_due_at
        already = before.bots_awaited if is_same_turn else []
        if seats := [seat for seat in table.bots_awaited if seat not in already]:
            spawn(self.take(table, seats), table_id=table.setup.id)

    def note_answer(self, token: BotToken) -> None:
        self._times.stop(token, perf_counter())

    async def are_behind(self) -> bool:
        """Whether there is more work than the workers can do. With no workers, it is False.

        Late answers alone don't show that, since a slow bot or one player's tables can cause them.
        """
        is_late = self._times.latest(perf_counter()) > ON_TIME_SECONDS
        return is_late and await self._dispatcher.players_waiting() >= _MANY_PLAYERS

    async def take(self, table: Table, seats: list[Seat]) -> None:
        if (pause_ms := table.bots_due_at - now_ms()) > 0:
            await sleep(pause_ms / 1000)
        if not self._dispatcher.admits(table, seats):
            return
        started, phase = perf_counter(), table.game.view(table.state).phase
        forced = {seat: move for seat in seats if (move := _only_move(table, seat))}
        # Before any task is sent, or one seat's choice would lengthen the others' waits.
        waits = await self._draw_waits(table, list(forced), phase)
        for seat in [seat for seat in seats if seat not in forced]:
            if (place := await self._dispatcher.send_turn(table, seat)) is not None:
                token = BotToken(table.setup.id, seat, table.prompt_id)
                self._times.start(token, _kind(table, seat, place), phase, started)
        for seat in [seat for seat in forced if seat not in waits]:
            # A worker spends no thought on it, so that time is spent here.
            thinking = self._times.draw_thinking(_kind(table, seat, 0), phase, perf_counter())
            await self._sleep_until(started + thinking)
            await self._dispatcher.send_turn(table, seat)
        if waits:
            # Several are asked only in a sealed step, which shows nothing until its last answer.
            await self._sleep_until(started + max(waits.values()))
            await self._play(table, {seat: forced[seat] for seat in waits})

    async def _draw_waits(self, table: Table, seats: list[Seat], phase: str) -> dict[Seat, float]:
        """The seconds that each seat's move must wait. It leaves out those that need a task."""
        levels = {level_of(table, seat) for seat in seats}
        places = {level: await self._dispatcher.place_in_queue(table, level) for level in levels}
        waits = {}
        for seat in seats:
            if (place := places[level_of(table, seat)]) is not None:
                seconds = self._times.draw(_kind(table, seat, place), phase, perf_counter())
                if seconds is not None and 1000 * seconds < LEASE_MS:  # or a sweeper would send it
                    waits[seat] = seconds
        return waits

    async def _sleep_until(self, when: float) -> None:
        """Timers run late, the more so in a busy engine, and workers' times include that once."""
        now = perf_counter()
        seconds = max(when - now - median(self._overslept), 0)
        await sleep(seconds)
        self._overslept.append(perf_counter() - now - seconds)

    async def _play(self, asked: Table, moves: Mapping[Seat, Move]) -> None:
        def decide(table: Table) -> Change | None:
            return bots_make_forced_moves(table, asked.prompt_id, moves, now_ms())

        with self._sessions.open(asked.setup.id) as session:
            if (await session.change(decide)).move:
                FORCED_BOT_MOVES.inc(len(moves))


def _only_move(table: Table, seat: Seat) -> Move | None:
    """A worker, too, would make such a move without asking the bot."""
    moves = list(islice(table.game.moves(table.state, seat), 2))
    return moves[0] if len(moves) == 1 else None


def _kind(table: Table, seat: Seat, place: int) -> TurnKind:
    return TurnKind(table.setup.game, level_of(table, seat), priority_of(table), place.bit_length())
