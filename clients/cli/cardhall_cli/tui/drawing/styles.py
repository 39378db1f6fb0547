"""Colours and symbols. Whatever a colour shows, a word, a mark or a position shows too."""

import locale
import os
import sys
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

from cardhall_cli.tui.preferences import Preferences

# Text takes the terminal's own palette, so that it suits a light background and a dark one.
PLAIN = Style()
STRONG = Style(bold=True)
FAINT = Style(dim=True)
ACCENT = Style(color="cyan", bold=True)
GOOD = Style(color="green", bold=True)
BAD = Style(color="red", bold=True)
CHAT = Style(color="magenta")
MARKED = Style(reverse=True, bold=True)
ALARM = BAD + MARKED

# The felt and the cards have their own backgrounds, so their colours are fixed.
FELT = Style(color="#f0f5ef", bgcolor="#005f3c")
FELT_BORDER = Style(color="#5faf87")
GOLD = Style(color="#ffd75f", bold=True)
PAPER = "#eeeeee"
PICKED_PAPER = "#ffffaf"
BACK = "#3a5fa8"
CARD_BACKS = Style(color=BACK)

_INKS = {"black": "#121212", "red": "#d70000", "blue": "#005fd7", "green": "#008700"}
_TEXT_COLOURS = {"black": None, "red": "red", "blue": "bright_blue", "green": "green"}
_TWO_COLOURS = {"S": "black", "H": "red", "D": "red", "C": "black"}
_FOUR_COLOURS = _TWO_COLOURS | {"D": "blue", "C": "green"}
_ASCII = str.maketrans(
    "♠♥♦♣★╭╮╰╯─━│▌▒▲▶●•·…✓✗‹›←→↑↓▁▂▃▄▅▆▇█",
    "SHDC*++++-=||#^>O*-.+x<><>^v       #",
)


class Look(NamedTuple):
    four_colours: bool = False
    ascii: bool = False
    colourless: bool = False

    @property
    def outlines(self) -> bool:
        """Whether cards are drawn with lines, because blocks of colour are not available."""
        return self.ascii or self.colourless

    def ink(self, suit: str) -> str:
        """The colour of the suit on a card's face."""
        return _INKS[self._colour(suit)]

    def in_text(self, suit: str) -> Style:
        return Style(color=_TEXT_COLOURS[self._colour(suit)], bold=True, dim=False)

    def _colour(self, suit: str) -> str:
        return (_FOUR_COLOURS if self.four_colours else _TWO_COLOURS).get(suit, "black")


def look_for(preferences: Preferences) -> Look:
    symbols = preferences.symbols
    in_ascii = symbols == "ascii" or (symbols == "auto" and not _locale_has("♠"))
    return Look(preferences.four_colours, in_ascii, bool(os.environ.get("NO_COLOR")))


class AsciiFilter(LineFilter):
    """Replaces each symbol with ASCII of the same width, so that layouts stay as they are."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [each._replace(text=_in_ascii(each.text)) for each in segments]


def _in_ascii(text: str) -> str:
    text = text.translate(_ASCII)
    if text.isascii() or _locale_has("♠"):
        return text
    return "".join(letter if letter.isascii() else "?" * cell_len(letter) for letter in text)


def _locale_has(symbol: str) -> bool:
    # Python turns a plain C locale into UTF-8, and leaves only this flag to say so.
    if sys.flags.utf8_mode and os.environ.get("LANG") in ("C", "POSIX"):
        return False
    return bool(symbol.encode(locale.getencoding(), "ignore"))
