"""The player's hand. A picked card is raised, and marks below show the cursor and new cards."""

from collections.abc import Collection
from math import ceil

from cardhall_cli.tui.drawing.blocks import beside, centred, filled
from cardhall_cli.tui.drawing.cards import MIN_SPACING, Size, face, spacing_for
from cardhall_cli.tui.drawing.lines import BLANK, Block, clickable, text
from cardhall_cli.tui.drawing.styles import FELT, GOLD, Look
from cardhall_cli.tui.table.move_builder import HandCard, MoveBuilder


def draw_hand(
    builder: MoveBuilder, new: Collection[HandCard], size: Size, look: Look, width: int
) -> Block:
    """Uses as few rows as will show every card's corner."""
    hand, room, is_small = builder.hand, width - 2, size is Size.SMALL
    if not hand:
        return filled([BLANK] * (2 if is_small else size.height + 2), width, FELT)
    most_per_row = max((room - size.width) // (size.width if is_small else MIN_SPACING) + 1, 1)
    per_row = ceil(len(hand) / ceil(len(hand) / most_per_row))
    spacing = size.width if is_small else spacing_for(per_row, size, room)
    tags, lines = _tags(builder), []
    for start in range(0, len(hand), per_row):
        columns = []
        for place, card in enumerate(hand[start : start + per_row], start):
            is_last = place + 1 in (len(hand), start + per_row)
            visible = max(spacing, size.width) if is_last else spacing
            mark = "▲" if place == builder.cursor else ""
            if card in new:
                mark += "new" if len(mark) + len("new") < visible else "+"
            drawn = _with_marks(
                face(card.card, size, look, visible, card in tags), tags.get(card), mark
            )
            columns.append([clickable(each, "card", place) for each in filled(drawn, visible)])
        lines += beside(columns)
    return filled(centred(lines, width), width, FELT)


def _tags(builder: MoveBuilder) -> dict[HandCard, str]:
    """What to write under each picked card: its group, its place if order matters, or a dot."""
    if groups := builder.groups:
        return {card: str(at) for at, group in enumerate(groups, 1) for card in group if card}
    is_ordered = builder.verb.ordered and len(builder.cards) > 1
    return {card: str(at) if is_ordered else "•" for at, card in enumerate(builder.cards, 1)}


def _with_marks(card: Block, tag: str | None, mark: str) -> Block:
    if len(card) == 1:
        return [*card, text(f"{tag or ' '}{mark}", GOLD)]
    below = text(f" {mark}", GOLD)
    return [*card, text(f" {tag}", GOLD), below] if tag else [BLANK, *card, below]
