"""Logic and counting in every lane at once.

Nothing here uses `~`, which on a long integer costs as much as six of `&`, `|` or `^`.
"""

from collections.abc import Iterable
from functools import reduce
from operator import and_, or_
from random import Random
from typing import NamedTuple

# The lanes in which something is so, a bit for each.
Lanes = int
# At index n, the lanes in which a count is more than n. It counts no higher than it is long.
Tally = list[Lanes]

_BITS_OF_A_CHANCE = 5


def first_lanes(count: int) -> Lanes:
    return (1 << count) - 1


class Blocks(NamedTuple):
    """Lanes in equal groups, side by side."""

    number: int
    width: int

    @property
    def lanes(self) -> int:
        return self.number * self.width

    @property
    def everywhere(self) -> Lanes:
        return first_lanes(self.lanes)

    @property
    def starts(self) -> range:
        return range(0, self.lanes, self.width)

    def each(self) -> list[Lanes]:
        return [first_lanes(self.width) << start for start in self.starts]

    def join(self, parts: Iterable[Lanes]) -> Lanes:
        return any_of(part << start for part, start in zip(parts, self.starts, strict=True))

    def split(self, lanes: Lanes) -> list[Lanes]:
        return [lanes >> start & first_lanes(self.width) for start in self.starts]


def unless(lanes: Lanes, others: Lanes) -> Lanes:
    return lanes ^ (lanes & others)


def any_of(some: Iterable[Lanes]) -> Lanes:
    return reduce(or_, some, 0)


def overlap(some: Iterable[Lanes], others: Iterable[Lanes]) -> Lanes:
    return any_of(map(and_, some, others))


def either(some: Iterable[Lanes], others: Iterable[Lanes]) -> list[Lanes]:
    return list(map(or_, some, others))


def only_in(lanes: Lanes, some: Iterable[Lanes]) -> list[Lanes]:
    return [each & lanes for each in some]


def switched(lanes: Lanes, there: list[Lanes], elsewhere: list[Lanes]) -> list[Lanes]:
    if not lanes:
        return elsewhere
    return [old ^ ((old ^ new) & lanes) for new, old in zip(there, elsewhere, strict=True)]


def first_of(options: Iterable[Lanes], lanes: Lanes) -> list[Lanes]:
    """Leave each of these lanes in the first option that has it, and in no other."""
    picks = []
    for option in options:
        picks.append(pick := option & lanes)
        lanes ^= pick
    return picks


def raised(tally: Tally, lanes: Lanes) -> Tally:
    return either(tally, only_in(lanes, [lanes, *tally[:-1]])) if lanes else tally


def lowered(tally: Tally, lanes: Lanes) -> Tally:
    return switched(lanes, [*tally[1:], 0], tally)


def at_random(chance: float, width: int, rng: Random) -> Lanes:
    """Each lane with about this chance, which is less than 1."""
    digits, lanes = int(chance * 2**_BITS_OF_A_CHANCE), 0
    for place in range(_BITS_OF_A_CHANCE):
        coins = rng.getrandbits(width)
        lanes = lanes | coins if digits >> place & 1 else lanes & coins
    return lanes


def add_up(terms: Iterable[tuple[Lanes, int]], width: int) -> bytes:
    """For each lane, the sum of the amounts that it has. It must fit a byte."""
    digits = [0] * 8
    for lanes, amount in terms:
        for lowest in range(amount.bit_length()):
            place, carry = lowest, lanes * (amount >> lowest & 1)
            while carry:
                digits[place], carry = digits[place] ^ carry, digits[place] & carry
                place += 1
    size = width // 8 + 1
    every_eighth = int.from_bytes(b"\x01" * size)
    sums = bytearray(8 * size)
    for lane in range(8):
        spread = ((digit >> lane & every_eighth) << place for place, digit in enumerate(digits))
        sums[lane::8] = any_of(spread).to_bytes(size, "little")
    return bytes(sums[:width])
