"""Opening one page from another, and waiting for its result."""

import asyncio
from typing import Generic, TypeVar

from textual.screen import Screen

from cardhall_cli.tui.tasks import EXPECTED_ERRORS, cancel_and_wait

Value = TypeVar("Value")
Other = TypeVar("Other")


class StackedScreen(Screen[None], Generic[Value]):
    """Unlike with Textual's `dismiss`, it can close while other screens are on top of it."""

    def __init__(self) -> None:
        super().__init__()
        self._outcome: asyncio.Future[Value | None] = asyncio.get_running_loop().create_future()

    async def while_open(self) -> None:
        """The page's background work. If it raises, so does the `open` that showed the page."""

    async def before_quit(self) -> None:
        """The player is quitting: tell the server whatever it should know."""

    async def open(self, page: "StackedScreen[Other]") -> Other | None:
        """Shows the page, and returns what it closes with: None if the player went back."""
        app = self.app
        try:
            app.push_screen(page)
            return await page._outcome
        finally:
            while app.is_running and page in app.screen_stack:
                app.pop_screen()
            await cancel_and_wait(worker for worker in app.workers if worker.node is page)

    def close(self, result: Value | None = None) -> None:
        if not self._outcome.done():
            self._outcome.set_result(result)

    def quit(self) -> None:
        self.app.call_later(self.app.action_quit)

    def redraw(self) -> None:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.run_worker(self._run_while_open())

    async def _run_while_open(self) -> None:
        try:
            await self.while_open()
        except EXPECTED_ERRORS as error:
            if not self._outcome.done():
                self._outcome.set_exception(error)
        self.redraw()
