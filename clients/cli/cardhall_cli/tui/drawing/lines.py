"""Single lines of styled text. No text here is ever read as markup."""

from functools import lru_cache

from rich.console import Console, RenderableType
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from rich.theme import Theme
from textual.strip import Strip

from cardhall_cli.text import safe
from cardhall_cli.tui.drawing.styles import PLAIN

Block = list[Strip]

BLANK = Strip([], 0)

_THEME = Theme({"markdown.code": "bold", "markdown.code_block": "none", "markdown.h2": "bold cyan"})
_CONSOLE = Console(theme=_THEME)


def text(words: str, style: Style = PLAIN) -> Strip:
    """All text on the screen passes through here, so this is where it is made safe."""
    return Strip([Segment(safe(words), style)])


def line(*parts: Strip | str) -> Strip:
    return Strip.join(text(part) if isinstance(part, str) else part for part in parts)


def clickable(strip: Strip, part: str, which: int | str) -> Strip:
    """A click on it calls the page's `clicked(part, which)`."""
    return strip.apply_style(_click_style(part, which))


@lru_cache(maxsize=1024)
def _click_style(part: str, which: int | str) -> Style:
    return Style(meta={"part": part, "which": which})


def shortened(strip: Strip, width: int) -> Strip:
    return strip if strip.cell_length <= width else line(strip.crop(0, max(width - 1, 0)), "…")


def padded(strip: Strip, width: int) -> Strip:
    return line(shortened(strip, width), " " * (width - strip.cell_length))


def wrapped(strip: Strip, width: int) -> Block:
    """An empty strip gives no lines."""
    if strip.cell_length <= width:
        return [strip] if strip.cell_length else []
    return render(as_rich(strip), max(width, 2))


def as_rich(strip: Strip) -> Text:
    return Text.assemble(*((segment.text, segment.style or PLAIN) for segment in strip))


def render(renderable: RenderableType, width: int) -> Block:
    """Rich lays it out. Any text in it must already be safe."""
    options = _CONSOLE.options.update_width(width)
    options.encoding = "utf-8"  # whatever the locale: `AsciiFilter` converts the whole screen
    return Strip.from_lines(_CONSOLE.render_lines(renderable, options, pad=False))
