"""The widget that shows drawn lines."""

from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from cardhall_cli.tui.drawing.blocks import BLANK, Block, padded


class Canvas(ScrollView, can_focus=False):
    DEFAULT_CSS = """
    Canvas { overflow-x: hidden; scrollbar-size-vertical: 1; }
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
