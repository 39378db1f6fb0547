"""Takes many deals a decision at a time, compiled."""

from inspect import getmembers, isfunction
from typing import Any

from numba import njit
from numba.extending import register_jitable

from cardhall_bots.big_two.learned import appraisal, features, knowledge
from cardhall_bots.big_two.learned.features import describe_moves
from cardhall_bots.big_two.learned.knowledge import NO_PLAY, size_of
from cardhall_bots.big_two.training import plays, tricks
from cardhall_bots.big_two.training.plays import greedy_move
from cardhall_bots.big_two.training.tricks import (
    OVER,
    Houses,
    begin,
    hand_of,
    knowledge_of,
    list_moves,
    make_move,
    rules_at,
)
from cardhall_bots.learning.network import Floats, Ints

# Counting references to arrays would take most of the time, so only those that make arrays
# or lists do it.
_ALLOCATING = {"appraise", "describe_moves", "threats_to"}

for _module in (knowledge, appraisal, features, plays, tricks):
    for _name, _function in getmembers(_module, isfunction):
        if _function.__module__ == _module.__name__:
            _counts = _module is tricks or _name in _ALLOCATING
            register_jitable(_nrt=_counts, error_model="numpy")(_function)


@njit
def begin_all(deals: Any, houses: Houses, plays: Ints) -> None:
    used = 0
    for deal in deals:
        used = begin(deal, houses, plays, used)


@njit
def offer_moves(deals: Any, houses: Houses, plays: Ints, moves: Ints, counts: Ints) -> None:
    """Plays each deal on to its next real choice, and lists the moves. An ended deal has none."""
    used = 0
    for number, deal in enumerate(deals):
        rules, own, count = rules_at(deal, houses), moves[used:], 0
        while deal["turn"] != OVER and not count:
            count, held = list_moves(deal, rules, plays, own), len(hand_of(deal, deal["turn"]))
            if deal["is_greedy"][deal["turn"]]:
                own[0], count = greedy_move(own[:count], deal["table"] == NO_PLAY), 1
            for move in own[:count]:
                if count == 1 or (move != NO_PLAY and size_of(move) == held):
                    make_move(deal, rules, plays, move)
                    count = 0
                    break
        counts[number] = count
        used += count


@njit
def describe_all(
    deals: Any, houses: Houses, plays: Ints, moves: Any, counts: Ints, rows: Floats
) -> None:
    used = 0
    for number, deal in enumerate(deals):
        if counts[number]:
            known, end = knowledge_of(deal, rules_at(deal, houses), plays), used + counts[number]
            describe_moves(known, moves[used:end], rows[used:end])
            used = end


@njit
def make_moves(deals: Any, houses: Houses, plays: Ints, numbers: Ints, moves: Ints) -> None:
    for at, number in enumerate(numbers):
        make_move(deals[number], rules_at(deals[number], houses), plays, moves[at])
