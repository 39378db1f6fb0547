"""Plays many deals side by side for the learner, by a game's compiled rules. It needs numba."""

from collections.abc import Callable, Collection
from functools import cache
from inspect import isfunction
from types import ModuleType
from typing import Any

import numpy as np
from numba import njit, types
from numba.extending import intrinsic, overload_method, register_jitable

from cardhall_bots.learning.network import Floats, Ints
from cardhall_bots.learning.recipe import Decisions
from cardhall_bots.rummy import rows, standing
from cardhall_bots.rummy.rows import MOST_OPTIONS
from cardhall_bots.rummy.rules import Rules

_TABLES = 256

_compiled: Callable[[Any], Any] = cache(njit)


class Tables:
    def __init__(self, rules: Rules, rng: np.random.Generator) -> None:
        self.rules, self.tables = rules, np.zeros(_TABLES, rules.table)
        players = _TABLES * rules.most_seats
        self.preferences = np.tile(np.array(rules.preferences, np.float32), (players, 1))
        self._rows = np.empty((_TABLES * MOST_OPTIONS, rules.features), np.float32)
        _deal(_compiled(rules.deal), self.tables, rng)

    def decisions(self) -> Decisions | None:
        self._playing = np.flatnonzero(~self.tables["is_over"])
        if not len(self._playing):
            return None
        counts = _offer(_compiled(self.rules.offer), self.tables, self._playing, self._rows)
        players = self._playing * self.rules.most_seats + self.tables["mover"][self._playing]
        return Decisions(players, counts, self._rows[: counts.sum()])

    def play(self, choices: Ints) -> None:
        _play(_compiled(self.rules.play), self.tables, self._playing, choices)

    def outcomes(self) -> Floats:
        outcomes = np.zeros_like(self.preferences)
        _score(_compiled(self.rules.outcome), self.tables, self.rules.most_seats, outcomes)
        return outcomes


def allow_compiling(*modules: ModuleType, hot: Collection[object]) -> None:
    """Lets compiled code call the plain functions of these modules.

    The `hot` ones count no references, which would take most of their time, so they can't make a
    list or an array.
    """
    for module in modules:
        for each in vars(module).values():
            if isfunction(each) and each.__module__ == module.__name__:
                register_jitable(_nrt=each not in hot, error_model="numpy")(each)


allow_compiling(rows, standing, hot=(rows.put, rows.put_one_hot))


@njit
def _deal(deal: Any, tables: Any, rng: np.random.Generator) -> None:
    for table in tables:
        deal(table, rng)


@njit
def _offer(offer: Any, tables: Any, playing: Ints, features: Floats) -> Ints:
    counts, start = np.empty_like(playing), 0
    for place, number in enumerate(playing):
        counts[place] = offer(tables[number], features[start:])
        start += counts[place]
    return counts


@njit
def _play(play: Any, tables: Any, playing: Ints, choices: Ints) -> None:
    for place, number in enumerate(playing):
        play(tables[number], choices[place])


@njit
def _score(outcome: Any, tables: Any, most_seats: int, outcomes: Floats) -> None:
    for number, table in enumerate(tables):
        for seat in range(table.seats):
            rows.put(outcomes[number * most_seats + seat], 0, outcome(table, seat))


@intrinsic
def _count_bits(context: Any, value: Any) -> Any:
    return value(value), lambda context, builder, signature, values: builder.ctpop(values[0])


@overload_method(types.Integer, "bit_count")
def _bit_count(value: Any) -> Any:
    """numba lacks this method of `int`."""

    def bit_count(value: Any) -> Any:
        return _count_bits(value)  # type: ignore[call-arg]  # numba passes the context

    return bit_count
