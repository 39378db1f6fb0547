"""How likely a rival is to hold a hand, given what they have thrown and bet.

The weights are estimates of how people play. None is zero, so a bluffer or a careless player is
never ruled out.
"""

from functools import cache
from math import comb

from msgspec import Struct

from cardhall_bots.end320.drawing import DOUBLER, GRADES, TEN, grade
from cardhall_bots.end320.history import BettingAction, DealHistory
from cardhall_bots.end320.odds import logistic, win_chance, worth_a_bet
from cardhall_games.cards import Cards
from cardhall_games.end320.house_rules import HAND_SIZE, HouseRules
from cardhall_games.end320.vocabulary import EventKind
from cardhall_games.moves import Seat

# The prior for each type of player. A sound one bets and calls by the odds, a loose one calls
# anything, and a wild one raises anything.
_SOUND, _LOOSE, _WILD = 0.73, 0.22, 0.05
_LOOSE_IF_UNSKILLED = 2.0  # whoever swaps only single low cards seldom knows when to fold
_BLUFFS = 0.06
_HUGE_BET, _SOUND_HUGE_BETS = 2.0, 0.2
_NOISE = 0.07  # how far a sound player misjudges the chance of winning
_DECAY_PER_DRAW = 0.6  # a bet says less once its maker has drawn again
_PER_CARD_KEPT_WRONGLY = 0.02


class HandEstimate(Struct, frozen=True):
    """What a rival's play implies about one hand that they might hold."""

    likelihood: float
    never_folds: float  # the chance that the rival is loose or wild
    doublers: int
    tens: int


class OpponentModel(dict[int, HandEstimate]):
    """Maps the key of a hand to its estimate, which is computed on first use.

    A hand's key is the sum of its `card_keys`. Its three octal digits count the doublers, the cards
    graded ten or higher, and the cards no worse than the best that the rival last threw.
    """

    def __init__(self, history: DealHistory, seat: Seat) -> None:
        self._discards, self._actions = history.discards[seat], history.actions[seat]
        self._best_thrown = [_best_thrown(thrown, history.rules) for thrown in self._discards]
        self.swaps_singly = bool(self._discards) and all(
            len(thrown) == 1 and grade(thrown[0]) < TEN - 1 for thrown in self._discards
        )
        latest = self._best_thrown[-1] if self._discards else 0
        self.card_keys = [
            (each >= DOUBLER) + 8 * (each >= TEN) + 64 * (each >= latest) for each in GRADES
        ]
        self._cached_weigh_bets = cache(self._weigh_bets)

    def __missing__(self, key: int) -> HandEstimate:
        doublers, high, no_worse_cards = key % 8, key // 8 % 8, key // 64
        likelihood, never_folds = self._cached_weigh_bets(doublers, high - doublers)
        likelihood *= self._weigh_discards(doublers, high, no_worse_cards)
        self[key] = estimate = HandEstimate(likelihood, never_folds, doublers, high - doublers)
        return estimate

    def _weigh_discards(self, doublers: int, high: int, no_worse_cards: int) -> float:
        """Mix three habits: keeping doublers, tens and up, or whatever beats the discards."""
        likelihood, kept, is_latest = 1.0, HAND_SIZE, True
        for thrown, best in zip(self._discards[::-1], self._best_thrown[::-1], strict=True):
            if best >= DOUBLER:
                break
            kept = min(kept, HAND_SIZE - len(thrown))
            no_worse = 0.5 if len(thrown) == 1 else 0.08 if best < TEN else 0.005
            habits = (
                (0.4, doublers),
                (0.4 if best < TEN else 0, high),
                (no_worse, no_worse_cards if is_latest else HAND_SIZE),
            )
            likelihood *= sum(
                belief * _fit(fitting, kept, is_latest=is_latest) for belief, fitting in habits
            )
            is_latest = False
        return likelihood

    def _weigh_bets(self, doublers: int, tens: int) -> tuple[float, float]:
        sound, loose, wild = _SOUND, _LOOSE_IF_UNSKILLED if self.swaps_singly else _LOOSE, _WILD
        for action in self._actions:
            weight = _DECAY_PER_DRAW ** (len(self._discards) - action.turns_before)
            sound *= _chance_if_sound(action, win_chance(doublers, tens, action.context)) ** weight
            loose *= 0.02 if action.kind in (EventKind.RAISED, EventKind.FOLDED) else 1.0
            wild *= 0.8 if action.kind == EventKind.RAISED else 0.15
        return sound + loose + wild, (loose + wild) / (sound + loose + wild)


def chance_of_calling(winning: float, pot_odds: float) -> float:
    """How often a sound player calls, with this chance of winning and these pot odds."""
    return logistic((winning - pot_odds) / _NOISE)


def _chance_if_sound(action: BettingAction, winning: float) -> float:
    """How often a sound player with this chance of winning would have made this move."""
    needed = worth_a_bet(action.context.rivals) + action.pot_odds / 2
    raises = _BLUFFS + 0.75 * logistic((winning - needed) / _NOISE)
    if action.kind == EventKind.RAISED:
        return raises * (_SOUND_HUGE_BETS if action.size > _HUGE_BET else 1.0)
    stays = 0.03 + 0.95 * chance_of_calling(winning, action.pot_odds) if action.pot_odds else 0.98
    return (1 - raises) * (1 - stays if action.kind == EventKind.FOLDED else stays)


def _fit(fitting: int, kept: int, *, is_latest: bool) -> float:
    """The likelihood of keeping `kept` cards, when `fitting` cards of the hand fit a habit."""
    if not is_latest:
        return _PER_CARD_KEPT_WRONGLY ** max(0, kept - fitting)
    ways = comb(fitting, kept) or _PER_CARD_KEPT_WRONGLY ** (kept - fitting)
    return ways / comb(HAND_SIZE, kept)


def _best_thrown(thrown: Cards, rules: HouseRules) -> int:
    """The best grade thrown, ignoring a draw card that was needed to throw the others."""
    if len(thrown) > 1 and not any(map(rules.is_draw_card, thrown[1:])):
        thrown = thrown[1:]
    return max(map(grade, thrown), default=TEN - 1)
