"""Estimates how likely the opponents are to beat a play."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache
from math import comb

from cardhall_games.big_two.combinations import Play
from cardhall_games.big_two.ranking import Kind, Ranking
from cardhall_games.big_two.state import HAND_SIZE
from cardhall_games.cards import PACK

# How likely 13 cards are to hold each five-card kind, roughly.
_ODDS_OF = {
    Kind.RUN: 0.55,
    Kind.FLUSH: 0.35,
    Kind.FULL_HOUSE: 0.45,
    Kind.FOUR_OF_A_KIND: 0.03,
    Kind.RUNNING_FLUSH: 0.02,
}


@cache
def _odds_of_any(kinds: tuple[Kind, ...]) -> float:
    return sum(_ODDS_OF[kind] for kind in kinds)


class Threats:
    def __init__(self, unseen: Sequence[int], held: Sequence[int], ranking: Ranking) -> None:
        """`unseen` is powers, lowest first, and `held` the sizes of the opponents' hands."""
        self._unseen, self._held, self._ranking = unseen, held, ranking
        self._share_held = sum(held) / len(unseen)

    def against(self, play: Play) -> tuple[float, float]:
        """The expected number of plays that beat it, and the share of unseen cards above it.

        Bombs are too rare to count against a play of fewer than five cards.
        """
        unseen, size, power = self._unseen, len(play.cards), play.power
        above = len(unseen) - bisect_right(unseen, power)
        if size == 1:
            answers = above * self._share_held
        elif size < 5:
            answers = self._higher_sets(power, size)
        else:
            goes_by_suit = play.kind is Kind.FLUSH and not self._ranking.flushes_by_rank
            rest_of_kind = (3.5 - power % 4) / 4 if goes_by_suit else 1 - power / len(PACK)
            higher_kinds = _odds_of_any(play.beaten_by[1:])
            full_hands = sum([(count / HAND_SIZE) ** 3 for count in self._held if count >= 5])
            answers = full_hands * (higher_kinds + _ODDS_OF[play.kind] * rest_of_kind)
        return answers, above / len(unseen)

    def _higher_sets(self, power: int, size: int) -> float:
        ranks = [each // 4 for each in self._unseen[bisect_left(self._unseen, power) :]]
        sets = sum([comb(ranks.count(rank), size) for rank in set(ranks)])
        in_one_hand = sum([comb(count, size) for count in self._held])
        return sets * in_one_hand / comb(len(self._unseen), size) if sets else 0.0
