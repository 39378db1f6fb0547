"""A game's rules, as the server words them."""

from functools import lru_cache, partial
from typing import Any

from cardhall.v1.games_pb2 import GetGameResponse
from cardhall.v1.table_pb2 import TableSettings
from cardhall_cli.text import safe
from cardhall_cli.tui.drawing.lines import Block, line, render, text
from cardhall_cli.tui.drawing.styles import PLAIN
from cardhall_cli.tui.keys import Key
from cardhall_cli.tui.page import BasePage
from cardhall_cli.tui.pages.text_page import TextPage
from cardhall_cli.tui.session import Session
from cardhall_cli.wording import table_rules


def rules_key(page: BasePage[Any], game_id: str) -> Key:
    async def show() -> None:
        game = await page.session.game(game_id)
        await page.open(RulesPage(page.session, game, game.rules_page))

    return Key("?", "rules", show)


def table_rules_key(page: BasePage[Any], settings: TableSettings) -> Key:
    async def show() -> None:
        game = await page.session.client.game(
            settings.game, players=settings.players, options=settings.options
        )
        await page.open(RulesPage(page.session, game, table_rules(game)))

    return Key("?", "rules", show)


class RulesPage(TextPage[None]):
    def __init__(self, session: Session, game: GetGameResponse, markdown: str) -> None:
        super().__init__(session, f"How to play {game.game.name}")
        self._markdown = markdown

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
