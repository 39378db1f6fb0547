"""Numbers every combination in the pack, weakest first, so that a set of them is a bit set.

The strongest in a set is its top bit, and one `&` removes all those that use a card.
"""

from functools import cache

from cardhall_games.cards import PACK, Cards
from cardhall_games.ramchi.combinations import combinations_in

Arrangement = tuple[int, ...]  # the combinations' numbers, strongest first


class CombinationIndex:
    def __init__(self) -> None:
        self.combinations = combinations_in(PACK)[::-1]
        strengths = sorted({combination.strength for combination in self.combinations})
        grade_of = {strength: grade for grade, strength in enumerate(strengths)}
        # A grade is a rank among the strengths: 0 is the weakest, and equal strengths share one.
        self.grade_count = len(strengths)
        self.grades = [grade_of[each.strength] for each in self.combinations]
        self._everything = (1 << len(self.combinations)) - 1
        self._without = [self._everything] * len(PACK)
        for number, combination in enumerate(self.combinations):
            for card in combination.cards:
                self._without[card] ^= 1 << number

    def within(self, hand: Cards) -> int:
        """The combinations that a hand could make."""
        possible = self._everything
        for card in set(PACK).difference(hand):
            possible &= self._without[card]
        return possible

    def numbers_of(self, groups: tuple[Cards, ...]) -> Arrangement:
        """The arrangement that a move's groups of three make."""
        return tuple(sorted([self.within(each).bit_length() - 1 for each in groups], reverse=True))

    def after(self, possible: int, number: int) -> int:
        """What is still possible once a combination is made."""
        a, b, c = self.combinations[number].cards
        return possible & self._without[a] & self._without[b] & self._without[c]

    def greedy(self, possible: int) -> Arrangement:
        made = []
        while possible:
            made.append(possible.bit_length() - 1)
            possible = self.after(possible, made[-1])
        return tuple(made)


@cache
def combination_index() -> CombinationIndex:
    return CombinationIndex()
