"""Sitting at a table, or watching one, until it ends."""

import asyncio

import cardhall
from cardhall.v1.cards_pb2 import Event, Move, Prompt
from cardhall.v1.table_pb2 import Reservation, Update
from cardhall_cli import pace
from cardhall_cli.attribution import Attribution
from cardhall_cli.failures import Failure
from cardhall_cli.plain.keyboard import first_of
from cardhall_cli.plain.screens import Lines
from cardhall_cli.plain.table_talk import TableTalk
from cardhall_cli.plain.terminal import Terminal
from cardhall_cli.ratings import await_rating_change
from cardhall_cli.shuffle_check import ShuffleChecker


async def watch(terminal: Terminal, table_id: str) -> None:
    checker, last = ShuffleChecker(terminal.client, terminal.account, table_id), None
    attribution = Attribution()
    async for update in terminal.client.watch(table_id):
        if not last:
            game = await terminal.client.game(update.table.settings.game)
            terminal.screen.arrived(update, game.game)
        checker.see(update)
        terminal.screen.changed(update, _events(terminal, attribution, update))
        last = update
    if last:
        await _conclude(terminal, checker, last)


async def play(terminal: Terminal, place: Reservation) -> None:
    terminal.unfinished = place.table_id
    checker = ShuffleChecker(terminal.client, terminal.account, place.table_id)
    async with await checker.sit(place.commitment, legal_moves=terminal.wants_legal_moves) as seat:
        game = await terminal.client.game(seat.update.table.settings.game)
        terminal.screen.arrived(seat.update, game.game)
        await _Sitting(terminal, seat, checker, TableTalk(terminal, seat, game)).run()
    await _conclude(terminal, checker, seat.update)


def _events(terminal: Terminal, attribution: Attribution, update: Update) -> list[Event]:
    """JSON keeps the server's own words."""
    is_for_people = isinstance(terminal.screen, Lines)
    return attribution.events_of(update) if is_for_people else list(update.events)


async def _conclude(terminal: Terminal, checker: ShuffleChecker, last: Update) -> None:
    terminal.unfinished = ""
    verdict = await checker.check()
    terminal.screen.ended(last, verdict, await await_rating_change(terminal.client, last))
    if verdict.verified is False:
        export = terminal.account.server.command("export", last.table.id)
        raise Failure(f"this match could not be verified; keep its record with: {export}")


class _Sitting:
    def __init__(
        self, terminal: Terminal, seat: cardhall.AsyncSeat, checker: ShuffleChecker, talk: TableTalk
    ) -> None:
        self._terminal, self._seat, self._checker, self._talk = terminal, seat, checker, talk
        self._offered = ""
        self._was_away = False
        self._attribution = Attribution()
        self._automatic: asyncio.Queue[tuple[float, Move, str]] = asyncio.Queue()

    async def run(self) -> None:
        await first_of(self._follow(), self._answer_automatically(), self._talk.listen())

    async def _follow(self) -> None:
        seat = self._seat
        async for update in seat.updates():
            self._checker.see(update)
            events = _events(self._terminal, self._attribution, update)
            events = self._talk.mutes.without_muted_chat(events, seat.update.table)
            self._terminal.screen.changed(update, events)
            away = pace.is_away(seat.update)
            if update.reset or away != self._was_away:
                self._offered = ""
            if away and not self._was_away and not seat.result:
                self._terminal.screen.answer(["A bot holds your seat. Type back to take it."])
            self._was_away = away
            if (prompt := seat.prompt) and prompt.id != self._offered:
                self._offered = prompt.id
                self._offer(seat.update, prompt)
            self._talk.table_changed(update)

    def _offer(self, update: Update, prompt: Prompt) -> None:
        if self._terminal.autoplay:
            self._automatic.put_nowait((0, prompt.suggestion, prompt.id))
        elif move := pace.forced_move(update, prompt):
            pause = pace.pause_before_forced_move(update, prompt)
            self._automatic.put_nowait((pause, move, prompt.id))
        elif not pace.is_away(update):
            if self._terminal.is_interactive:
                self._terminal.keyboard.mark_early()
            self._terminal.screen.asked(update, prompt)
            self._talk.awaited = prompt.id

    async def _answer_automatically(self) -> None:
        while True:
            pause, move, prompt_id = await self._automatic.get()
            await asyncio.sleep(pause)
            left_meanwhile = self._talk.is_away and not self._terminal.autoplay
            if self._is_open(prompt_id) and not left_meanwhile:
                if not self._terminal.autoplay:
                    self._attribution.expect_forced_move(self._seat.update)
                await self._move_if_in_time(move, prompt_id)

    async def _move_if_in_time(self, move: Move, prompt_id: str) -> None:
        try:
            await self._seat.move(move, prompt_id=prompt_id)
        except cardhall.Refused as refusal:
            if self._is_open(prompt_id) and not isinstance(refusal, cardhall.StalePrompt):
                raise

    def _is_open(self, prompt_id: str) -> bool:
        return self._seat.prompt is not None and self._seat.prompt.id == prompt_id
