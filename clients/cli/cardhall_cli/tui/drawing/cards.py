"""Draws cards: with their faces, on one line, or inside a sentence."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum
from functools import lru_cache

from rich.style import Style
from textual.strip import Strip

from cardhall_cli.tui.drawing.blocks import beside
from cardhall_cli.tui.drawing.lines import BLANK, Block, line, text
from cardhall_cli.tui.drawing.styles import BACK, PAPER, PICKED_PAPER, Look

MIN_SPACING = 3  # wide enough for a card's edge and "10"

_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_CARD = r"\b(?P<card>(?:10|[2-9AJQK])[CDHS]|JK)\b"
_SHADOW = "#8a8a8a"


class Size(Enum):
    """A card's width and height, in cells."""

    LARGE = 7, 6
    MEDIUM = 5, 4
    SMALL = 4, 1

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height


def rank_and_suit(card: str) -> tuple[str, str]:
    """A joker has no suit."""
    return (card[:-1], card[-1]) if card[-1:] in _SYMBOLS else (card, "")


def with_symbol(card: str) -> str:
    rank, suit = rank_and_suit(card)
    return rank + _SYMBOLS.get(suit, "")


@lru_cache(maxsize=2048)
def face(card: str, size: Size, look: Look, visible: int, picked: bool = False) -> Block:
    """Only the `visible` leftmost columns are drawn, since the next card covers the rest."""
    rank, suit = rank_and_suit(card)
    paper = PICKED_PAPER if picked else PAPER
    ink = Style(color=look.ink(suit), bgcolor=paper, bold=True)
    if size is Size.SMALL:
        return [text(with_symbol(card).rjust(3), ink + Style(reverse=picked and look.colourless))]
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
    else:  # half a cell of felt separates each card from the one before
        edges, style = ("▗▄▄", "▝▀▀"), Style(color=paper)
        left, right = text("▐", style), text(" ", Style(bgcolor=paper))
    top, bottom = (text(a + b * rows[0].cell_length + c, style) for a, b, c in map(tuple, edges))
    return [top, *(line(left, row, right) for row in rows), bottom]


def fan(cards: Sequence[str], size: Size, look: Look, width: int) -> Block:
    """The cards side by side, overlapping as far as they must to fit the width."""
    spacing = spacing_for(len(cards), size, width)
    shown = [spacing] * (len(cards) - 1) + [size.width]
    faces = [face(card, size, look, visible) for card, visible in zip(cards, shown, strict=False)]
    return beside(faces, max(spacing - size.width, 0))


def spacing_for(count: int, size: Size, width: int) -> int:
    """The number of columns from one card's left edge to the next one's."""
    return max(min((width - size.width) // max(count - 1, 1), size.width + 1), MIN_SPACING)


def inline_cards(cards: Iterable[str | None], look: Look, *, tight: bool = False) -> Strip:
    """The cards on one line. None is an empty place in a group."""
    paper = Style(color=look.ink(""), bgcolor=PAPER, bold=True)
    parts: list[Strip | str] = []
    for card in cards:
        if parts and not tight:
            parts.append(" ")
        ink = Style(color=look.ink(rank_and_suit(card or "")[1]))
        parts.append(text(with_symbol(card or "__"), ink))
    if not parts:
        return BLANK
    left, right = ("", "") if tight else "[]" if look.colourless else "  "
    return line(left, *parts, right).apply_style(paper)


def card_text(words: str, look: Look, names: Sequence[str] = ()) -> Strip:
    """Gives suit symbols to the cards in a sentence, but not to `names`, such as a player KC."""
    kept = "".join(rf"(?<!\w){re.escape(name)}(?!\w)|" for name in names if name)
    parts: list[Strip | str] = []
    position = 0
    # With re.ASCII, a card is also found next to a Chinese character, with no space between.
    for found in re.finditer(kept + _CARD, words, re.ASCII):
        if card := found["card"]:
            style = look.in_text(rank_and_suit(card)[1])
            parts += [words[position : found.start()], text(with_symbol(card), style)]
            position = found.end()
    return line(*parts, words[position:])
