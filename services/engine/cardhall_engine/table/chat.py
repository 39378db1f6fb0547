"""Talking at the table."""

from cardhall_engine.reasons import Reason
from cardhall_engine.table import events
from cardhall_engine.table.model import Table
from cardhall_engine.table.transaction import Change, TableTransaction
from cardhall_games.errors import CommonReason, IllegalMove
from cardhall_games.moves import Seat
from cardhall_runtime.errors import AnyCall
from cardhall_runtime.text import (
    first_acting_character,
    is_blank,
    most_stacked_marks,
    without_padding,
)
from cardhall_text.text import Text

LONGEST_MESSAGE = 200
MOST_MESSAGES = 500  # for a seat in a match, since each stays in the log

_MOST_STACKED_MARKS = 8  # more than any script needs
_MESSAGE_COST_MS = 2000
_BURST_MS = 5 * _MESSAGE_COST_MS


def say(table: Table, seat: Seat, text: str, now: int) -> Change:
    text, occupant = _checked(text.strip()), table.seats[seat]
    if table.has_ended:
        raise IllegalMove(
            CommonReason.MATCH_OVER, Text.of("the match is over, and its chat is closed")
        )
    if occupant.chats >= MOST_MESSAGES:
        raise Reason.TOO_MUCH_CHAT(
            "you have sent all {most} messages for this match", most=MOST_MESSAGES
        )
    refilled_at = max(occupant.chat_refilled_at, now) + _MESSAGE_COST_MS
    if (too_soon_ms := refilled_at - now - _BURST_MS) > 0:
        raise AnyCall.RATE_LIMITED(
            "you are chatting too fast: wait a moment", retry_after=too_soon_ms / 1000
        )
    tx = TableTransaction(table, now)
    tx.update_seat(seat, chats=occupant.chats + 1, chat_refilled_at=refilled_at)
    tx.add_event(events.chat(seat, text))
    return tx.finish()


def _checked(text: str) -> str:
    if not 1 <= len(text) <= LONGEST_MESSAGE:
        raise Reason.BAD_CHAT(
            "a message is 1 to {most} characters, not {length}",
            most=LONGEST_MESSAGE,
            length=len(text),
        )
    if character := first_acting_character(text):
        raise Reason.BAD_CHAT(
            "a message is one line of plain text: take out {character}", character=character
        )
    if is_blank(text):
        raise Reason.BAD_CHAT("that message would show nothing: write something visible")
    if most_stacked_marks(text) > _MOST_STACKED_MARKS:
        raise Reason.BAD_CHAT(
            "a letter takes {most} accents at most: take some off", most=_MOST_STACKED_MARKS
        )
    return without_padding(text).strip()
