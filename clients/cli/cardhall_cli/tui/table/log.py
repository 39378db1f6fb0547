"""What has happened, and what has been said."""

from collections.abc import Sequence
from functools import lru_cache

from cardhall.v1.cards_pb2 import Event
from cardhall.v1.table_pb2 import Table
from cardhall_cli.tui.drawing.blocks import Block, indented, text, wrapped
from cardhall_cli.tui.drawing.cards import sentence
from cardhall_cli.tui.drawing.look import ACCENT, CHAT, FAINT, Look
from cardhall_cli.tui.pages.sheet import Sheet
from cardhall_cli.tui.session import Session
from cardhall_cli.tui.table.sitting import Sitting
from cardhall_cli.wording import sentence_for

_CHAT_LINGERS_FOR = 12  # events


def draw_event(event: Event, table: Table, look: Look, width: int) -> Block:
    names = tuple(occupant.name for occupant in table.occupants)
    return _drawn(sentence_for(event, table), event.kind, names, look, width)


@lru_cache(maxsize=512)
def _drawn(words: str, kind: str, names: tuple[str, ...], look: Look, width: int) -> Block:
    """Later lines are indented, so that no part of a message can pass for an event."""
    strip = text(words, CHAT) if kind == "chat" else sentence(words, look, names)
    lines = wrapped(strip.apply_style(ACCENT) if kind == "deal_started" else strip, width - 2)
    return [*lines[:1], *indented(lines[1:], 2)]


def audible(sitting: Sitting, session: Session) -> list[Event]:
    """Without muted chat, or the list of the cards dealt, which the hand shows."""
    events = (event for event in sitting.log if event.kind != "dealt")
    return session.mutes.without_muted_chat(events, sitting.shown.table)


def draw_latest(
    events: Sequence[Event], table: Table, look: Look, width: int, height: int
) -> Block:
    """The last lines, with all but the newest event faint. Recent chat stays in sight."""
    lines: Block = []
    shown = 0
    while shown < len(events) and len(lines) < height:
        shown += 1
        drawn = draw_event(events[-shown], table, look, width)
        is_old = shown > 1 and events[-shown].kind != "chat"
        lines[:0] = [strip.apply_style(FAINT) for strip in drawn] if is_old else drawn
    lines = lines[-height:] if shown > 1 else lines[:height]
    missed = [event for event in events[-_CHAT_LINGERS_FOR:-shown] if event.kind == "chat"]
    if missed and height > 1:
        lines[0] = draw_event(missed[-1], table, look, width)[0]
    return lines


class LogPage(Sheet[None]):
    def __init__(self, session: Session, sitting: Sitting) -> None:
        super().__init__(session, "Log and chat")
        self._sitting = sitting

    async def live(self) -> None:
        self.redraw()
        self.call_after_refresh(self.scroll_to_end)

    def write(self, width: int) -> Block:
        table, look = self._sitting.shown.table, self.session.look
        events = audible(self._sitting, self.session)
        return [strip for event in events for strip in draw_event(event, table, look, width)]
