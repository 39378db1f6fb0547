"""The keys that a page offers, and how its footer lists them."""

from collections.abc import Callable
from typing import NamedTuple

from textual.strip import Strip

from cardhall_cli.tui.drawing.cards import card_text
from cardhall_cli.tui.drawing.lines import clickable, line, text
from cardhall_cli.tui.drawing.styles import ACCENT, Look

Action = Callable[[], object]  # if it returns an awaitable, that is awaited

_CAPS = {"escape": "Esc", "backspace": "Bksp", "right": "←→", "down": "↑↓", "pagedown": "PgDn"}


class Key(NamedTuple):
    name: str  # the character, or Textual's name for the key
    label: str  # empty to leave it out of the footer
    action: Action
    enabled: bool = True

    def draw(self, look: Look) -> Strip:
        cap = self.name if len(self.name) == 1 else _CAPS.get(self.name, self.name.capitalize())
        label = card_text(self.label, look)
        return clickable(line(text(cap, ACCENT), " ", label), "key", self.name)
