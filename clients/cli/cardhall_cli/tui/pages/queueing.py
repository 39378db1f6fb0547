"""Waiting in the queue."""

import cardhall
from cardhall.v1.games_pb2 import Game
from cardhall.v1.queue_pb2 import Ticket
from cardhall.v1.table_pb2 import Reservation
from cardhall_cli.tui.drawing.lines import BLANK, Block, text, wrapped
from cardhall_cli.tui.drawing.styles import STRONG
from cardhall_cli.tui.keys import Key
from cardhall_cli.tui.pages.rules import rules_key
from cardhall_cli.tui.pages.text_page import TextPage
from cardhall_cli.tui.session import Session
from cardhall_cli.wording import queue_progress


class QueuePage(TextPage[Reservation]):
    def __init__(self, session: Session, game: Game, ticket: Ticket) -> None:
        super().__init__(session, f"{game.name}: in the queue")
        self._game, self._ticket = game, ticket
        self._leaving = False

    async def while_open(self) -> None:
        try:
            async for ticket in self.session.client.watch_ticket():
                self._ticket = ticket
                self.redraw()
        except cardhall.CardhallError:
            if not self._leaving:
                raise
        else:
            self.close(self._ticket.reservation)

    async def before_quit(self) -> None:
        if reservation := await self._leave_queue():
            self.session.unfinished.add(reservation.table_id)

    def draw_text(self, width: int) -> Block:
        looking = text("Looking for players near your rating, for a rated match.", STRONG)
        progress = text(queue_progress(self._ticket))
        return [*wrapped(looking, width), BLANK, *wrapped(progress, width)]

    def common_keys(self) -> list[Key]:
        leave = Key("escape", "leave the queue", self._cancel)
        return [rules_key(self, self._game.id), leave, Key("q", "quit", self.quit)]

    async def _cancel(self) -> None:
        """If the player was matched just before, they still go to the table."""
        self.close(await self._leave_queue())

    async def _leave_queue(self) -> Reservation | None:
        self._leaving = True
        return await self.session.client.leave_queue()
