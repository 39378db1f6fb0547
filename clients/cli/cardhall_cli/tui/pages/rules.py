"""A game's rules, as the server words them."""

from functools import lru_cache, partial

from rich.console import Console
from rich.theme import Theme
from textual.strip import Strip

from cardhall.v1.games_pb2 import GetGameResponse
from cardhall_cli.text import safe_page
from cardhall_cli.tui.drawing.blocks import Block, text
from cardhall_cli.tui.page import Key
from cardhall_cli.tui.pages.sheet import Sheet
from cardhall_cli.tui.session import Session

_THEME = Theme({"markdown.code": "bold", "markdown.code_block": "none", "markdown.h2": "bold cyan"})


class RulesPage(Sheet[None]):
    def __init__(self, session: Session, game: GetGameResponse) -> None:
        super().__init__(session, f"How to play {game.game.name}")
        self._markdown = game.rules_page

    def write(self, width: int) -> Block:
        return _typeset(self._markdown, width)

    def keys(self) -> list[Key]:
        page_down = partial(self.body.scroll_page_down, animate=False)
        return [Key("space", "next page", page_down), Key("?", "", self.close)]


@lru_cache(maxsize=4)
def _typeset(markdown: str, width: int) -> Block:
    from rich.markdown import Markdown  # slow to load, and most runs never need it

    page = Markdown(safe_page(markdown), hyperlinks=False, code_theme="ansi_dark")
    lines = Console(width=width, theme=_THEME).render_lines(page, pad=False)
    # Markdown can spell a control character as an entity, so the text is made safe again.
    return [
        Strip.join(
            text(each.text).apply_style(each.style) if each.style else text(each.text)
            for each in segments
        )
        for segments in lines
    ]
