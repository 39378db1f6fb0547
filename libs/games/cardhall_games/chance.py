"""All of a match's luck, drawn from its seed as docs/shuffle.md specifies."""

import hmac
import struct
from collections.abc import Iterable, Iterator
from itertools import count

from cardhall_games.cards import Card, Cards

_WORD_RANGE = 1 << 32


class Chance:
    """A function of the seed alone: asking twice gives the same answer."""

    def __init__(self, seed: bytes) -> None:
        self._seed = seed

    def first_dealer(self, seats: int) -> int:
        return _below(seats, self._words("dealer"))

    def shuffle(self, some: Iterable[Card], deal: int, number: int = 0) -> Cards:
        """Top card first. Deals count from 1; shuffle 0 starts a deal, and later ones restock."""
        words = self._words(f"shuffle:{deal}:{number}")
        pile = sorted(some)
        for last in range(len(pile) - 1, 0, -1):
            picked = _below(last + 1, words)
            pile[last], pile[picked] = pile[picked], pile[last]
        return tuple(pile)

    def _words(self, label: str) -> Iterator[int]:
        for block in count():
            digest = hmac.digest(self._seed, f"{label}:{block}".encode(), "sha256")
            yield from struct.unpack(">8I", digest)


def _below(bound: int, words: Iterator[int]) -> int:
    # Words in the last, partial run of `bound` would favour the low results.
    limit = _WORD_RANGE - _WORD_RANGE % bound
    while (word := next(words)) >= limit:
        pass
    return word % bound


def deal_hands(pile: Cards, hands: int, size: int) -> tuple[tuple[Cards, ...], Cards]:
    """Give each hand a block from the top, lowest seat first. Returns them and the rest."""
    blocks = tuple(pile[start : start + size] for start in range(0, hands * size, size))
    return blocks, pile[hands * size :]
