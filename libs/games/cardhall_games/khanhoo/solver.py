"""Finds a hand's best melds, exactly."""

from functools import cache

from msgspec import Struct

from cardhall_games.cards import Card, Cards
from cardhall_games.khanhoo.melds import (
    ACES,
    COURTS,
    KHANHOO,
    TRIPLETS,
    USEFUL_LENGTHS,
    Kind,
    Meld,
    sets,
)
from cardhall_games.khanhoo.pack import *

_FAMILIES = tuple(mask((*f, JOKER)) for f in (sum(COURTS, ()), KHANHOO, ACES, *TRIPLETS))
_J = ONE[JOKER]
_M = (1 << SUIT_BITS) - 1


class Solver:
    def __init__(self, per_point, per_card):
        self.pp, self.pc = per_point, per_card
        self.options = cache(self._options)
        self.runs = cache(self._runs)

    def worth(self, meld):
        return meld.points * self.pp + len(meld.cards) * self.pc

    def _options(self, hand):
        found = {0: (0, ())}
        for used, meld in sets().items():
            if used & ~(hand | hand >> 1 & 0x1555555555555555) == 0 and all(
                copies(hand, c) >= meld.cards.count(c) for c in meld.cards
            ):
                for more, w, melds in self.options(hand - used):
                    w += self.worth(meld)
                    if w > found.get(used + more, (-1,))[0]:
                        found[used + more] = (w, (meld, *melds))
        return [(u, w, m) for u, (w, m) in found.items()]

    def _runs(self, hand):
        low = next((c for c in FACES[:27] if copies(hand, c)), None)
        if low is None:
            return 0, ()
        best = self.runs(hand - ONE[low])
        for n in USEFUL_LENGTHS:
            for first in (low.rank, low.rank - 1):
                if first < 1 or first + n > 10:
                    continue
                nat = Meld(
                    Kind.SEQUENCE, tuple(Card.of(r, low.suit) for r in range(first, first + n))
                )
                for meld in (nat, *nat.with_joker()):
                    if all(copies(hand, c) for c in meld.cards):
                        w, melds = self.runs(hand - tally(meld.cards))
                        if w + self.worth(meld) > best[0]:
                            best = w + self.worth(meld), (meld, *melds)
        return best

    def melds(self, hand) -> tuple[Meld, ...]:
        partial = [(hand, 0, ())]
        for f in _FAMILIES:
            partial = [
                (h - u, v + w, ms + m) for h, v, ms in partial for u, w, m in self.options(h & f)
            ]
        best = (-1, ())
        for h, v, ms in partial:
            for j in range(3 if h & _J else 1):
                parts = [
                    self.runs(h & (_M << SUIT_BITS * s | (_J if s == j else 0))) for s in range(3)
                ]
                w = v + sum(p[0] for p in parts)
                if w > best[0]:
                    best = w, ms + sum((p[1] for p in parts), ())
        return best[1]

    def score(self, hand):
        return sum(map(self.worth, self.melds(hand)))


MOST_POINTS = Solver(64, 1)
MOST_CARDS = Solver(1, 256)
