"""Marks the moves that were made for a player, which events word as the player's own."""

from copy import copy

from cardhall.v1.cards_pb2 import Event
from cardhall.v1.table_pb2 import Update

_IS_AWAY_AFTER = {"left": True, "away": True, "returned": False}
_NOT_MOVES = {
    *_IS_AWAY_AFTER,
    *("seated", "timed_out", "chat", "match_ended"),
    *("paused", "resumed", "host_changed", "settings_changed", "took_over", "took_back"),
    *("deal_started", "dealt", "scored", "deal_ended"),
}


class Attribution:
    def __init__(self) -> None:
        self._away: dict[int, bool] = {}  # by seat
        self._next_move_notes: dict[int, str] = {}  # by seat

    def expect_forced_move(self, update: Update) -> None:
        """Call this before answering the update's prompt for the player."""
        if not update.prompt.sealed:  # a sealed answer has no event of its own
            self._next_move_notes[update.seat] = "Done for you."

    def events_of(self, update: Update) -> list[Event]:
        """The update's events, with a note added to the text of each such move."""
        if update.reset:
            self._next_move_notes = {}
            self._away = {seat: each.away for seat, each in enumerate(update.table.occupants)}
            for event in reversed(update.events):  # work back to who was away at the first event
                if event.kind in _IS_AWAY_AFTER:
                    self._away[event.seat] = not _IS_AWAY_AFTER[event.kind]
        return [self._with_note(event) for event in update.events]

    def _with_note(self, event: Event) -> Event:
        if event.kind in _IS_AWAY_AFTER:
            self._away[event.seat] = _IS_AWAY_AFTER[event.kind]
        elif event.kind == "timed_out":
            self._next_move_notes[event.seat] = "Out of time."
        elif event.kind == "deal_ended":
            self._next_move_notes = {}
        if event.kind in _NOT_MOVES or not event.HasField("seat"):
            return event
        by_bot = "A bot had the seat." if self._away.get(event.seat) else ""
        if note := self._next_move_notes.pop(event.seat, by_bot):
            event = copy(event)
            event.text += f" ({note})"
        return event
