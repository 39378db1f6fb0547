"""The player's preferences, which take effect and are saved as they are changed."""

from collections.abc import Sequence
from functools import partial

from cardhall_cli.tui.drawing.blocks import centred, filled
from cardhall_cli.tui.drawing.cards import Size, fan
from cardhall_cli.tui.drawing.lines import BLANK, Block
from cardhall_cli.tui.drawing.styles import FELT
from cardhall_cli.tui.pages.menu import Menu, Row, next_value
from cardhall_cli.tui.preferences import PACES, SYMBOLS, THEMES
from cardhall_cli.tui.session import Session

_SETTINGS: dict[str, tuple[str, str, Sequence[object]]] = {
    "pace": ("Pace", "How fast the others' moves are shown.", tuple(PACES)),
    "order": ("Hand order", "Used in each game that has it.", ("game", "rank", "suit", "meld")),
    "four_colours": ("Four colours", "Blue diamonds and green clubs.", (False, True)),
    "auto_decline": ("Pass for me", "When passing is all that you can do.", (False, True)),
    "theme": ("Theme", "The terminal's own colours, or dark, or light.", THEMES),
    "symbols": ("Symbols", "Auto takes ASCII if the locale has no suits.", SYMBOLS),
}
_SAMPLE = ("AS", "KH", "QD", "JC", "10H")


def _step_setting(session: Session, name: str, by: int) -> None:
    _, _, values = _SETTINGS[name]
    session.prefer(**{name: next_value(values, getattr(session.preferences, name), by)})


class SettingsPage(Menu[None]):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Settings")

    def draw_intro(self, width: int) -> Block:
        cards = fan(_SAMPLE, Size.MEDIUM, self.session.look, width)
        return [*filled(centred(cards, width), width, FELT), BLANK]

    def rows(self) -> Sequence[Row]:
        rows = []
        for name, (label, about, _) in _SETTINGS.items():
            value = getattr(self.session.preferences, name)
            spoken = value if isinstance(value, str) else "yes" if value else "no"
            step = partial(_step_setting, self.session, name)
            rows.append(Row(label, partial(step, 1), about, spoken, step))
        return rows
