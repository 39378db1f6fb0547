"""Work out how seldom EnD320's `allin-fold` could win against a perfect rival.

    python scripts/solve_end320_all_ins.py

`allin-fold` goes all in until its lead is certain, and draws as `medium` does. So all that a rival
chooses is which hand to call with, and how to draw. This finds the best of both by backward
induction, under the default rules.

The model favours the rival, who always draws second, learns how many doublers and tens
`allin-fold` keeps, and may throw any cards together. Doublers, which are aces and jokers, are drawn
without replacement. The other cards are taken to be independent, and a tie counts as half a win.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod

import numpy as np
from numpy.typing import NDArray

PACK, DOUBLERS, HAND, ROUNDS = 54, 6, 6, 3
# What the other cards are worth, best first, with each value's chance. An 8 counts as a ten.
VALUES = {10: 20 / 48} | dict.fromkeys((9, 7, 6, 5, 4, 3, 2), 4 / 48)
MOST_POINTS = 60 << DOUBLERS

Floats = NDArray[np.float64]


def doublers_drawn(count: int, unseen: int, doublers: int) -> Iterator[tuple[int, float]]:
    """Each number of doublers among `count` of the unseen cards, with its chance."""
    for drawn in range(min(count, doublers) + 1):
        ways = comb(doublers, drawn) * comb(unseen - doublers, count - drawn)
        yield drawn, ways / comb(unseen, count)


@cache
def hands(size: int) -> list[tuple[int, ...]]:
    """The values that the cards beside the doublers may have, best first."""
    return list(combinations_with_replacement(VALUES, size))


@cache
def hand_chances(size: int, tens_kept: int) -> Floats:
    def chance(drawn: tuple[int, ...]) -> float:
        counts = {value: drawn.count(value) for value in VALUES}
        return factorial(len(drawn)) * prod(
            VALUES[v] ** n / factorial(n) for v, n in counts.items()
        )

    return np.array([chance(h[tens_kept:]) * (h.count(10) >= tens_kept) for h in hands(size)])


@cache
def sum_chances(count: int) -> Floats:
    one = np.array([VALUES.get(value, 0) for value in range(11)])
    return np.convolve(sum_chances(count - 1), one) if count else np.ones(1)


@cache
def showdown(doublers: int, drawn: int, theirs: int, their_tens: int) -> Floats:
    """The chance of winning, by the sum of the cards kept, to which `drawn` cards are added."""
    their_sums, points = sum_chances(HAND - theirs - their_tens), np.zeros(2 * MOST_POINTS)
    points[(np.arange(len(their_sums)) + 10 * their_tens) << theirs] = their_sums
    sums = np.arange(51)[:, None] + np.arange(10 * drawn + 1)
    return (points.cumsum() - points / 2)[sums << doublers] @ sum_chances(drawn)


@cache
def last_draw(doublers: int, theirs: int, their_tens: int, unseen: int, left: int) -> Floats:
    """By hand, the chance of winning after the best draw. `left` doublers are unseen."""
    size, chances = HAND - doublers, []
    their_tens = min(their_tens, max(HAND - theirs - 1, 0))  # nobody keeps all six
    for kept in range(max(size, 1)):
        thrown, their_draw = size - kept, HAND - theirs - their_tens
        by_sum = sum(
            mine * other * showdown(doublers + own, thrown - own, theirs + their, their_tens)
            for own, mine in doublers_drawn(thrown, unseen, left)
            for their, other in doublers_drawn(their_draw, unseen - thrown, left - own)
        )
        chances.append(np.asarray(by_sum)[kept_sums(size, kept)])
    return np.max(chances, axis=0)


@cache
def kept_sums(size: int, kept: int) -> NDArray[np.int64]:
    return np.array([sum(hand[:kept]) for hand in hands(size)])


@cache
def early_draw(rounds: int, doublers: int, theirs: int, unseen: int, left: int) -> Floats:
    """As `last_draw`, with more rounds to come. It tries keeping no card below a ten."""
    size, chances = HAND - doublers, []
    for tens in range(max(size, 1)):
        thrown = size - tens
        chance = sum(
            likely
            * before_round(rounds - 1, doublers + own, theirs, unseen - thrown, left - own)
            @ hand_chances(size - own, tens)
            for own, likely in doublers_drawn(thrown, unseen, left)
        )
        chances.append(chance * (kept_sums(size, tens) == 10 * tens))
    return np.max(chances, axis=0)


@cache
def before_round(rounds: int, doublers: int, theirs: int, unseen: int, left: int) -> Floats:
    """By hand, the chance of winning, before `allin-fold`'s discard shows what it drew last."""
    total = np.zeros(len(hands(HAND - doublers)))
    for drawn, likely in doublers_drawn(HAND - theirs, unseen, left):
        held, after = theirs + drawn, (unseen - HAND + theirs, left - drawn)
        if rounds > 1:
            total += likely * early_draw(rounds, doublers, held, *after)
            continue
        others, ten = HAND - held, VALUES[10]
        for tens in range(others + 1):
            holds = comb(others, tens) * ten**tens * (1 - ten) ** (others - tens)
            total += likely * holds * last_draw(doublers, held, tens, *after)
    return total


def main() -> None:
    dealt, wins = [], []
    for doublers, likely in doublers_drawn(HAND, PACK, DOUBLERS):
        for upturned, turned in doublers_drawn(1, PACK - HAND, DOUBLERS - doublers):
            left = DOUBLERS - doublers - upturned
            dealt.append(likely * turned * hand_chances(HAND - doublers, 0))
            wins.append(before_round(ROUNDS, doublers, 0, PACK - HAND - 1, left))
    how_often, winning = np.concatenate(dealt), np.concatenate(wins)
    best = how_often @ winning
    print(f"The best draws win {best:.1%} of showdowns.")
    # Its lead is certain once the rival has folded more than half of the deals.
    for folds in range(1, 6):
        best = how_often @ np.maximum(winning, best)
        print(f"In {2 * folds} or {2 * folds + 1} deals, allin-fold still wins {1 - best:.1%}.")


if __name__ == "__main__":
    main()
