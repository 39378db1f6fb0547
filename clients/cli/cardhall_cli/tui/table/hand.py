"""The player's hand. A picked card is raised, and marks below say which are new."""

from collections.abc import Collection

from cardhall_cli.tui.drawing.blocks import (
    BLANK,
    Block,
    beside,
    centred,
    clickable,
    filled,
    padded,
    text,
)
from cardhall_cli.tui.drawing.cards import NARROWEST, Size, face, pitch_for
from cardhall_cli.tui.drawing.look import FELT, GOLD, Look
from cardhall_cli.tui.table.draft import Draft, Held


def draw_hand(draft: Draft, new: Collection[Held], size: Size, look: Look, width: int) -> Block:
    """In as few rows as will show every card's corner."""
    hand, room = draft.hand, width - 2
    least = size.width if size is Size.SMALL else NARROWEST
    rows = -(-len(hand) // max((room - size.width) // least + 1, 1)) or 1
    in_a_row = -(-len(hand) // rows) or 1
    pitch = size.width if size is Size.SMALL else pitch_for(in_a_row, size, room)
    tags, lines = _tags(draft), []
    for start in range(0, len(hand), in_a_row):
        columns = []
        for place, card in enumerate(hand[start : start + in_a_row], start):
            is_last = place + 1 in (len(hand), start + in_a_row)
            visible = max(pitch, size.width) if is_last else pitch
            drawn = face(card.card, size, look, visible, card in tags)
            mark = _mark(place == draft.cursor, card in new, visible)
            column = _column(drawn, tags.get(card), mark)
            columns.append([clickable(padded(each, visible), "card", place) for each in column])
        lines += beside(columns)
    height = 2 if size is Size.SMALL else size.height + 2
    return filled(centred(lines, width) or [BLANK] * height, width, FELT)


def _tags(draft: Draft) -> dict[Held, str]:
    """For each picked card: its group, or its place where order matters."""
    if groups := draft.groups:
        return {card: str(at) for at, group in enumerate(groups, 1) for card in group if card}
    is_ordered = draft.verb.ordered and len(draft.cards) > 1
    return {card: str(at) if is_ordered else "•" for at, card in enumerate(draft.cards, 1)}


def _mark(has_cursor: bool, is_new: bool, width: int) -> str:
    cursor = "▲" * has_cursor
    return cursor + ("new" if len(cursor) + len("new") < width else "+") * is_new


def _column(card: Block, tag: str | None, mark: str) -> Block:
    if len(card) == 1:
        return [*card, text(f"{tag or ' '}{mark}", GOLD)]
    below = text(f" {mark}", GOLD)
    return [*card, text(f" {tag}", GOLD), below] if tag else [BLANK, *card, below]
