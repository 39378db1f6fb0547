"""How a table's log is stored. Text is kept as its key and arguments, never as a sentence, so that
each reader can have it in their own language."""

from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.msgpack import Ext

from cardhall_engine.table.model import LogEntry, RecordedMove
from cardhall_games.cards import Cards
from cardhall_games.events import CardSet, Event
from cardhall_games.movements import Movement, Payment
from cardhall_games.moves import Seat
from cardhall_games.texts import spelled, who
from cardhall_runtime.formats import Format
from cardhall_text.text import DECLARED, Argument, CardList, Player, Text, field_names

# Plain words, or a key followed by its arguments in the order of their names.
_StoredText = str | list[Any]

_PLAYER, _CARDS = 1, 2  # MessagePack extension codes


class _StoredSet(Struct, array_like=True, omit_defaults=True):
    label: _StoredText
    cards: Cards
    points: int = 0
    combination: str = ""
    stands_for: Cards = ()


class _StoredEvent(Struct, array_like=True, omit_defaults=True):
    """A new field goes last, with a default."""

    kind: str
    text: _StoredText
    seat: Seat | None = None
    cards: Cards = ()
    amount: int = 0
    target: int = 0
    private: bool = False
    movements: tuple[Movement, ...] = ()
    payments: tuple[Payment, ...] = ()
    sets: tuple[_StoredSet, ...] = ()
    end_state: Any = None


class _StoredEntry(Struct, array_like=True):
    tag: str
    events: tuple[_StoredEvent, ...]
    moves: tuple[RecordedMove, ...]
    shuffles: tuple[tuple[int, int, str], ...]
    elapsed_ms: int | None = None


# Format 1 is format 2 with plain words only, without the time or the fields after `private`.
_FORMAT = Format("table's log", _StoredEntry, migrations=[lambda entry: entry])


def dump_entry(entry: LogEntry) -> bytes:
    events = tuple([_store_event(event) for event in entry.events])
    return _FORMAT.dump(
        _StoredEntry(entry.tag, events, entry.moves, entry.shuffles, entry.elapsed_ms)
    )


@lru_cache(maxsize=8192)  # each bot's turn reads the whole deal again
def load_entry(stored: bytes) -> LogEntry:
    entry = _FORMAT.load(stored)
    events = tuple([_load_event(event) for event in entry.events])
    return LogEntry(entry.tag, events, entry.moves, entry.shuffles, entry.elapsed_ms)


def _store_event(event: Event) -> _StoredEvent:
    sets = [
        _StoredSet(
            _store_text(each.label, None, ()),
            each.cards,
            each.points,
            each.combination,
            each.stands_for,
        )
        for each in event.sets
    ]
    return _StoredEvent(
        event.kind,
        _store_text(event.text, event.seat, event.cards),
        event.seat,
        event.cards,
        event.amount,
        event.target,
        event.private,
        event.movements,
        event.payments,
        tuple(sets) if sets else (),
        event.end_state,
    )


def _load_event(event: _StoredEvent) -> Event:
    sets = [
        CardSet(
            _load_text(each.label, None, ()),
            each.cards,
            each.points,
            each.combination,
            each.stands_for,
        )
        for each in event.sets
    ]
    return Event(
        event.kind,
        _load_text(event.text, event.seat, event.cards),
        event.seat,
        event.cards,
        event.amount,
        event.target,
        event.private,
        event.movements,
        event.payments,
        tuple(sets),
        event.end_state,
    )


def _store_text(text: str, seat: Seat | None, cards: Cards) -> _StoredText:
    """An argument that only repeats the event's seat or cards is stored as None."""
    if not (isinstance(text, Text) and text.key):
        return str(text)
    own = _own_arguments(seat, cards)
    arguments = sorted(text.arguments.items())
    return [
        text.key,
        *[None if value == own.get(name) else _store_argument(value) for name, value in arguments],
    ]


def _load_text(stored: _StoredText, seat: Seat | None, cards: Cards) -> str:
    if isinstance(stored, str):
        return stored
    key, *values = stored
    text = DECLARED.get(key)
    if text is None or len(values) != len(names := field_names(text.template)):
        return str(key)  # a game plug-in has dropped or changed it: the match must still open
    own = _own_arguments(seat, cards)
    pairs = zip(names, values, strict=True)
    return text(
        **{name: own[name] if each is None else _load_argument(each) for name, each in pairs}
    )


@lru_cache(maxsize=4096)
def _own_arguments(seat: Seat | None, cards: Cards) -> dict[str, Argument]:
    return {"cards": spelled(cards)} | ({} if seat is None else {"player": who(seat)})


def _store_argument(value: Argument) -> object:
    match value:
        case Player():
            return Ext(_PLAYER, bytes([value.seat]))
        case CardList():
            return Ext(_CARDS, value.encode())
        case str():
            return _store_text(value, None, ())
        case tuple():
            return {"": [_store_argument(item) for item in value]}
    return value


def _load_argument(stored: Any) -> Argument:
    match stored:
        case Ext():
            data = bytes(stored.data)
            return who(data[0]) if stored.code == _PLAYER else CardList(data.decode())
        case list() | str():
            return _load_text(stored, None, ())
        case dict():
            return tuple([_load_argument(item) for item in stored[""]])
    return int(stored)
