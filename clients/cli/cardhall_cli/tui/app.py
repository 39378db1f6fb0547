"""The Textual application, which holds the theme and the connection."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter, Monochrome, NoColor
from textual.worker import WorkerFailed

import cardhall
from cardhall_cli import console
from cardhall_cli.account import UserAccount
from cardhall_cli.requests import Request
from cardhall_cli.servers import best_effort
from cardhall_cli.tui.drawing.styles import AsciiFilter
from cardhall_cli.tui.page import BasePage
from cardhall_cli.tui.pages.home import HomePage
from cardhall_cli.tui.session import Session
from cardhall_cli.tui.tasks import cancel_and_wait
from cardhall_cli.wording import how_to_resume

_THEMES = {"terminal": "ansi-dark", "dark": "textual-dark", "light": "textual-light"}
_ASCII, _NO_COLOUR = AsciiFilter(), NoColor()


def run_full_screen(account: UserAccount, request: Request | None) -> None:
    """With no request, it opens on the home menu."""
    app = CardhallApp(account, request)
    app.run()
    if isinstance(app.session.failure, cardhall.Unauthenticated):
        app.session.unfinished.clear()  # resume would be refused too
    for table_id in app.session.unfinished:
        console.tell(f"Your seat is kept; {how_to_resume(account.server, table_id)}")
    for words in app.session.parting_words:
        console.tell(words)
    if app.session.failure:
        raise app.session.failure


class CardhallApp(App[None]):
    TITLE = "Cardhall"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, account: UserAccount, request: Request | None) -> None:
        super().__init__()
        self.session = Session(account, self._apply_settings)
        self._request = request
        self._apply_settings()

    def on_mount(self) -> None:
        self.push_screen(HomePage(self.session, self._request))

    async def on_unmount(self) -> None:
        await cancel_and_wait(self.workers)
        await self.session.client.close()

    async def action_quit(self) -> None:
        async with best_effort():
            for page in self.screen_stack:
                if isinstance(page, BasePage):
                    await page.before_quit()
        self.exit()

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Textual answers NO_COLOR with shades of grey, which are still colours."""
        usual = super().get_line_filters()
        filters = [each for each in usual if not isinstance(each, Monochrome | NoColor)]
        if self.session.look.colourless:
            filters.append(_NO_COLOUR)
        if self.session.look.ascii:
            filters.append(_ASCII)
        return filters

    def _handle_exception(self, error: Exception) -> None:
        """Replaces Textual's traceback, whose local variables would include the login token.

        Textual has no public hook for this. tests/tui/test_launch.py fails if this one changes.
        """
        cause = error.error if isinstance(error, WorkerFailed) else error
        self.session.failure = cause if isinstance(cause, Exception) else error
        self.exit()

    def _apply_settings(self) -> None:
        session = self.session
        self.theme = _THEMES["terminal" if session.look.colourless else session.preferences.theme]
        if self.screen_stack and isinstance(self.screen, BasePage):
            self.screen.redraw()
