"""Chooses who sits with whom in a round, and in what order. It does no I/O.

A round starts from a first plan, and entrants then swap tables while that lowers its cost.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, permutations

Table = tuple[str | None, ...]
"""The entrants in seat order, with None for a bot."""
Rounds = Sequence[Sequence[Table]]

# What a plan costs: meeting someone again, sitting away from one's standing, a short table again.
_REPEAT_COST = 300
_COST_PER_MEETING = 100  # added to a repeat, for each time that the two have met
_DISTANCE_COST = 5
_SHORT_TABLE_COST = 2

_SWAP_REACH = 24  # how many entrants on either side are tried for a swap
_RESTART_BUDGET = 10_000  # how many swaps are weighed before the search stops starting again
_SEAT_ORDERS = 120  # how many are tried at a table, which is all of them for up to five seats

# Multiplication in the field of four elements, where addition is XOR.
_GF4 = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))


@dataclass(frozen=True)
class Sizes:
    preferred: int
    allowed: frozenset[int]
    """The numbers of seats that the game and its house rules accept."""

    def seats_for(self, people: int) -> int:
        return min(seats for seats in self.allowed | {self.preferred} if seats >= people)


def people_per_table(entrants: int, sizes: Sizes) -> list[int]:
    """Largest first: with the fewest bots, then the fewest tables, then the most even."""
    bots_with = {n: sizes.seats_for(n) - n for n in range(1, sizes.preferred + 1)}
    # For each turnout: its bots, its tables, the sum of their squares, and its last table.
    best = [(0, 0, 0, 0)]
    for turnout in range(1, entrants + 1):
        rests = ((n, best[turnout - n]) for n in bots_with if n <= turnout)
        best.append(min((b + bots_with[n], t + 1, s + n * n, n) for n, (b, t, s, _) in rests))
    counts = []
    while entrants:
        counts.append(best[entrants][-1])
        entrants -= counts[-1]
    return sorted(counts, reverse=True)


def mixed(entrants: Sequence[str], earlier: Rounds, sizes: Sizes, seed: int | str) -> list[Table]:
    """Tables at which people meet as many others as they can. Give every round the same seed."""
    drawn = sorted(entrants)
    random.Random(seed).shuffle(drawn)
    if sizes.preferred == 2:
        drawn = _round_robin(drawn, len(earlier))
    elif len(drawn) % sizes.preferred == 0:
        drawn = _rotation(drawn, sizes.preferred, len(earlier))
    return _seat(drawn, earlier, sizes, seed, distance_cost=0)


def swiss(ranked: Sequence[str], earlier: Rounds, sizes: Sizes, seed: int | str) -> list[Table]:
    """Tables by standing, the best first, with as few repeats as can be found nearby."""
    if not earlier:
        return mixed(ranked, earlier, sizes, seed)
    return _seat(ranked, earlier, sizes, seed, distance_cost=_DISTANCE_COST)


def final(ranked: Sequence[str], earlier: Rounds, sizes: Sizes, seed: int | str) -> list[Table]:
    """One table, of the best."""
    best = ranked[: sizes.preferred]
    rng = random.Random(f"{seed} final")
    return [_seat_order(best, sizes, _History(earlier), rng)] if best else []


def _round_robin(drawn: Sequence[str], round_index: int) -> list[str]:
    """Pairs by the circle method, in which everyone meets everyone once. The odd one is last."""
    if not drawn:
        return []
    circle, centre = (drawn, []) if len(drawn) % 2 else (drawn[:-1], [drawn[-1]])
    pairs = [
        circle[(round_index + side * step) % len(circle)]
        for step in range(1, len(circle) // 2 + 1)
        for side in (1, -1)
    ]
    return [*pairs, circle[round_index % len(circle)], *centre]


def _rotation(drawn: Sequence[str], size: int, round_index: int) -> list[str]:
    """Full tables, where the entrants in row r of a grid move on r tables each round.

    If there are four tables or a prime number, and no fewer than `size`, nobody meets twice for as
    many rounds as there are tables. A search that looks at one round at a time misses such plans.
    """
    tables = len(drawn) // size

    def entrant(table: int, row: int) -> str:
        if tables == 4:
            return drawn[row * tables + (table ^ _GF4[round_index % 4][row % 4])]
        return drawn[row * tables + (table - round_index * row) % tables]

    rows = [(seat + round_index) % size for seat in range(size)]
    return [entrant(table, row) for table in range(tables) for row in rows]


class _History:
    """What the earlier rounds gave each entrant."""

    def __init__(self, earlier: Rounds) -> None:
        self.met = defaultdict[str, Counter[str]](Counter)
        self.shortness = Counter[str]()
        self.seats = Counter[tuple[str | None, int]]()
        self.followed = Counter[tuple[str | None, str | None]]()
        for tables in earlier:
            fullest = max((len(table) - table.count(None) for table in tables), default=0)
            for table in tables:
                people = [each for each in table if each is not None]
                shortness = _shortness(len(people), len(table), fullest)
                for seat, entrant in enumerate(table):
                    if entrant is not None:
                        self.met[entrant].update([each for each in people if each != entrant])
                        self.shortness[entrant] += shortness
                        self.seats[entrant, seat] += 1
                        self.followed[entrant, table[seat - 1]] += 1


def _shortness(people: int, seats: int, fullest: int) -> int:
    """How far a table falls short of its round's fullest. Bots add to it, and only bots most."""
    return (fullest - people + seats - people) * (4 if people == 1 else 1)


