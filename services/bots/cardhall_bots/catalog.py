"""Finds bots, and gets a move from one.

A bot is an entry point in `cardhall.bots`, named `GAME.LEVEL`, or `LEVEL` if it plays any game.
One that needs no history says so by repeating its entry in `cardhall.bots.without_history`, which
a worker can read without running any of the bot's code.
"""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from random import Random

from cardhall_bots.strategy import Effort, Strategy
from cardhall_games.errors import BadSetup
from cardhall_games.moves import Move
from cardhall_games.notation import quote
from cardhall_games.situation import Situation
from cardhall_runtime.bot_tasks import LADDER as LADDER
from cardhall_runtime.bot_tasks import bot_name

RANDOM = "random"


def choose_move(situation: Situation, level: str, rng: Random, effort: Effort) -> Move:
    """A bot's move. A forced one costs no thought."""
    if len(situation.moves) == 1:
        return situation.moves[0]
    return strategy_for(situation.game, level)(situation, rng, effort)


def levels_of(game_id: str) -> list[str]:
    """The usual levels that the game has, weakest first, and then any others."""
    named = {RANDOM} | {name.removeprefix(f"{game_id}.") for name in _entries()}
    others = sorted(level for level in named if "." not in level and level not in LADDER)
    return [*(level for level in LADDER if level in named), *others]


def installed_bots() -> list[str]:
    """Every bot in this installation, as LEVEL or GAME.LEVEL."""
    return [RANDOM, *_entries()]


@cache
def bots_without_history() -> frozenset[str]:
    """Those of `installed_bots` that have declared it."""
    installed = {(entry.name, entry.value) for entry in _entries().values()}
    declared = entry_points(group="cardhall.bots.without_history")
    return frozenset({RANDOM} | {e.name for e in declared if (e.name, e.value) in installed})


def needs_history(game_id: str, level: str) -> bool:
    return bot_name(game_id, level, _entries()) not in bots_without_history()


def missing_levels(levels: Iterable[str]) -> list[str]:
    """Those of `levels` that this installation has for no game."""
    installed = {name.rpartition(".")[2] for name in installed_bots()}
    return [level for level in levels if level not in installed]


@cache
def nearest_level(game_id: str, wanted: str) -> str:
    """`wanted` if the game has it, or else the best below it: every game has `random`."""
    levels = levels_of(game_id)
    if wanted in levels:
        return wanted
    below = LADDER[: LADDER.index(wanted)] if wanted in LADDER else LADDER
    return next(level for level in reversed(below) if level in levels)


@cache
def strategy_for(game_id: str, level: str) -> Strategy:
    """Raises BadSetup if the game has no such bot."""
    levels = levels_of(game_id)
    if level not in levels:
        nearest = get_close_matches(level[:40], levels, n=1)
        hint = f" (did you mean {nearest[0]}?)" if nearest else ""
        message = f"{game_id} has no bot {quote(level)}{hint}: its bots are {', '.join(levels)}"
        raise BadSetup("UNKNOWN_BOT", message)
    if level == RANDOM:
        return _choose_at_random
    strategy: Strategy = _entries()[bot_name(game_id, level, _entries())].load()
    return strategy


@cache
def _entries() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="cardhall.bots")}


def _choose_at_random(situation: Situation, rng: Random, effort: Effort) -> Move:
    return rng.choice(situation.moves)
