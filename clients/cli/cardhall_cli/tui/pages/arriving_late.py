"""The choice of someone whose invite code is for a match that has begun."""

from collections.abc import Sequence
from functools import partial

from cardhall_cli.lobbies import BEGUN
from cardhall_cli.requests import Join, Request, Watch
from cardhall_cli.tui.drawing.lines import BLANK, Block, text, wrapped
from cardhall_cli.tui.pages.menu import Menu, Row
from cardhall_cli.tui.pages.naming import name_offer
from cardhall_cli.tui.session import Session


class ArrivingLatePage(Menu[Request]):
    back_label = "menu"

    def __init__(self, session: Session, code: str) -> None:
        super().__init__(session, "Join a match that has begun")
        self._code = code

    def draw_intro(self, width: int) -> Block:
        return [*wrapped(text(BEGUN), width), BLANK]

    def rows(self) -> Sequence[Row]:
        ask = partial(self.close, Join(self._code, ask_for_seat=True))
        return [
            *name_offer(self),
            Row("Ask for the seat", ask, "If the host agrees, you get the bot's cards and score."),
            Row("Watch", self._watch, "If the host allows it."),
        ]

    async def _watch(self) -> None:
        self.close(Watch(await self.session.client.find_table(self._code)))
