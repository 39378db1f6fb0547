"""Playing at a table, or watching one, until it ends."""

import asyncio

import cardhall
from cardhall.v1.cards_pb2 import Extras, Move, Prompt
from cardhall.v1.games_pb2 import GetGameResponse
from cardhall.v1.table_pb2 import Reservation, Update
from cardhall_cli.attribution import Attribution
from cardhall_cli.forced_moves import forced_move, pause_before_forced_move
from cardhall_cli.plain.keyboard import first_of
from cardhall_cli.plain.session import PlainSession
from cardhall_cli.plain.table_commands import TableCommands
from cardhall_cli.ratings import await_rating_change
from cardhall_cli.seats import is_away, offline_seats
from cardhall_cli.shuffle_check import NotVerified, ShuffleChecker
from cardhall_cli.wording import how_to_resume


async def watch(session: PlainSession, table_id: str) -> None:
    checker, last = ShuffleChecker(session.client, session.account, table_id), None
    attribution = Attribution()
    async for update in session.client.watch(table_id):
        if not last:
            game = await session.client.game(update.table.settings.game)
            session.output.arrived(update, game.game)
        checker.see(update)
        events = update.events if session.as_json else attribution.events_of(update)
        session.output.changed(update, events)
        last = update
    if last:
        await _show_result(session, checker, last)


async def play(session: PlainSession, place: Reservation, exit_note: str = "") -> Update:
    """Returns the last update."""
    session.exit_note = exit_note or how_to_resume(session.account.server, place.table_id)
    checker = ShuffleChecker(session.client, session.account, place.table_id)
    wants_legal_moves = session.as_json and not session.autoplay
    extras = None if session.as_json else Extras(details=True, presence=True)
    async with await checker.sit(
        place.commitment, legal_moves=wants_legal_moves, extras=extras
    ) as seat:
        game = await session.client.game(seat.update.table.settings.game)
        session.output.arrived(seat.update, game.game)
        await _PlayLoop(session, seat, game).run(checker)
    await _show_result(session, checker, seat.update)
    if not (session.as_json or session.autoplay):
        how = session.account.server.command("review", place.table_id)
        session.output.reply([f"To go over your moves, run: {how}"])
    return seat.update


async def _show_result(session: PlainSession, checker: ShuffleChecker, last: Update) -> None:
    session.exit_note = ""
    check = await checker.check()
    session.output.ended(last, check, await await_rating_change(session.client, last))
    if check.verified is False:
        raise NotVerified(session.account.server, last.table.id)


class _PlayLoop:
    def __init__(
        self, session: PlainSession, seat: cardhall.AsyncSeat, game: GetGameResponse
    ) -> None:
        self._session, self._seat = session, seat
        self._commands = TableCommands(session, seat, game)
        self._attribution = Attribution()
        self._offline: set[int] = set()
        seat.on_presence = self._report_presence
        self._automatic_moves: asyncio.Queue[tuple[float, Move, Prompt]] = asyncio.Queue()

    async def run(self, checker: ShuffleChecker) -> None:
        await first_of(self._follow(checker), self._move_automatically(), self._commands.listen())

    async def _follow(self, checker: ShuffleChecker) -> None:
        session, seat = self._session, self._seat
        handled_prompt_id, was_away = "", False
        async for update in seat.updates():
            checker.see(update)
            events = update.events if session.as_json else self._attribution.events_of(update)
            session.output.changed(
                update, session.mutes.without_muted_chat(events, seat.update.table)
            )
            away = is_away(seat.update)
            if update.reset or away != was_away:
                handled_prompt_id = ""
            if away and not was_away and not seat.result:
                session.output.reply(["A bot holds your seat. Type back to take it."])
            was_away = away
            if (prompt := seat.prompt) and prompt.id != handled_prompt_id:
                handled_prompt_id = prompt.id
                self._handle(seat.update, prompt)
            self._commands.table_changed(update)

    def _report_presence(self) -> None:
        offline, present = offline_seats(self._seat), self._seat.presence or frozenset()
        for seat in sorted((offline - self._offline) | (self._offline & present)):
            name = self._seat.update.table.occupants[seat].name
            self._session.output.reply([f"{name} is {'offline' if seat in offline else 'back'}."])
        self._offline = offline

    def _handle(self, update: Update, prompt: Prompt) -> None:
        if self._session.autoplay:
            self._automatic_moves.put_nowait((0, prompt.suggestion, prompt))
        elif move := forced_move(update, prompt):
            pause = pause_before_forced_move(update, prompt)
            self._automatic_moves.put_nowait((pause, move, prompt))
        elif not is_away(update):
            if self._session.is_interactive:
                self._session.keyboard.mark_early()
            self._session.output.asked(update, prompt)
            self._commands.prompt_id = prompt.id

    async def _move_automatically(self) -> None:
        while True:
            pause, move, prompt = await self._automatic_moves.get()
            await asyncio.sleep(pause)
            if not self._is_open(prompt):
                continue
            if not self._session.autoplay:
                if self._commands.is_away:
                    continue
                self._attribution.expect_forced_move(self._seat.update)
            try:
                await self._seat.move(move, prompt_id=prompt.id)
            except cardhall.Refused as refusal:
                if self._is_open(prompt) and not isinstance(refusal, cardhall.StalePrompt):
                    raise

    def _is_open(self, prompt: Prompt) -> bool:
        return self._seat.prompt is not None and self._seat.prompt.id == prompt.id
