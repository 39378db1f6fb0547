"""Checks a finished match against what one client saw of it."""

from collections.abc import Iterable, Sequence

from cardhall.v1 import cards_pb2
from cardhall.v1.record_pb2 import Record
from cardhall_games.errors import BadSetup
from cardhall_games.events import DEAL_ENDED, DEAL_STARTED, DEALT, RESHUFFLED, SCORED, Event
from cardhall_games.notation import quote
from cardhall_referee.audit import Mismatch, audit, check_promise, rules_for
from cardhall_referee.saved_text import BadFile

# An event without its sentence, whose names and wording may differ between versions.
_Facts = tuple[str, int | None, tuple[str, ...], int, int]


def check_match(
    record: Record,
    *,
    commitment: str,
    seat: int | None,
    randomness: str | None,
    seen: Iterable[cards_pb2.Event],
) -> str | None:
    """The first mismatch, or why the record can't be checked, or None if all is well.

    `commitment` is the hash shown before the deal, and `randomness` what the seat then added, if
    known. `seen` holds events in the order received; it may have gaps, and may start a deal again.
    """
    try:
        game = rules_for(record)
        check_promise(record, commitment)
        real = [
            event
            for moment in audit(game, record)
            for event in moment.events
            if event.is_seen_by(seat)
        ]
        if real and seat is not None and randomness is not None:
            _check_randomness(record, seat, randomness)
        kinds = {DEAL_STARTED, DEALT, RESHUFFLED, SCORED, DEAL_ENDED, *game.glossary.events}
        _check_seen([event for event in seen if event.kind in kinds], real)
    except (BadFile, BadSetup, Mismatch) as problem:
        return str(problem)
    return None


def _check_randomness(record: Record, seat: int, added: str) -> None:
    if record.randomness[seat : seat + 1] != [added]:
        raise Mismatch(f"the shuffle did not use the randomness that seat {seat} added")


def _check_seen(seen: Sequence[cards_pb2.Event], real: Sequence[Event]) -> None:
    facts: list[_Facts] = [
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
            raise Mismatch(
                f"the table said {quote(event.text)}{cards}, which the record does not bear out"
            ) from None
