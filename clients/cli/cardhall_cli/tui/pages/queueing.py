"""Waiting for strangers."""

import cardhall
from cardhall.v1.games_pb2 import GetGameResponse
from cardhall.v1.queue_pb2 import Ticket
from cardhall.v1.table_pb2 import Reservation
from cardhall_cli.tui.drawing.blocks import BLANK, Block, text, wrapped
from cardhall_cli.tui.drawing.look import STRONG
from cardhall_cli.tui.page import Key
from cardhall_cli.tui.pages.rules import RulesPage
from cardhall_cli.tui.pages.sheet import Sheet
from cardhall_cli.tui.session import Session
from cardhall_cli.wording import queue_progress


class QueuePage(Sheet[Reservation]):
    def __init__(self, session: Session, game: GetGameResponse, ticket: Ticket) -> None:
        super().__init__(session, f"{game.game.name}: in the queue")
        self._game, self._ticket = game, ticket
        self._leaving = False

    async def live(self) -> None:
        try:
            async for ticket in self.session.client.watch_ticket():
                self._ticket = ticket
                self.redraw()
        except cardhall.CardhallError:
            if not self._leaving:
                raise
        else:
            self.close(self._ticket.reservation)

    async def withdraw(self) -> None:
        if reservation := await self._leave_queue():
            self.session.unfinished.add(reservation.table_id)

    def write(self, width: int) -> Block:
        looking = text("Looking for players near your rating, for a rated match.", STRONG)
        return [
            *wrapped(looking, width),
            BLANK,
            *wrapped(text(queue_progress(self._ticket)), width),
        ]

    def standing_keys(self) -> list[Key]:
        return [
            Key("?", "rules", lambda: self.open(RulesPage(self.session, self._game))),
            Key("escape", "leave the queue", self._cancel),
            Key("q", "quit", self.quit),
        ]

    async def _cancel(self) -> None:
        """A ticket that was matched first still leads to its seat."""
        self.close(await self._leave_queue())

    async def _leave_queue(self) -> Reservation | None:
        self._leaving = True
        return await self.session.client.leave_queue()
