"""How a table's log is stored. It is most of what Redis holds, so nothing is written twice."""

from functools import lru_cache
from typing import Any

from msgspec import Raw, Struct, msgpack

from cardhall_engine.storage.text_format import StoredText, load_text, store_text
from cardhall_engine.table.model import LogEntry, RecordedMove
from cardhall_games.cards import Cards
from cardhall_games.events import CardSet, Event
from cardhall_games.movements import Movement, Payment, hand_of
from cardhall_games.moves import Seat
from cardhall_runtime.formats import Format

# These zones are stored as their positions here, so add only at the end.
_COMMON_ZONES = (*map(hand_of, range(8)), "deck", "aside", "stock", "pile", "discards", "table")
_ZONE_NUMBERS = {zone: number for number, zone in enumerate(_COMMON_ZONES)}


class _StoredMovement(Struct, array_like=True):
    source: int | str
    destination: int | str
    cards: Cards | None = None  # None for the event's own cards
    hidden: int = 0


class _StoredSet(Struct, array_like=True):
    label: StoredText
    cards: Cards
    points: int = 0
    combination: str = ""
    stands_for: Cards = ()


class _StoredEvent(Struct, array_like=True):
    """Empty fields at the end are left off. A new field goes last, with an empty default."""

    kind: str
    text: StoredText
    seat: Seat | None
    cards: Cards = ()
    movements: tuple[_StoredMovement, ...] = ()
    amount: int = 0
    target: int = 0
    private: bool = False
    payments: tuple[Payment, ...] = ()
    sets: tuple[_StoredSet, ...] = ()
    end_state: Any = None


class _StoredEntry(Struct, array_like=True):
    tag: int
    events: tuple[_StoredEvent, ...]
    moves: tuple[RecordedMove, ...]
    shuffles: tuple[tuple[int, int, str], ...]
    elapsed_ms: int | None = None


def _from_format_1(entry: list[Any]) -> list[Any]:
    """It has the tag in hex, English sentences, and no movements."""
    tag, events, *rest = entry
    return [int(tag, 16), [[*event[:4], [], *event[4:]] for event in events], *rest]


_FORMAT: Format[Any] = Format("table's log", _StoredEntry, migrations=[_from_format_1])


def dump_entry(entry: LogEntry, game_id: str) -> bytes:
    events = [
        # The end of a deal holds a game's state, which may not be hashable.
        _encoded(event, game_id) if event.end_state is None else _store_event(event, game_id)
        for event in entry.events
    ]
    return _FORMAT.dump([int(entry.tag, 16), events, entry.moves, entry.shuffles, entry.elapsed_ms])


def load_entry(stored: bytes, game_id: str) -> LogEntry:
    entry = _FORMAT.load(stored)
    events = tuple([_load_event(event, game_id) for event in entry.events])
    return LogEntry(f"{entry.tag:08x}", events, entry.moves, entry.shuffles, entry.elapsed_ms)


@lru_cache(maxsize=8192)  # most events recur, at any table
def _encoded(event: Event, game_id: str) -> Raw:
    return Raw(msgpack.encode(_store_event(event, game_id)))


def _store_event(event: Event, game_id: str) -> list[object]:
    """The fields of a `_StoredEvent`."""
    movements = [_store_movement(each, event.cards) for each in event.movements]
    sets = [
        [
            store_text(each.label, game_id),
            each.cards,
            *_trimmed([each.points, each.combination, each.stands_for]),
        ]
        for each in event.sets
    ]
    text = store_text(event.text, game_id, event.seat, event.cards)
    rest = [event.cards, movements, event.amount, event.target, event.private, event.payments, sets]
    return [event.kind, text, event.seat, *_trimmed([*rest, event.end_state])]


def _store_movement(movement: Movement, events_cards: Cards) -> list[object]:
    source, destination = movement.source, movement.destination
    stored: list[object] = [
        _ZONE_NUMBERS.get(source, source),
        _ZONE_NUMBERS.get(destination, destination),
    ]
    if movement.hidden or movement.cards != events_cards:
        stored += [movement.cards, *_trimmed([movement.hidden])]
    return stored


def _trimmed(fields: list[object]) -> list[object]:
    while fields and not fields[-1]:
        fields.pop()
    return fields


def _load_event(event: _StoredEvent, game_id: str) -> Event:
    movements = [
        Movement(
            _load_zone(each.source),
            _load_zone(each.destination),
            event.cards if each.cards is None else each.cards,
            each.hidden,
        )
        for each in event.movements
    ]
    sets = [
        CardSet(
            load_text(each.label, game_id),
            each.cards,
            each.points,
            each.combination,
            each.stands_for,
        )
        for each in event.sets
    ]
    return Event(
        event.kind,
        load_text(event.text, game_id, event.seat, event.cards),
        event.seat,
        event.cards,
        event.amount,
        event.target,
        event.private,
        tuple(movements),
        event.payments,
        tuple(sets),
        event.end_state,
    )


def _load_zone(stored: int | str) -> str:
    return _COMMON_ZONES[stored] if isinstance(stored, int) else stored
