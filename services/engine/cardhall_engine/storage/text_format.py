"""How a log stores text: as its key and arguments, so that each reader gets their own language.

A stored text is plain words, or a list of the key and then the arguments in the order of their
names. The game's id is left off the front of its own keys. An argument is None if it only repeats
its event's seat or cards.
"""

from functools import lru_cache
from typing import Any

from msgspec.msgpack import Ext

from cardhall_games.cards import Cards
from cardhall_games.moves import Seat
from cardhall_games.texts import spelled, who
from cardhall_text.text import DECLARED, Argument, CardList, Player, Text, field_names

StoredText = str | list[Any]

_PLAYER, _CARDS = 1, 2  # MessagePack extension codes
_ITEMS = ""  # a list argument is a map with this one key, which tells it from a text


def store_text(text: str, game_id: str, seat: Seat | None = None, cards: Cards = ()) -> StoredText:
    if not (isinstance(text, Text) and text.key):
        return str(text)
    own = _events_own(seat, cards)
    is_games_own = text.key.startswith(f"{game_id}.")
    stored: list[Any] = [text.key.removeprefix(game_id) if is_games_own else text.key]
    for name, value in sorted(text.arguments.items()):
        stored.append(None if value == own.get(name) else _store_argument(value, game_id))
    return stored


def load_text(stored: StoredText, game_id: str, seat: Seat | None = None, cards: Cards = ()) -> str:
    if isinstance(stored, str):
        return stored
    key, *values = stored
    text = DECLARED.get(game_id + key if key.startswith(".") else key)
    if text is None or len(values) != len(names := field_names(text.template)):
        return str(key)  # a game plug-in has dropped or changed it: the match must still open
    own = _events_own(seat, cards)
    arguments = {
        name: own[name] if value is None else _load_argument(value, game_id)
        for name, value in zip(names, values, strict=True)
    }
    return text(**arguments)


@lru_cache(maxsize=4096)
def _events_own(seat: Seat | None, cards: Cards) -> dict[str, Argument]:
    own: dict[str, Argument] = {"cards": spelled(cards)}
    return own if seat is None else own | {"player": who(seat)}


def _store_argument(value: Argument, game_id: str) -> object:
    match value:
        case Player():
            return Ext(_PLAYER, bytes([value.seat]))
        case CardList():
            return Ext(_CARDS, value.encode())
        case str():
            return store_text(value, game_id)
        case tuple():
            return {_ITEMS: [_store_argument(item, game_id) for item in value]}
    return value


def _load_argument(stored: Any, game_id: str) -> Argument:
    match stored:
        case Ext():
            data = bytes(stored.data)
            return who(data[0]) if stored.code == _PLAYER else CardList(data.decode())
        case list() | str():
            return load_text(stored, game_id)
        case dict():
            return tuple([_load_argument(item, game_id) for item in stored[_ITEMS]])
    return int(stored)