def _seat(
    order: Sequence[str], earlier: Rounds, sizes: Sizes, seed: int | str, distance_cost: int
) -> list[Table]:
    history, rng = _History(earlier), random.Random(f"{seed} {len(earlier)}")
    tables = _Search(order, sizes, history, distance_cost, rng).best_tables()
    return [_seat_order(people, sizes, history, rng) for people in tables]


class _Search:
    """Iterated local search, from tables that are filled in the given order."""

    def __init__(
        self,
        order: Sequence[str],
        sizes: Sizes,
        history: _History,
        distance_cost: int,
        rng: random.Random,
    ) -> None:
        self._order, self._history, self._rng = order, history, rng
        self._distance_cost = distance_cost
        counts, unseated = people_per_table(len(order), sizes), iter(order)
        self._shortness = [_shortness(n, sizes.seats_for(n), counts[0]) for n in counts]
        self._restore([list(islice(unseated, count)) for count in counts])
        self._first_table = dict(self._table_of)
        self._weighed = 0

    def best_tables(self) -> list[list[str]]:
        if len(self._tables) < 2:
            return self._tables
        self._descend()
        best, least = self._tables, self._total_cost()
        while least and self._weighed < _RESTART_BUDGET:
            self._restore(best)
            for _ in range(3):
                self._swap(*self._rng.sample(self._order, 2))
            self._descend()
            if (cost := self._total_cost()) <= least:
                best, least = self._tables, cost
        return best

    def _restore(self, tables: Iterable[list[str]]) -> None:
        self._tables = [list(people) for people in tables]
        self._table_of = {each: i for i, people in enumerate(self._tables) for each in people}

    def _descend(self) -> None:
        """Make each entrant's best swap, until none lowers the cost."""
        unsettled = set(self._order)
        while unsettled:
            for position, entrant in enumerate(self._order):
                if entrant in unsettled:
                    unsettled.remove(entrant)
                    if other := self._best_swap(position):
                        self._swap(entrant, other)
                        for moved in (entrant, other):
                            unsettled.update(self._tables[self._table_of[moved]])

    def _best_swap(self, position: int) -> str | None:
        entrant = self._order[position]
        here = self._table_of[entrant]
        if not (cost := self._cost(entrant, here)):
            return None
        start = max(min(position - _SWAP_REACH, len(self._order) - 2 * _SWAP_REACH), 0)
        others = list(self._order[start : start + 2 * _SWAP_REACH])
        if not self._distance_cost and len(others) < len(self._order):
            others = self._rng.sample(self._order, len(others))
        self._weighed += len(others)
        best, most_saved = None, 0
        for other in others:
            if (there := self._table_of[other]) != here:
                saved = cost + self._cost(other, there)
                saved -= self._cost(entrant, there, other) + self._cost(other, here, entrant)
                if saved > most_saved:
                    best, most_saved = other, saved
        return best

    def _swap(self, one: str, other: str) -> None:
        here, there = self._table_of[one], self._table_of[other]
        mine, theirs = self._tables[here].index(one), self._tables[there].index(other)
        self._tables[here][mine], self._tables[there][theirs] = other, one
        self._table_of[one], self._table_of[other] = there, here

    def _cost(self, entrant: str, table: int, instead_of: str | None = None) -> int:
        met, cost = self._history.met[entrant], self._cost_of_table(entrant, table)
        for other in self._tables[table]:
            if other in met and other != instead_of:
                cost += _REPEAT_COST + _COST_PER_MEETING * met[other]
        return cost

    def _cost_of_table(self, entrant: str, table: int) -> int:
        cost = self._distance_cost * (table - self._first_table[entrant]) ** 2
        if shortness := self._shortness[table]:
            cost += _SHORT_TABLE_COST * shortness * self._history.shortness[entrant]
        return cost

    def _total_cost(self) -> int:
        """Twice the plan's cost, since both entrants of a pair count their repeat."""
        placed = self._table_of.items()
        return sum(self._cost(*each) + self._cost_of_table(*each) for each in placed)


def _seat_order(
    people: Sequence[str], sizes: Sizes, history: _History, rng: random.Random
) -> Table:
    """The order that least often repeats someone's seat, and then whom they follow."""
    seats: Table = (*people, *[None] * (sizes.seats_for(len(people)) - len(people)))

    def cost(order: Table) -> int:
        return sum(
            (len(order) + 1) * history.seats.get((entrant, seat), 0)
            + history.followed.get((entrant, order[seat - 1]), 0)
            for seat, entrant in enumerate(order)
        )

    if not cost(seats):
        return seats
    if len(seats) <= 5:
        return min(permutations(seats), key=cost)
    return min((tuple(rng.sample(seats, len(seats))) for _ in range(_SEAT_ORDERS)), key=cost)
