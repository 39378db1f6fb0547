"""The widget that shows a block of lines, and scrolls if they don't fit."""

from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from cardhall_cli.tui.drawing.lines import BLANK, Block, padded


class BlockView(ScrollView, can_focus=False):
    DEFAULT_CSS = """
    BlockView { overflow-x: hidden; scrollbar-size-vertical: 1; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self.lines: Block = []

    def show(self, lines: Block, height: int) -> None:
        self.lines = lines
        self.styles.height = height
        self.virtual_size = Size(0, len(lines))
        self.refresh()

    def render_line(self, y: int) -> Strip:
        row, width = y + self.scroll_offset.y, self.size.width
        strip = self.lines[row] if row < len(self.lines) else BLANK
        return padded(strip, width).apply_style(self.rich_style)
