"""Lines of cells, and ways to fit them together. No text here is ever read as markup."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rich.cells import cell_len, chop_cells
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from cardhall_cli.text import safe
from cardhall_cli.tui.drawing.look import PLAIN

Block = list[Strip]

BLANK = Strip([], 0)


def text(words: str, style: Style = PLAIN) -> Strip:
    """The one way in for text, so the one place that has to make it safe."""
    return Strip([Segment(safe(words), style)])


def line(*parts: Strip | str) -> Strip:
    return Strip.join(text(part) if isinstance(part, str) else part for part in parts)


def clickable(strip: Strip, part: str, which: int | str) -> Strip:
    """A click on it is passed to the page's `clicked`."""
    return strip.apply_style(_click_style(part, which))


@lru_cache(maxsize=1024)
def _click_style(part: str, which: int | str) -> Style:
    return Style(meta={"part": part, "which": which})


def width_of(block: Block) -> int:
    return max((strip.cell_length for strip in block), default=0)


def shortened(strip: Strip, width: int) -> Strip:
    return strip if strip.cell_length <= width else line(strip.crop(0, max(width - 1, 0)), "…")


def padded(strip: Strip, width: int) -> Strip:
    return line(shortened(strip, width), " " * (width - strip.cell_length))


def spread(left: Strip, right: Strip, width: int) -> Strip:
    return line(padded(left, max(width - right.cell_length, 0)), right)


def indented(block: Block, by: int) -> Block:
    return [line(" " * by, strip) for strip in block]


def centred(block: Block, width: int) -> Block:
    return indented(block, (width - width_of(block)) // 2)


def heightened(block: Block, height: int) -> Block:
    """In the middle of so many lines."""
    spare = max(height - len(block), 0)
    return [BLANK] * (spare // 2) + block + [BLANK] * (spare - spare // 2)


def beside(blocks: Sequence[Block], gap: int = 0) -> Block:
    widths = [width_of(block) for block in blocks]
    return [
        Strip.join(
            line(" " * gap * bool(column), padded(block[row] if row < len(block) else BLANK, width))
            for column, (block, width) in enumerate(zip(blocks, widths, strict=True))
        )
        for row in range(max(map(len, blocks), default=0))
    ]


def in_rows(blocks: Iterable[Block], width: int, gap: int) -> list[Block]:
    """As many side by side as fit, row after row."""
    rows: list[list[Block]] = []
    room = 0
    for block in blocks:
        if not rows or width_of(block) > room:
            rows.append([])
            room = width
        rows[-1].append(block)
        room -= width_of(block) + gap
    return [beside(row, gap) for row in rows]


def flowed(pieces: Iterable[Strip], width: int, gap: int = 2) -> Block:
    """Pieces are kept whole, unless one is wider than a line."""
    parts = ([part] for piece in pieces for part in wrapped(piece, width))
    return [row[0] for row in in_rows(parts, width, gap)]


def wrapped(strip: Strip, width: int) -> Block:
    if strip.cell_length <= width:
        return [strip] if strip.cell_length else []
    lines, start, end, position = [], 0, 0, 0
    for space, word in re.findall(r"( *)([^ ]+)", strip.text):
        position += len(space)
        for part in chop_cells(word, max(width, 2)):
            if position + cell_len(part) - start > width and end > start:
                lines.append(strip.crop(start, end))
                start = position
            position = end = position + cell_len(part)
    return [*lines, strip.crop(start, end)]


def hanging(head: Strip, body: Strip, width: int) -> Block:
    """The body is wrapped to the right of the head."""
    return beside([[head], wrapped(body, max(width - head.cell_length, 8))])


def framed(
    block: Block, width: int, style: Style, title: Strip = BLANK, foot: Strip = BLANK
) -> Block:
    def edge(corners: str, words: Strip) -> Strip:
        words = line(" ", shortened(words, width - 4), " ") if words.cell_length else words
        left = (width - 2 - words.cell_length) // 2
        right = width - 2 - words.cell_length - left
        return line(
            text(corners[0] + "─" * left, style), words, text("─" * right + corners[1], style)
        )

    side = text("│", style)
    inside = [line(side, padded(strip, width - 2), side) for strip in block]
    return [edge("╭╮", title), *inside, edge("╰╯", foot)]


def filled(block: Block, width: int, style: Style) -> Block:
    return [padded(strip, width).apply_style(style) for strip in block]
