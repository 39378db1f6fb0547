"""How well a guessed hand explains what a rival has thrown and bet.

The weights are beliefs about how people play, set by judgement. None is zero, so a bluffer or a
careless player is never ruled out.
"""

from collections.abc import Sequence
from math import comb

from msgspec import Struct

from cardhall_bots.end320.drawing import DOUBLER, GRADES, TEN, grade
from cardhall_bots.end320.odds import chances, logistic, worth_a_bet
from cardhall_bots.end320.story import Story, Wager
from cardhall_games.cards import Cards
from cardhall_games.end320.house_rules import HAND_SIZE, HouseRules
from cardhall_games.end320.vocabulary import EventKind
from cardhall_games.moves import Seat

# Temperaments: a sound player bets and calls by the odds, a loose one calls anything, and a wild
# one raises anything.
_SOUND, _LOOSE, _WILD = 0.73, 0.22, 0.05
_LOOSE_IF_UNSKILLED = 2.0  # whoever swaps only single low cards seldom knows when to fold
_BLUFFS = 0.06
_HUGE_BET, _SOUND_HUGE_BETS = 2.0, 0.2
_DOUBT = 0.07  # in chances: how far a sound player strays from the odds
_STALE = 0.6  # a bet says less once its maker has drawn again
_PER_CARD_KEPT_WRONGLY = 0.02


class Holding(Struct, frozen=True):
    """A guessed hand, as far as the rival's play speaks of it."""

    likelihood: float
    never_folds: float  # the probability
    doublers: int
    tens: int


class Reading(dict[int, Holding]):
    """One rival's holdings, worked out as they are met. A key is the sum of its cards' `marks`."""

    def __init__(self, story: Story, seat: Seat) -> None:
        self._discards, self._wagers = story.discards[seat], story.wagers[seat]
        self._best_thrown = [_best_thrown(thrown, story.rules) for thrown in self._discards]
        self.swaps_singly = bool(self._discards) and all(
            len(thrown) == 1 and grade(thrown[0]) < TEN - 1 for thrown in self._discards
        )
        latest = self._best_thrown[-1] if self._discards else 0
        self.marks = [
            (each >= DOUBLER) + 8 * (each >= TEN) + 64 * (each >= latest) for each in GRADES
        ]
        self._by_wagers: dict[tuple[int, int], tuple[float, float]] = {}

    def __missing__(self, key: int) -> Holding:
        doublers, high, unthrown = key % 8, key // 8 % 8, key // 64
        shape = doublers, high - doublers
        if shape not in self._by_wagers:
            self._by_wagers[shape] = self._weigh_wagers(*shape)
        likelihood, never_folds = self._by_wagers[shape]
        likelihood *= self._weigh_discards(doublers, high, unthrown)
        self[key] = holding = Holding(likelihood, never_folds, *shape)
        return holding

    def _weigh_discards(self, doublers: int, high: int, unthrown: int) -> float:
        """Cards were kept for being doublers, or tens, or just no worse than those thrown."""
        likelihood, kept, is_latest = 1.0, HAND_SIZE, True
        for thrown, best in zip(self._discards[::-1], self._best_thrown[::-1], strict=True):
            if best >= DOUBLER:
                break
            kept = min(kept, HAND_SIZE - len(thrown))
            no_worse = 0.5 if len(thrown) == 1 else 0.08 if best < TEN else 0.005
            habits = (
                (0.4, doublers),
                (0.4 if best < TEN else 0, high),
                (no_worse, unthrown if is_latest else HAND_SIZE),
            )
            likelihood *= sum(
                belief * _fit(fitting, kept, is_latest=is_latest) for belief, fitting in habits
            )
            is_latest = False
        return likelihood

    def _weigh_wagers(self, doublers: int, tens: int) -> tuple[float, float]:
        sound, loose, wild = _SOUND, _LOOSE_IF_UNSKILLED if self.swaps_singly else _LOOSE, _WILD
        for wager in self._wagers:
            weight = _STALE ** (len(self._discards) - wager.turns_before)
            sound *= _soundness(wager, chances(doublers, tens, wager.stage)) ** weight
            loose *= 0.02 if wager.kind in (EventKind.RAISED, EventKind.FOLDED) else 1.0
            wild *= 0.8 if wager.kind == EventKind.RAISED else 0.15
        return sound + loose + wild, (loose + wild) / (sound + loose + wild)


def calls(winning: float, price: float) -> float:
    """How often a sound player with these chances stays in at this price."""
    return logistic((winning - price) / _DOUBT)


def _soundness(wager: Wager, winning: float) -> float:
    """How often a sound player with these chances would have made this move."""
    needed = worth_a_bet(wager.stage.rivals) + wager.price / 2
    raises = _BLUFFS + 0.75 * logistic((winning - needed) / _DOUBT)
    if wager.kind == EventKind.RAISED:
        return raises * (_SOUND_HUGE_BETS if wager.size > _HUGE_BET else 1.0)
    stays = 0.03 + 0.95 * calls(winning, wager.price) if wager.price else 0.98
    return (1 - raises) * (1 - stays if wager.kind == EventKind.FOLDED else stays)


def _fit(fitting: int, kept: int, *, is_latest: bool) -> float:
    """The odds that the cards kept were all among those that fit a habit."""
    if not is_latest:
        return _PER_CARD_KEPT_WRONGLY ** max(0, kept - fitting)
    ways = comb(fitting, kept) or _PER_CARD_KEPT_WRONGLY ** (kept - fitting)
    return ways / comb(HAND_SIZE, kept)


def _best_thrown(thrown: Cards, rules: HouseRules) -> int:
    """A draw card may have been thrown only so that the others could be."""
    willingly: Sequence[int] = thrown
    if len(thrown) > 1 and not any(map(rules.is_draw_card, thrown[1:])):
        willingly = thrown[1:]
    return max(map(grade, willingly), default=TEN - 1)
