"""The Textual application: themes, the connection, and the way out."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter, Monochrome, NoColor
from textual.worker import WorkerFailed

import cardhall
from cardhall_cli.account import Account
from cardhall_cli.requests import Request
from cardhall_cli.tui.drawing.look import AsciiFilter
from cardhall_cli.tui.page import Page, stop
from cardhall_cli.tui.pages.home import HomePage
from cardhall_cli.tui.session import Session

_THEMES = {"terminal": "ansi-dark", "dark": "textual-dark", "light": "textual-light"}
_FAREWELL_SECONDS = 3
_ASCII, _NO_COLOUR = AsciiFilter(), NoColor()


class CardhallApp(App[None]):
    TITLE = "Cardhall"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, account: Account, request: Request | None) -> None:
        super().__init__()
        self.session = Session(account, self._show_change)
        self._request = request
        self._choose_theme()

    def on_mount(self) -> None:
        self.push_screen(HomePage(self.session, self._request))

    async def on_unmount(self) -> None:
        await stop(self.workers)
        await self.session.client.close()

    async def action_quit(self) -> None:
        # The server manages without a farewell, so it mustn't hold up the exit.
        with suppress(TimeoutError, cardhall.CardhallError):
            async with asyncio.timeout(_FAREWELL_SECONDS):
                for page in self.screen_stack:
                    if isinstance(page, Page):
                        await page.withdraw()
        self.exit()

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Textual's own answer to NO_COLOR is shades of grey, which are still colours."""
        look, usual = self.session.look, super().get_line_filters()
        filters = [each for each in usual if not isinstance(each, Monochrome | NoColor)]
        return [*filters, *[_NO_COLOUR] * look.colourless, *[_ASCII] * look.ascii]

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print a traceback with every local variable, the token among them."""
        cause = error.error if isinstance(error, WorkerFailed) else error
        self.session.failure = cause if isinstance(cause, Exception) else error
        self.exit()

    def _choose_theme(self) -> None:
        session = self.session
        self.theme = _THEMES["terminal" if session.look.colourless else session.preferences.theme]

    def _show_change(self) -> None:
        self._choose_theme()
        for page in self.screen_stack[-1:]:
            if isinstance(page, Page):
                page.redraw()
