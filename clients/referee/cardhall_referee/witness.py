"""Checks a finished match against what one client saw of it. The terminal client calls this."""

from collections.abc import Iterable, Sequence
from itertools import chain

from cardhall.v1 import cards_pb2
from cardhall.v1.record_pb2 import Record
from cardhall_games.events import DEAL_ENDED, DEAL_STARTED, DEALT, RESHUFFLED, SCORED, Event
from cardhall_games.notation import quote
from cardhall_wire.record_checks import RecordMismatch, check_commitment
from cardhall_wire.replay import (
    UnsupportedRecord,
    events_before_take_backs,
    replay_record,
    rules_for,
)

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
            chain([events], events_before_take_backs(record)),
            seat,
        )
    except (RecordMismatch, UnsupportedRecord) as error:
        problem = NotVerified(error)
        problem.is_mismatch = isinstance(error, RecordMismatch)
        return problem
    return None


def _check_randomness(record: Record, seat: int, added: str) -> None:
    if record.randomness[seat : seat + 1] != [added]:
        raise RecordMismatch(f"the shuffle did not use the randomness that seat {seat} added")


def _check_events(
    seen: Sequence[cards_pb2.Event], histories: Iterable[Sequence[Event]], seat: int | None
) -> None:
    """Each showing of a deal must fit one history: the final one, or one that was taken back."""
    showings: list[list[cards_pb2.Event]] = [[]]
    for event in seen:
        if event.kind == DEAL_STARTED:
            showings.append([])
        showings[-1].append(event)
    fitted = [0] * len(showings)
    for history in histories:
        # Sentences are not compared, since names and wording may differ between versions.
        facts = [
            (each.kind, each.seat, tuple(map(str, each.cards)), each.amount, each.target)
            for each in history
            if each.is_seen_by(seat)
        ]
        fitted = [
            max(best, _count_borne_out(showing, facts))
            for showing, best in zip(showings, fitted, strict=True)
        ]
        if sum(fitted) == len(seen):
            return
    event = next(each[at] for each, at in zip(showings, fitted, strict=True) if at < len(each))
    cards = f" ({quote(' '.join(event.cards))})" if event.cards else ""
    raise RecordMismatch(
        f"the table said {quote(event.text)}{cards}, which the record does not bear out"
    )


def _count_borne_out(seen: Sequence[cards_pb2.Event], facts: Sequence[object]) -> int:
    """How many of the first events are among the facts, in order."""
    remaining = iter(facts)
    for count, event in enumerate(seen):
        seat = event.seat if event.HasField("seat") else None
        if (event.kind, seat, tuple(event.cards), event.amount, event.target) not in remaining:
            return count
    return len(seen)
