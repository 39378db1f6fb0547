"""Finds games. Each is an entry point in `cardhall.games`, named for its id.

When a game's rules change, the old ones stay, as an entry point named `ID.vN`.
"""

import unicodedata
from difflib import get_close_matches
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from cardhall_games.errors import BadSetup
from cardhall_games.game import Game
from cardhall_games.texts import did_you_mean
from cardhall_text.languages import add_catalogues
from cardhall_text.text import Text

AnyGame = Game[Any]

_FIRST_IN_LISTS = ("big-two", "khanhoo", "ramchi", "end320", "woodward")


@cache
def _entries() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="cardhall.games")}


@cache
def _load(entry_name: str) -> AnyGame:
    game: AnyGame = _entries()[entry_name].load()
    add_catalogues(game.folder / "locales")
    return game


def game_ids() -> list[str]:
    others = sorted(name for name in _entries() if name not in _FIRST_IN_LISTS and "." not in name)
    return [*_FIRST_IN_LISTS, *others]


def all_games() -> list[AnyGame]:
    return [_load(game_id) for game_id in game_ids()]


def find_game(name: str) -> AnyGame:
    """Today's rules of the game that a person means by `name`."""
    if name in _entries():
        return _load(name)
    by_spelling = {
        _letters(spelling): game
        for game in all_games()
        for spelling in (game.id, game.name, *game.aliases)
    }
    if game := by_spelling.get(_letters(name)):
        return game
    nearest = get_close_matches(_letters(name[:40]), by_spelling, n=1)
    message = Text.of("there is no game {typed}{hint}: the games are {games}")(
        typed=repr(name[:40]),
        hint=did_you_mean(*(by_spelling[each].id for each in nearest)),
        games=tuple(game_ids()),
    )
    raise BadSetup("UNKNOWN_GAME", message)


@cache
def rules_of(game_id: str, version: int) -> AnyGame:
    """The rules that a match began under."""
    game = find_game(game_id)
    if game.rules_version == version:
        return game
    if f"{game.id}.v{version}" in _entries():
        return _load(f"{game.id}.v{version}")
    message = Text.of(
        "this match uses version {version} of the rules of {game}, "
        "and this Cardhall has version {installed}: upgrade it"
    )(version=version, game=game.name, installed=game.rules_version)
    raise BadSetup("UNKNOWN_RULES_VERSION", message)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))
