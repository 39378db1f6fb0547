"""Checks a finished match against what one client saw of it. The terminal client calls this."""

from collections.abc import Iterable, Sequence

from cardhall.v1 import cards_pb2
from cardhall.v1.record_pb2 import Record
from cardhall_games.events import DEAL_ENDED, DEAL_STARTED, DEALT, RESHUFFLED, SCORED, Event
from cardhall_games.notation import quote
from cardhall_wire.record_checks import RecordMismatch, check_commitment
from cardhall_wire.replay import UnsupportedRecord, replay_record, rules_for

_KINDS_IN_EVERY_GAME = {DEAL_STARTED, DEALT, RESHUFFLED, SCORED, DEAL_ENDED}


class NotVerified(str):
    """Why a match is not verified. It is not a mismatch if this Cardhall just can't check it."""

    is_mismatch: bool


def check_match(
    record: Record,
    *,
    commitment: str,
    seat: int | None,
    randomness: str | None,
    seen: Iterable[cards_pb2.Event],
) -> NotVerified | None:
    """Gives None if the match is verified.

    `commitment` is the hash shown before the deal, and `randomness` what the seat then added, if
    known. `seen` holds events in the order received; it may have gaps, and may start a deal again.
    """
    try:
        check_commitment(record, commitment)
        seen = list(seen)
        was_dealt = record.shuffles or any(event.kind == DEAL_STARTED for event in seen)
        if was_dealt and seat is not None and randomness is not None:
            _check_randomness(record, seat, randomness)
        events = [event for step in replay_record(record) for event in step.events]
        # The table's own events, such as chat, are not in a record.
        kinds = {*_KINDS_IN_EVERY_GAME, *rules_for(record).glossary.events}
        _check_events(
            [event for event in seen if event.kind in kinds],
            [event for event in events if event.is_seen_by(seat)],
        )
    except (RecordMismatch, UnsupportedRecord) as error:
        problem = NotVerified(error)
        problem.is_mismatch = isinstance(error, RecordMismatch)
        return problem
    return None


def _check_randomness(record: Record, seat: int, added: str) -> None:
    if record.randomness[seat : seat + 1] != [added]:
        raise RecordMismatch(f"the shuffle did not use the randomness that seat {seat} added")


def _check_events(seen: Sequence[cards_pb2.Event], real: Sequence[Event]) -> None:
    """Sentences are not compared, since names and wording may differ between versions."""
    facts = [
        (each.kind, each.seat, tuple(map(str, each.cards)), each.amount, each.target)
        for each in real
    ]
    position = 0
    for event in seen:
        seat = event.seat if event.HasField("seat") else None
        told = (event.kind, seat, tuple(event.cards), event.amount, event.target)
        try:
            position = facts.index(told, 0 if event.kind == DEAL_STARTED else position) + 1
        except ValueError:
            cards = f" ({quote(' '.join(event.cards))})" if event.cards else ""
            raise RecordMismatch(
                f"the table said {quote(event.text)}{cards}, which the record does not bear out"
            ) from None
