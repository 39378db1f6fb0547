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
# anything, a pushy one bets any hand, and a shover goes all in with any hand: either at once, or
# after playing soundly until the last round or a rival's bet.
_SOUND, _LOOSE, _PUSHY, _SHOVER, _LATE_SHOVER = 0.62, 0.18, 0.08, 0.06, 0.06
_LOOSE_IF_UNSKILLED = 2.0  # whoever swaps only single low cards seldom knows when to fold
_PUSHY_WHO_FOLD = 0.5
_BLUFFS = 0.06
_BIG_BET, _HUGE_BET, _WILD_BET = 0.8, 2.0, 6.0  # in pots
_NEARLY_SURE = 0.75
_NOISE = 0.07  # how far a sound player misjudges the chance of winning
_DECAY_PER_DRAW = 0.6  # a bet says less once its maker has drawn again
_PER_CARD_KEPT_WRONGLY = 0.02


class HandEstimate(Struct, frozen=True):
    """What a rival's play implies about one hand that they might hold."""

    likelihood: float
    never_folds: float  # the chance that the rival calls whatever the odds
    shoves: float  # the chance that the rival is a shover
    doublers: int
    tens: int


class OpponentModel(dict[int, HandEstimate]):
    """Maps the key of a hand to its estimate, which is computed on first use.

    A hand's key is the sum of its `card_keys`. Its three octal digits count the doublers, the cards
    graded ten or higher, and the cards no worse than the best that the rival last threw.
    """

    def __init__(self, history: DealHistory, seat: Seat) -> None:
        self._discards, self._actions = history.discards[seat], history.actions[seat]
        self._rounds = history.rules.rounds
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
        sound, _, pushy, shover = types = self._cached_weigh_bets(doublers, high - doublers)
        total = sum(types)
        likelihood = total * self._weigh_discards(doublers, high, no_worse_cards)
        never_folds = 1 - (sound + _PUSHY_WHO_FOLD * pushy) / total
        estimate = HandEstimate(likelihood, never_folds, shover / total, doublers, high - doublers)
        self[key] = estimate
        return estimate

    def _weigh_discards(self, doublers: int, high: int, no_worse_cards: int) -> float:
        """Mix three habits: keeping doublers, tens and up, or whatever beats the discards."""
        likelihood, kept, is_latest = 1.0, HAND_SIZE, True
        for turn, thrown in reversed(list(enumerate(self._discards))):
            best = self._best_thrown[turn]
            if best >= DOUBLER:
                break
            kept = min(kept, HAND_SIZE - len(thrown))
            no_worse = 0.5 if len(thrown) == 1 else 0.08 if best < TEN else 0.005
            hunts = 0.7 if turn + 1 < self._rounds else 0.2  # for doublers, while there is time
            habits = (
                (hunts, doublers),
                (0.8 - hunts if best < TEN else 0, high),
                (no_worse, no_worse_cards if is_latest else HAND_SIZE),
            )
            likelihood *= sum(
                belief * _fit(fitting, kept, is_latest=is_latest) for belief, fitting in habits
            )
            is_latest = False
        return likelihood

    def _weigh_bets(self, doublers: int, tens: int) -> tuple[float, float, float, float]:
        """For each type of player, its prior times its chance of betting so with this hand."""
        sound, pushy, shover, late_shover = _SOUND, _PUSHY, _SHOVER, _LATE_SHOVER
        loose = _LOOSE_IF_UNSKILLED if self.swaps_singly else _LOOSE
        for action in self._actions:
            weight = _DECAY_PER_DRAW ** (len(self._discards) - action.turns_before)
            if_sound = _chance_if_sound(action, win_chance(doublers, tens, action.context))
            sound *= if_sound**weight
            loose *= 0.01 if action.kind in (EventKind.RAISED, EventKind.FOLDED) else 1.0
            pushy *= _chance_if_pushy(action)
            shover *= _chance_if_shover(action)
            is_time = action.context.draws_left == 1 or action.pot_odds
            late_shover *= _chance_if_shover(action) if is_time else if_sound**weight
        return sound, loose, pushy, shover + late_shover


def chance_of_calling(winning: float, pot_odds: float) -> float:
    """How often a sound player calls, with this chance of winning and these pot odds."""
    return logistic((winning - pot_odds) / _NOISE)


def _chance_if_sound(action: BettingAction, winning: float) -> float:
    """How often a sound player with this chance of winning would have made this move."""
    needed = worth_a_bet(action.context.rivals) + action.pot_odds / 2
    raises = _BLUFFS + 0.75 * logistic((winning - needed) / _NOISE)
    if action.kind == EventKind.RAISED:
        is_sure = logistic((winning - _NEARLY_SURE) / _NOISE)
        if action.size > _HUGE_BET:
            return (0.015 + 0.05 * raises) * (0.3 if action.size > _WILD_BET else 1.0)
        return raises * (0.15 + 0.7 * is_sure if action.size > _BIG_BET else 0.85 - 0.6 * is_sure)
    stays = 0.03 + 0.95 * chance_of_calling(winning, action.pot_odds) if action.pot_odds else 0.98
    return (1 - raises) * (1 - stays if action.kind == EventKind.FOLDED else stays)


def _chance_if_pushy(action: BettingAction) -> float:
    if action.kind == EventKind.CHECKED or action.size > _HUGE_BET:
        return 0.02
    if action.pot_odds:
        return 0.4
    return 0.7 if action.size > _BIG_BET else 0.3


def _chance_if_shover(action: BettingAction) -> float:
    return 0.9 if action.size > _HUGE_BET else 0.02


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
