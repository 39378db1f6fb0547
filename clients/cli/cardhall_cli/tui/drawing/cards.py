"""Cards: whole, in a strip, and in a sentence."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum
from functools import lru_cache

from rich.style import Style
from textual.strip import Strip

from cardhall_cli.tui.drawing.blocks import BLANK, Block, beside, line, text
from cardhall_cli.tui.drawing.look import BACK, PAPER, PICKED_PAPER, Look

NARROWEST = 3  # a card's edge and "10"

_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_CARD = r"\b(?P<card>(?:10|[2-9AJQK])[CDHS]|JK)\b"
_SHADOW = "#8a8a8a"


class Size(Enum):
    """Columns, and lines."""

    LARGE = 7, 6
    MEDIUM = 5, 4
    SMALL = 4, 1

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height


def rank_and_suit(card: str) -> tuple[str, str]:
    """A joker has no suit."""
    return (card[:-1], card[-1]) if card[-1:] in _SYMBOLS else (card, "")


def spelled(card: str) -> str:
    rank, suit = rank_and_suit(card)
    return rank + _SYMBOLS.get(suit, "")


@lru_cache(maxsize=2048)
def face(card: str, size: Size, look: Look, visible: int, picked: bool = False) -> Block:
    """Its `visible` leftmost columns: the next card covers the rest."""
    rank, suit = rank_and_suit(card)
    paper = PICKED_PAPER if picked else PAPER
    ink = Style(color=look.ink(suit), bgcolor=paper, bold=True)
    if size is Size.SMALL:
        return [text(spelled(card).rjust(3), ink + Style(reverse=picked and look.colourless))]
    inner, symbol = size.width - 2, _SYMBOLS.get(suit, "★")
    rows = [rank, symbol]
    if size is Size.LARGE:
        rows += [symbol.rjust(inner), rank.rjust(inner)] if visible >= size.width else ["", ""]
    whole = _edged([text(row.ljust(inner), ink) for row in rows], paper, look)
    return [strip.crop(0, visible) for strip in whole]


def back(size: Size, look: Look) -> Block:
    pattern = text("▒" * (size.width - 2), Style(color="#87afff", bgcolor=BACK))
    return _edged([pattern] * (size.height - 2), BACK, look)


def _edged(rows: Block, paper: str, look: Look) -> Block:
    if look.outlines:
        edges, style = ("╭─╮", "╰─╯"), Style(color=_SHADOW, bgcolor=paper)
        left = right = text("│", style)
    else:  # half a cell of cloth parts each card from the one before
        edges, style = ("▗▄▄", "▝▀▀"), Style(color=paper)
        left, right = text("▐", style), text(" ", Style(bgcolor=paper))
    top, bottom = (text(a + b * rows[0].cell_length + c, style) for a, b, c in map(tuple, edges))
    return [top, *(line(left, row, right) for row in rows), bottom]


def fan(cards: Sequence[str], size: Size, look: Look, width: int) -> Block:
    """They overlap as far as they must."""
    pitch = pitch_for(len(cards), size, width)
    shown = [pitch] * (len(cards) - 1) + [size.width]
    faces = [face(card, size, look, visible) for card, visible in zip(cards, shown, strict=False)]
    return beside(faces, max(pitch - size.width, 0))


def pitch_for(count: int, size: Size, width: int) -> int:
    """The columns from one card to the next."""
    return max(min((width - size.width) // max(count - 1, 1), size.width + 1), NARROWEST)


def in_a_strip(cards: Iterable[str | None], look: Look, *, tight: bool = False) -> Strip:
    """On one line. None is an empty place."""
    paper = Style(color=look.ink(""), bgcolor=PAPER, bold=True)
    parts: list[Strip | str] = []
    for card in cards:
        parts += [" "] * (bool(parts) and not tight)
        ink = Style(color=look.ink(rank_and_suit(card or "")[1]))
        parts.append(text(spelled(card or "__"), ink))
    if not parts:
        return BLANK
    left, right = ("", "") if tight else "[]" if look.colourless else "  "
    return line(left, *parts, right).apply_style(paper)


def sentence(words: str, look: Look, names: Sequence[str] = ()) -> Strip:
    """With suit symbols for the cards that it names. A player called KC is still no card."""
    kept = "".join(rf"(?<!\w){re.escape(name)}(?!\w)|" for name in names if name)
    parts: list[Strip | str] = []
    position = 0
    for found in re.finditer(kept + _CARD, words):
        if card := found["card"]:
            style = look.in_text(rank_and_suit(card)[1])
            parts += [words[position : found.start()], text(spelled(card), style)]
            position = found.end()
    return line(*parts, words[position:])
