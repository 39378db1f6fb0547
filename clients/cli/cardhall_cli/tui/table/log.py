"""The log of events and chat."""

from collections.abc import Sequence
from functools import lru_cache

from cardhall.v1.cards_pb2 import Event
from cardhall.v1.table_pb2 import Table
from cardhall_cli.tui.drawing.blocks import indented
from cardhall_cli.tui.drawing.cards import card_text
from cardhall_cli.tui.drawing.lines import Block, text, wrapped
from cardhall_cli.tui.drawing.styles import ACCENT, CHAT, FAINT, Look
from cardhall_cli.tui.pages.text_page import TextPage
from cardhall_cli.tui.session import Session
from cardhall_cli.tui.table.playback import Playback
from cardhall_cli.wording import sentence_for

_RECENT_EVENTS = 12  # the latest chat among this many events stays in sight


def draw_event(event: Event, table: Table, look: Look, width: int) -> Block:
    names = tuple(occupant.name for occupant in table.occupants)
    return _drawn(sentence_for(event, table), event.kind, names, look, width)


@lru_cache(maxsize=512)
def _drawn(words: str, kind: str, names: tuple[str, ...], look: Look, width: int) -> Block:
    """Later lines are indented, so that no part of a message can be taken for an event."""
    strip = text(words, CHAT) if kind == "chat" else card_text(words, look, names)
    lines = wrapped(strip.apply_style(ACCENT) if kind == "deal_started" else strip, width - 2)
    return [*lines[:1], *indented(lines[1:], 2)]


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
    missed = [event for event in events[-_RECENT_EVENTS:-shown] if event.kind == "chat"]
    if missed and height > 1:
        lines[0] = draw_event(missed[-1], table, look, width)[0]
    return lines


class LogPage(TextPage[None]):
    def __init__(self, session: Session, playback: Playback) -> None:
        super().__init__(session, "Log and chat")
        self._playback = playback

    async def while_open(self) -> None:
        self.redraw()
        self.call_after_refresh(self.scroll_to_end)

    def draw_text(self, width: int) -> Block:
        table, look = self._playback.shown.table, self.session.look
        events = self._playback.visible_log
        return [strip for event in events for strip in draw_event(event, table, look, width)]
