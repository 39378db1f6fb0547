"""The line on which the player types a move, a message or a number."""

from collections.abc import Awaitable, Callable

from textual.widgets import Input

from cardhall_cli.tui.tasks import EXPECTED_ERRORS

OnSubmit = Callable[[str], Awaitable[object]]


class TextInput(Input):
    DEFAULT_CSS = """
    TextInput, TextInput:focus { height: 1; border: none; padding: 0 1; display: none; }
    """

    question = ""  # empty while the line is hidden

    def ask(self, question: str, on_submit: OnSubmit, typed: str = "") -> None:
        """If `on_submit` raises, the line comes back with its text, to be corrected."""
        self.question, self._callback = question, on_submit
        self.value, self.display = typed, True
        self.cursor_position = len(typed)
        self.screen.set_focus(self)

    def cancel(self) -> None:
        self.question, self.display = "", False
        self.screen.set_focus(None)

    def submit(self) -> Awaitable[None] | None:
        """Hides the line at once, so that the next key goes to the page."""
        question, typed = self.question, self.value.strip()
        self.cancel()
        return self._deliver(question, self._callback, typed) if typed else None

    async def _deliver(self, question: str, on_submit: OnSubmit, typed: str) -> None:
        try:
            await on_submit(typed)
        except EXPECTED_ERRORS:
            self.ask(question, on_submit, typed)
            raise
