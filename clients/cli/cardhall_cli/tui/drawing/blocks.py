"""Ways to fit blocks of lines together. Unlike Rich's layouts, they can be measured cheaply."""

from collections.abc import Iterable, Sequence

from rich.panel import Panel
from rich.segment import SegmentLines
from rich.style import Style
from textual.strip import Strip

from cardhall_cli.tui.drawing.lines import BLANK, Block, as_rich, line, padded, render, wrapped

TITLE_MARGIN = 6  # the columns of a frame that its title can't use


def width_of(block: Block) -> int:
    return max((strip.cell_length for strip in block), default=0)


def indented(block: Block, by: int) -> Block:
    return [line(" " * by, strip) for strip in block]


def centred(block: Block, width: int) -> Block:
    return indented(block, (width - width_of(block)) // 2)


def centred_vertically(block: Block, height: int) -> Block:
    spare = max(height - len(block), 0)
    return [BLANK] * (spare // 2) + block + [BLANK] * (spare - spare // 2)


def filled(block: Block, width: int, style: Style | None = None) -> Block:
    """Every line is padded or shortened to the width."""
    lines = [padded(strip, width) for strip in block]
    return [strip.apply_style(style) for strip in lines] if style else lines


def beside(blocks: Sequence[Block], gap: int = 0) -> Block:
    height = max(map(len, blocks), default=0)
    columns = [filled(block + [BLANK] * (height - len(block)), width_of(block)) for block in blocks]
    columns[1:] = [indented(column, gap) for column in columns[1:]]
    return [Strip.join(row) for row in zip(*columns, strict=True)]


def in_rows(blocks: Iterable[Block], width: int, gap: int) -> list[Block]:
    """Puts as many blocks side by side as fit, and gives one block for each row."""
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
    """Wraps between the pieces, and inside one only if it is wider than a line."""
    parts = ([part] for piece in pieces for part in wrapped(piece, width))
    return [row[0] for row in in_rows(parts, width, gap)]


def hanging(head: Strip, body: Strip, width: int) -> Block:
    """The body is wrapped to the right of the head."""
    return beside([[head], wrapped(body, max(width - head.cell_length, 8))])


def framed(block: Block, width: int, border: Style, title: Strip, foot: Strip = BLANK) -> Block:
    inside = SegmentLines([list(strip) for strip in filled(block, width - 2)], new_lines=True)
    top, bottom = (as_rich(words.apply_style(Style(dim=False))) for words in (title, foot))
    return render(Panel(inside, title=top, subtitle=bottom, border_style=border, padding=0), width)
