"""What all pages share: a title bar, a body, a notice, a line to type on, and a footer of keys."""

from functools import partial

from textual import events
from textual.app import ComposeResult

from cardhall_cli.text import as_sentence
from cardhall_cli.tui.block_view import BlockView
from cardhall_cli.tui.drawing.blocks import filled, flowed, indented
from cardhall_cli.tui.drawing.cards import card_text
from cardhall_cli.tui.drawing.lines import BLANK, Block, line, padded, text, wrapped
from cardhall_cli.tui.drawing.styles import ACCENT, ALARM, BAD, FELT, GOLD, STRONG
from cardhall_cli.tui.keys import Key
from cardhall_cli.tui.navigation import StackedScreen, Value
from cardhall_cli.tui.session import Session
from cardhall_cli.tui.tasks import ActionRunner
from cardhall_cli.tui.text_input import TextInput


class BasePage(StackedScreen[Value]):
    """A page is drawn afresh from its state after every change. Subclasses override `draw`."""

    AUTO_FOCUS = ""
    DEFAULT_CSS = "BasePage { overflow: hidden hidden; }"

    def __init__(self, session: Session, heading: str) -> None:
        super().__init__()
        self.session, self.heading, self.notice = session, heading, BLANK
        self.body, self._top, self._bottom, self._footer = (BlockView() for _ in range(4))
        self.input = TextInput(max_length=200, select_on_focus=False)
        self.run_action_once = ActionRunner(self.run_worker, self.show_error, self.redraw).run

    def draw(self, width: int, height: int) -> Block:
        """The body, which scrolls if it is taller than `height`."""
        raise NotImplementedError

    def draw_notice(self, width: int) -> Block:
        return wrapped(self.notice, width)

    def draw_footer(self, rows: list[Block], width: int) -> Block:
        return flowed([key for row in rows for key in row], width)

    def status(self) -> str:
        """The text at the right of the title bar."""
        return self.session.account.player.name

    def keys(self) -> list[Key]:
        """The keys that depend on what the page shows now."""
        return []

    def common_keys(self) -> list[Key]:
        return [Key("q", "quit", self.quit)]

    def accepts(self, key: str, pressed_at: float) -> bool:
        """Called for every key before its action, which it may prevent."""
        return True

    def clicked(self, part: str, which: int) -> None:
        """Called for a click on something that was drawn as `clickable`."""

    def tell(self, message: str) -> None:
        self.notice = text(message, STRONG)
        self.redraw()

    def show_error(self, error: Exception) -> None:
        self.notice = line(text("✗ ", BAD), card_text(as_sentence(str(error)), self.session.look))

    def redraw(self) -> None:
        if not (self.is_attached and self.is_active):
            return
        (width, height), look, question = self.app.size, self.session.look, self.input.question
        keys = [[key.draw(look) for key in row if key.label] for row in self._key_rows()]
        footer = self.draw_footer(keys, width - 2)
        bottom = [*self.draw_notice(width - 2), *wrapped(text(question, ACCENT), width - 2)]
        self._top.show(self._draw_title_bar(width), 1)
        self._bottom.show(indented(bottom, 1), len(bottom))
        self._footer.show(indented(footer, 1), len(footer))
        room = max(height - 1 - len(bottom) - len(footer) - (1 if question else 0), 1)
        self.body.show(self.draw(width, room), room)

    def compose(self) -> ComposeResult:
        yield from (self._top, self.body, self._bottom, self.input, self._footer)

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        character = event.character if event.is_printable else None
        if self.input.question and character:  # typed before the line had the focus
            self.input.insert_text_at_cursor(character)
        elif self._press(character if character and character != " " else event.key, event.time):
            event.stop()
            event.prevent_default()

    def on_click(self, event: events.Click) -> None:
        part, which = (event.style.meta.get(name) for name in ("part", "which"))
        if part == "key":
            self._press(str(which), event.time)
        elif part and isinstance(which, int) and not self.input.question:
            self.accepts("click", event.time)
            self.notice = BLANK
            self.run_action_once("click", partial(self.clicked, part, which))

    def _press(self, name: str, pressed_at: float) -> bool:
        """Returns whether the page has such a key."""
        key = next((key for row in self._key_rows() for key in row if key.name == name), None)
        if self.accepts(name, pressed_at) and key and self.is_active:
            self.notice = BLANK
            # Each typed line has its own name, so that a slow one doesn't block the next.
            typed = self.input.value if self.input.question else ""
            self.run_action_once(name + typed, key.action)
        return key is not None

    def _key_rows(self) -> list[list[Key]]:
        if self.input.question:
            done = Key("enter", "done", self.input.submit)
            return [[done, Key("escape", "cancel", self.input.cancel)]]
        paging = [
            Key("pageup", "", partial(self.body.scroll_page_up, animate=False)),
            Key("pagedown", "", partial(self.body.scroll_page_down, animate=False)),
        ]
        rows = [self.keys(), self.common_keys() + paging]
        return [[key for key in row if key.enabled] for row in rows]

    def _draw_title_bar(self, width: int) -> Block:
        if not self.session.connected:
            warning = text(" Connection lost. Trying again; no move will be lost.")
            return filled([warning], width, ALARM)
        symbol = text(" " if self.session.look.ascii else " ♠ ", GOLD)
        status = text(f" {self.status()} ")
        title = padded(line(symbol, text(self.heading, STRONG)), max(width - status.cell_length, 0))
        return filled([line(title, status)], width, FELT)
