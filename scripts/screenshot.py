"""Makes the README's picture by playing the real client on a local platform of its own.

python scripts/screenshot.py
"""

import asyncio
import io
import os
import re
import tempfile
from collections.abc import Callable
from pathlib import Path

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment, Segments
from rich.terminal_theme import MONOKAI
from textual.strip import Strip

from cardhall_cli.account import UserAccount, logged_in
from cardhall_cli.requests import Destination, PlayBots, Rules
from cardhall_cli.tui.app import CardhallApp
from cardhall_cli.tui.table.page import TablePage

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "table.svg"
COLUMNS, LINES = 124, 34
CELL_WIDTH, CELL_HEIGHT, TOP = 12.2, 24.4, 1.5  # as Rich lays its SVG out
# A terminal fills its cells with these, and a browser's font leaves gaps: left, top, width, height.
BLOCKS = {
    "▗": (0.5, 0.5, 0.5, 0.5),
    "▝": (0.5, 0, 0.5, 0.5),
    "▄": (0, 0.5, 1, 0.5),
    "▀": (0, 0, 1, 0.5),
    "▐": (0.5, 0, 0.5, 1),
}


async def until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def play_a_while(account: UserAccount) -> list[Strip]:
    """Follows the hints until cards are picked, with a discard in the middle and a full log."""
    app = CardhallApp(account, PlayBots(Rules("khanhoo", players=4, bot_pause_ms=0), "medium"))
    app.session.prefer(pace="instant", symbols="unicode", theme="dark")

    def table() -> TablePage | None:
        page = app.screen
        return page if isinstance(page, TablePage) and page.controls.prompt else None

    def strips() -> list[Strip]:
        widgets = [each for each in app.screen.children if each.display]
        return [strip for each in widgets for strip in each.render_lines(each.outer_size.region)]

    def shows(words: str) -> bool:
        return any(words in strip.text for strip in strips())

    async with app.run_test(size=(COLUMNS, LINES)) as pilot:
        while True:
            await until(lambda: table() or shows("Enter next deal"))
            if page := table():
                await pilot.press("h")
                await until(lambda: shows("Hint:"))
                has_middle = page.playback.shown.view.middle.zones
                if len(page.playback.log) > 30 and has_middle and page.controls.builder.cards:
                    app.session.prefer(pace="steady")
                    await pilot.pause()
                    return strips()
            await pilot.press("enter")


def as_svg(strips: list[Strip]) -> str:
    segments, shapes = [], []
    for row, strip in enumerate(strips):
        column = 0
        for text, style, _ in strip.simplify():
            for letter in text:
                if letter in BLOCKS:
                    shapes.append(rectangle(letter, column, row, style.color.get_truecolor().hex))
                column += cell_len(letter)
            segments.append(Segment(re.sub(f"[{''.join(BLOCKS)}]", " ", text), style))
        segments.append(Segment.line())
    console = Console(width=COLUMNS, file=io.StringIO(), record=True, color_system="truecolor")
    console.print(Segments(segments), end="")
    svg = console.export_svg(title="cardhall", theme=MONOKAI, unique_id="table")
    svg = re.sub(r"<!--.*?-->|@font-face \{.*?\}", "", svg, flags=re.DOTALL)  # both link elsewhere
    svg = svg.replace("Fira Code", "DejaVu Sans Mono, Menlo, Consolas")
    svg = svg.replace("font-size: 20px", "font-size: 20.26px")  # so that a letter is a cell wide
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    return svg.replace('<g class="table-matrix">', "".join(shapes) + '<g class="table-matrix">')


def rectangle(block: str, column: int, row: int, colour: str) -> str:
    left, top, width, height = BLOCKS[block]
    return (
        f'<rect fill="{colour}" x="{(column + left) * CELL_WIDTH:.1f}" '
        f'y="{TOP + (row + top) * CELL_HEIGHT:.1f}" width="{width * CELL_WIDTH:.1f}" '
        f'height="{height * CELL_HEIGHT:.1f}" shape-rendering="crispEdges"/>'
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="cardhall-") as home:
        os.environ["CARDHALL_HOME"] = home
        os.environ.pop("NO_COLOR", None)
        with logged_in(Destination()) as account:
            account.save_player(account.client.update_me(name="north-wind"))
            PICTURE.write_text(as_svg(asyncio.run(play_a_while(account))))
    print(f"Wrote {PICTURE}")
