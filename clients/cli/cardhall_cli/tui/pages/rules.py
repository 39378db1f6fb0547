"""A game's rules, as the server words them."""

from functools import lru_cache, partial
from typing import Any

from cardhall.v1.games_pb2 import GetGameResponse
from cardhall_cli.text import safe
from cardhall_cli.tui.drawing.lines import Block, line, render, text
from cardhall_cli.tui.drawing.styles import PLAIN
from cardhall_cli.tui.keys import Key
from cardhall_cli.tui.page import BasePage
from cardhall_cli.tui.pages.text_page import TextPage
from cardhall_cli.tui.session import Session


def rules_key(page: BasePage[Any], game_id: str) -> Key:
    async def show() -> None:
        await page.open(RulesPage(page.session, await page.session.game(game_id)))

    return Key("?", "rules", show)


class RulesPage(TextPage[None]):
    def __init__(self, session: Session, game: GetGameResponse) -> None:
        super().__init__(session, f"How to play {game.game.name}")
        self._markdown = game.rules_page

    def draw_text(self, width: int) -> Block:
        return _render_markdown(self._markdown, width)

    def keys(self) -> list[Key]:
        page_down = partial(self.body.scroll_page_down, animate=False)
        return [Key("space", "next page", page_down), Key("?", "", self.close)]


@lru_cache(maxsize=4)
def _render_markdown(markdown: str, width: int) -> Block:
    from rich.markdown import Markdown  # slow to load, and most runs never need it

    source = "\n".join(map(safe, markdown.split("\n")))
    lines = render(Markdown(source, hyperlinks=False, code_theme="ansi_dark"), width)
    # Markdown can spell a control character as an entity, so the text is made safe again.
    return [line(*(text(each.text, each.style or PLAIN) for each in strip)) for strip in lines]
