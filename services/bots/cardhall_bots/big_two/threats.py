"""Estimates how likely the opponents are to beat a play."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import comb

from cardhall_games.big_two.combinations import POWER, Kind, Play
from cardhall_games.big_two.state import HAND_SIZE

# How likely 13 cards are to hold each five-card kind, roughly.
_ODDS_OF = {
    Kind.RUN: 0.55,
    Kind.FLUSH: 0.35,
    Kind.FULL_HOUSE: 0.45,
    Kind.FOUR_OF_A_KIND: 0.03,
    Kind.RUNNING_FLUSH: 0.02,
}
_ODDS_ABOVE = {kind: sum(odds for k, odds in _ODDS_OF.items() if k > kind) for kind in _ODDS_OF}


class Threats:
    def __init__(self, unseen: Sequence[int], held: Sequence[int]) -> None:
        """`unseen` is powers, lowest first, and `held` the sizes of the opponents' hands."""
        self._unseen, self._held = unseen, held
        self._share_held = sum(held) / len(unseen)

    def against(self, play: Play) -> tuple[float, float]:
        """The expected number of plays that beat it, and the share of unseen cards above it."""
        unseen, size, is_flush = self._unseen, len(play.cards), play.kind is Kind.FLUSH
        power = play.strength[2 if is_flush else 1]
        above = len(unseen) - bisect_right(unseen, power)
        if size == 1:
            answers = above * self._share_held
        elif size < 5:
            answers = self._higher_sets(power, size)
        else:
            rest_of_kind = (3.5 - play.cards[0].suit) / 4 if is_flush else 1 - power / len(POWER)
            full_hands = sum([(count / HAND_SIZE) ** 3 for count in self._held if count >= 5])
            answers = full_hands * (_ODDS_ABOVE[play.kind] + _ODDS_OF[play.kind] * rest_of_kind)
        return answers, above / len(unseen)

    def _higher_sets(self, power: int, size: int) -> float:
        ranks = [each // 4 for each in self._unseen[bisect_left(self._unseen, power) :]]
        sets = sum([comb(ranks.count(rank), size) for rank in set(ranks)])
        in_one_hand = sum([comb(count, size) for count in self._held])
        return sets * in_one_hand / comb(len(self._unseen), size) if sets else 0.0
