"""What all screens share: a title, a body, a notice, a line to type on, and the keys on offer."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from inspect import isawaitable
from typing import Any, Generic, NamedTuple, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.strip import Strip
from textual.widgets import Input
from textual.worker import Worker

import cardhall
from cardhall_cli.failures import Failure
from cardhall_cli.tui.canvas import Canvas
from cardhall_cli.tui.drawing.blocks import (
    BLANK,
    Block,
    clickable,
    filled,
    flowed,
    indented,
    line,
    spread,
    text,
    wrapped,
)
from cardhall_cli.tui.drawing.cards import sentence
from cardhall_cli.tui.drawing.look import ACCENT, ALARM, BAD, FELT, GOLD, STRONG
from cardhall_cli.tui.session import Session

Outcome = TypeVar("Outcome")
Other = TypeVar("Other")
Action = Callable[[], object]  # what it returns is awaited, if it can be

MISTAKES = (cardhall.CardhallError, Failure)
LOST_CONNECTION = "Connection lost. Trying again; no move will be lost."

_KEY_CAPS = {"escape": "Esc", "backspace": "Bksp", "right": "←→", "down": "↑↓", "pagedown": "PgDn"}
_LONGEST_ENTRY = 200


class Key(NamedTuple):
    name: str  # the character, or Textual's name for the key
    label: str  # empty to leave it out of the footer
    action: Action


class Question(NamedTuple):
    label: str
    then: Callable[[str], Awaitable[object]]


def as_sentence(message: str) -> str:
    return message[:1].upper() + message[1:] + "." * (not message.endswith((".", "?")))


async def stop(workers: Iterable[Worker[Any]]) -> None:
    """Waits until they have gone, so that the streams which they read may then be closed."""
    running = list(workers)
    for worker in running:
        worker.cancel()
    await asyncio.gather(*(worker.wait() for worker in running), return_exceptions=True)


class Page(Screen[None], Generic[Outcome]):
    """Draws itself afresh from its state, and ends with an outcome: None for going back."""

    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    Page { overflow: hidden hidden; }
    Page > Input, Page > Input:focus { height: 1; border: none; padding: 0 1; display: none; }
    """

    def __init__(self, session: Session, heading: str) -> None:
        super().__init__()
        self.session = session
        self.heading = heading
        self.notice = BLANK
        self.body = Canvas()
        self._top, self._bottom, self._footer = Canvas(), Canvas(), Canvas()
        self._entry = Input(max_length=_LONGEST_ENTRY, select_on_focus=False)
        self._question: Question | None = None
        self._under_way: set[str] = set()
        self._outcome: asyncio.Future[Outcome | None] = asyncio.get_running_loop().create_future()

    # What a page fills in.

    def draw(self, width: int, height: int) -> Block:
        """The body, which scrolls if it is taller than `height`."""
        raise NotImplementedError

    def draw_notice(self, width: int) -> Block:
        return wrapped(self.notice, width)

    def keys(self) -> list[Key]:
        """Those for what can be done on the page now."""
        return []

    def standing_keys(self) -> list[Key]:
        return [Key("escape", "back", self.close), Key("q", "quit", self.quit)]

    def corner(self) -> str:
        return self.session.account.player.name

    def accepts(self, key: str, pressed_at: float) -> bool:
        """Is told of every key, and may refuse it."""
        return True

    def clicked(self, part: str, which: int) -> None:
        """A click on something that was drawn as `clickable`."""

    async def live(self) -> None:
        """Runs while the page is open. If it fails, so does the `open` that showed the page."""

    async def withdraw(self) -> None:
        """The player is quitting: tell the server whatever it should know."""

    # What a page may call.

    @property
    def is_typing(self) -> bool:
        return self._question is not None

    async def open(self, page: "Page[Other]") -> Other | None:
        app = self.app
        try:
            app.push_screen(page)
            return await page._outcome
        finally:
            while app.is_running and page in app.screen_stack:
                app.pop_screen()
            await stop(worker for worker in app.workers if worker.node is page)

    def close(self, outcome: Outcome | None = None) -> None:
        if not self._outcome.done():
            self._outcome.set_result(outcome)

    def quit(self) -> None:
        self.app.call_later(self.app.action_quit)

    def tell(self, message: str) -> None:
        self.notice = text(message, STRONG)
        self.redraw()

    def complain(self, mistake: Exception | str) -> None:
        words = sentence(as_sentence(str(mistake)), self.session.look)
        self.notice = line(text("✗ ", BAD), words)
        self.redraw()

    def ask(self, label: str, then: Callable[[str], Awaitable[object]], typed: str = "") -> None:
        """Opens the line for typing. If `then` is refused, the text comes back to be mended."""
        self._question = Question(label, then)
        self._entry.value, self._entry.display = typed, True
        self._entry.cursor_position = len(typed)
        self.set_focus(self._entry)
        self.redraw()

    def attempt(self, name: str, action: Action) -> None:
        """A mistake becomes the notice. An action that is still under way is not begun again."""
        if name in self._under_way:
            return
        try:
            if isawaitable(rest := action()):
                self._under_way.add(name)
                self.run_worker(self._finish(name, rest))
        except MISTAKES as mistake:
            self.complain(mistake)
        self.redraw()

    def redraw(self) -> None:
        width, height = self.app.size
        if not (self.is_attached and self.is_active):
            return
        top, footer = self._draw_top(width), indented(self._draw_footer(width - 2), 1)
        bottom = self.draw_notice(width - 2)
        if self._question:
            bottom = [*bottom, *wrapped(text(self._question.label, ACCENT), width - 2)]
        for canvas, lines in (self._top, top), (self._bottom, indented(bottom, 1)):
            canvas.show(lines, len(lines))
        self._footer.show(footer, len(footer))
        room = max(height - len(top) - len(bottom) - len(footer) - bool(self._question), 1)
        self.body.show(self.draw(width, room), room)

    # Textual's side.

    def compose(self) -> ComposeResult:
        yield from (self._top, self.body, self._bottom, self._entry, self._footer)

    def on_mount(self) -> None:
        self.run_worker(self._live())

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        character = event.character if event.is_printable else None
        if self._question and character:  # typed before the line had the focus
            self._entry.insert_text_at_cursor(character)
        elif self._press(character if character and character != " " else event.key, event.time):
            event.stop()
            event.prevent_default()

    def on_click(self, event: events.Click) -> None:
        part, which = (event.style.meta.get(name) for name in ("part", "which"))
        if part == "key":
            self._press(str(which), event.time)
        elif part and isinstance(which, int) and not self._question:
            self.accepts("click", event.time)
            self.notice = BLANK
            self.attempt("click", partial(self.clicked, part, which))

    def _press(self, name: str, pressed_at: float) -> bool:
        keys = [key for row in self._key_rows() for key in row]
        key = next((key for key in keys if key.name == name), None)
        if self.accepts(name, pressed_at) and key and self.is_active:
            self.notice = BLANK
            self.attempt(name, key.action)
        return key is not None

    def _key_rows(self) -> list[list[Key]]:
        if self._question:
            return [[Key("enter", "done", self._answer), Key("escape", "cancel", self._unask)]]
        paging = [
            Key("pageup", "", partial(self.body.scroll_page_up, animate=False)),
            Key("pagedown", "", partial(self.body.scroll_page_down, animate=False)),
        ]
        return [self.keys(), self.standing_keys() + paging]

    def _answer(self) -> None:
        question, typed = self._question, self._entry.value.strip()
        self._unask()

        async def answer(question: Question) -> None:
            try:
                await question.then(typed)
            except MISTAKES:
                self.ask(*question, typed)
                raise

        if question and typed:
            self.attempt(f"{question.label} {typed}", partial(answer, question))

    def _unask(self) -> None:
        self._question, self._entry.display = None, False
        self.set_focus(None)

    async def _finish(self, name: str, rest: Awaitable[object]) -> None:
        try:
            await rest
        except MISTAKES as mistake:
            self.complain(mistake)
        finally:
            self._under_way.discard(name)
        self.redraw()

    async def _live(self) -> None:
        try:
            await self.live()
        except MISTAKES as mistake:
            if not self._outcome.done():
                self._outcome.set_exception(mistake)
        self.redraw()

    def _draw_top(self, width: int) -> Block:
        if not self.session.connected:
            return filled([text(f" {LOST_CONNECTION}")], width, ALARM)
        title = line(
            text(" " if self.session.look.ascii else " ♠ ", GOLD), text(self.heading, STRONG)
        )
        return filled([spread(title, text(f" {self.corner()} "), width)], width, FELT)

    def _draw_footer(self, width: int) -> Block:
        rows = [[self._draw_key(key) for key in row if key.label] for row in self._key_rows()]
        return self.arrange_keys(rows, width)

    def arrange_keys(self, rows: list[Block], width: int) -> Block:
        return flowed([key for row in rows for key in row], width)

    def _draw_key(self, key: Key) -> Strip:
        cap = _KEY_CAPS.get(key.name, key.name.capitalize() if key.name[1:] else key.name)
        label = sentence(key.label, self.session.look)
        return clickable(line(text(cap, ACCENT), " ", label), "key", key.name)
