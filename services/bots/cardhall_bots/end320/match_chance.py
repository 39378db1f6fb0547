"""The chance of winning the match, from everyone's chips after a deal and the deals left."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial
from operator import mul
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from cardhall_bots.end320.certain_win import outlasts
from cardhall_bots.end320.drawing import DOUBLER, draw_policy, grade, usual_threshold
from cardhall_bots.end320.match_weights import SKILL, STANDING
from cardhall_games.end320.house_rules import HAND_SIZE, HouseRules
from cardhall_games.moves import Seat

_DEALS_OF_SKILL = 10  # in a longer match, skill is taken to count for no more
_MOST_WAITS = 12
_TRIAL_DEALS = 2000


def standing(chips: Sequence[float], seat: Seat, deals: int, ante: int) -> tuple[float, ...]:
    """What a seat's chips are worth. The weighted sums of all the seats go through a softmax."""
    held, others = chips[seat], [*chips[:seat], *chips[seat + 1 :]]
    lead_in_antes = (held - max(others)) / ante
    return (
        math.log(held),
        math.log(held) / deals,
        math.tanh(lead_in_antes / (2 * deals)),
        outlasts(held, sum(others), deals, ante),
    )


def skill(chips: Sequence[float], deals: int) -> tuple[float, ...]:
    """The further terms for a seat that plays as `hard` does."""
    time_left = math.sqrt(min(deals, _DEALS_OF_SKILL) / _DEALS_OF_SKILL)
    return 1.0, time_left, time_left * (sum(map(bool, chips)) - 2)


class MatchChance(Struct, frozen=True):
    """Call it with the chips, by seat."""

    seat: Seat
    deals: int  # left to play
    rules: HouseRules
    # `hard` expects to outplay the others while there is time, so it avoids even gambles early.
    is_skilled: bool = False
    shoving: float = 0.0  # the chance that a lone rival goes all in at every deal

    def __call__(self, chips: Sequence[float]) -> float:
        usual = self._usual(chips, self.deals)
        if not self.shoving or usual in (0, 1) or not self.deals:
            return usual
        return usual + self.shoving * (self._against_all_ins(chips) - usual)

    def _usual(self, chips: Sequence[float], deals: int) -> float:
        held, ante = chips[self.seat], self.rules.ante
        if not deals or not held:
            return (held == max(chips)) / chips.count(max(chips))
        if outlasts(held, sum(chips) - held, deals, ante):
            return 1.0
        scores = {
            seat: sum(map(mul, STANDING, standing(chips, seat, deals, ante)))
            for seat, each in enumerate(chips)
            if each
        }
        own = scores[self.seat] + self.is_skilled * sum(map(mul, SKILL, skill(chips, deals)))
        scores[self.seat] = own
        return 1 / sum([math.exp(score - own) for score in scores.values()])

    def _against_all_ins(self, chips: Sequence[float]) -> float:
        """By backward induction: call with a hand that is worth more than waiting for the next.

        The waiting ends once the rival could fold every deal that is left, and still win.
        """
        ante, total, waits = self.rules.ante, sum(chips), min(self.deals, _MOST_WAITS)
        between_two = replace(self, seat=0)

        def chance(held: float, deals: int) -> float:
            is_lost = held <= 0 or outlasts(total - held, held, deals, ante)
            return 0.0 if is_lost else between_two._usual((held, total - held), deals)

        value = chance(chips[self.seat] - waits * ante, self.deals - waits)
        for waited in reversed(range(waits)):
            held, deals = chips[self.seat] - waited * ante, self.deals - waited
            if chance(held, deals):
                stake = min(held, total - held)
                won, lost = chance(held + stake, deals - 1), chance(held - stake, deals - 1)
                value = sum(
                    dealt * max(value, lost + wins * (won - lost))
                    for dealt, wins in _starting_hands(
                        replace(self.rules, chips=1, ante=1, deals=1)
                    )
                )
        return value


@lru_cache(maxsize=8)
def _starting_hands(rules: HouseRules) -> list[tuple[float, float]]:
    """For each number of doublers, how often it is dealt, and how often it beats any one hand."""
    rng, policy, pack = Random(0), draw_policy(rules), list(rules.pack)
    threshold = partial(usual_threshold, rules=rules)
    turns = [
        (seat, threshold(left, restocked=False), threshold(left, restocked=True))
        for left in range(rules.rounds, 0, -1)
        for seat in (0, 1)
    ]
    dealt: Counter[int] = Counter()
    won: Counter[int] = Counter()
    for _ in range(_TRIAL_DEALS):
        rng.shuffle(pack)
        hands, (*stock, upcard) = [pack[:HAND_SIZE], pack[-HAND_SIZE:]], pack[HAND_SIZE:-HAND_SIZE]
        doublers = [sum(grade(card) >= DOUBLER for card in hand) for hand in hands]
        pile = [upcard]
        policy.play_out(hands, stock, pile, turns, lambda cards: rng.sample(cards, len(cards)))
        first, second = (policy.strength(hand, pile[-1]) for hand in hands)
        dealt.update(doublers)
        won[doublers[first < second]] += 1
    return [(times / dealt.total(), won[count] / times) for count, times in dealt.items()]
