"""Logic and counting in every deal at once.

Nothing here uses `~`, which on a long integer costs as much as six of `&`, `|` or `^`.
"""

from collections.abc import Iterable
from functools import reduce
from operator import and_, or_
from random import Random
from typing import NamedTuple

Mask = int  # bit n is set if something is true in deal n
Count = list[Mask]  # item n is the deals in which a count exceeds n; it stops at the list's length

_CHANCE_DIGITS = 5  # binary


def low_bits(count: int) -> Mask:
    return (1 << count) - 1


class Blocks(NamedTuple):
    """Splits a mask into equal blocks of bits, so that each candidate move or rival gets one."""

    number: int
    width: int

    @property
    def bits(self) -> int:
        return self.number * self.width

    @property
    def everywhere(self) -> Mask:
        return low_bits(self.bits)

    @property
    def starts(self) -> range:
        return range(0, self.bits, self.width)

    def each(self) -> list[Mask]:
        return [low_bits(self.width) << start for start in self.starts]

    def join(self, parts: Iterable[Mask]) -> Mask:
        return any_of(part << start for part, start in zip(parts, self.starts, strict=True))

    def split(self, mask: Mask) -> list[Mask]:
        return [mask >> start & low_bits(self.width) for start in self.starts]


def and_not(mask: Mask, others: Mask) -> Mask:
    return mask ^ (mask & others)


def any_of(some: Iterable[Mask]) -> Mask:
    return reduce(or_, some, 0)


def overlap(some: Iterable[Mask], others: Iterable[Mask]) -> Mask:
    return any_of(map(and_, some, others))


def or_each(some: Iterable[Mask], others: Iterable[Mask]) -> list[Mask]:
    return list(map(or_, some, others))


def and_each(mask: Mask, some: Iterable[Mask]) -> list[Mask]:
    return [each & mask for each in some]


def select(mask: Mask, there: list[Mask], elsewhere: list[Mask]) -> list[Mask]:
    if not mask:
        return elsewhere
    return [old ^ ((old ^ new) & mask) for new, old in zip(there, elsewhere, strict=True)]


def first_of(candidates: Iterable[Mask], mask: Mask) -> list[Mask]:
    """Keep each bit of `mask` in the first of the candidates that has it, and in no other."""
    picks = []
    for candidate in candidates:
        picks.append(pick := candidate & mask)
        mask ^= pick
    return picks


def incremented(count: Count, mask: Mask) -> Count:
    return or_each(count, and_each(mask, [mask, *count[:-1]])) if mask else count


def decremented(count: Count, mask: Mask) -> Count:
    return select(mask, [*count[1:], 0], count)


def at_random(chance: float, width: int, rng: Random) -> Mask:
    """A mask with each bit set with about this chance, which is less than 1."""
    digits, mask = int(chance * 2**_CHANCE_DIGITS), 0
    for place in range(_CHANCE_DIGITS):
        coins = rng.getrandbits(width)
        mask = mask | coins if digits >> place & 1 else mask & coins
    return mask


def add_up(terms: Iterable[tuple[Mask, int]], width: int) -> bytes:
    """For each deal, the sum of the amounts whose masks include it. It must fit a byte."""
    digits = [0] * 8  # the binary digits of the sums
    for mask, amount in terms:
        for lowest in range(amount.bit_length()):
            place, carry = lowest, mask if amount >> lowest & 1 else 0
            while carry:
                digits[place], carry = digits[place] ^ carry, digits[place] & carry
                place += 1
    # As binary text, a mask has a byte for each deal, and "1" is the odd one of "0" and "1".
    ones = int.from_bytes(b"\x01" * width)
    spread = [int.from_bytes(f"{digit:0{width}b}".encode()) & ones for digit in digits]
    return any_of(each << place for place, each in enumerate(spread)).to_bytes(width, "little")
