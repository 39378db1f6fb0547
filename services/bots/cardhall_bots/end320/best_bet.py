"""The search for the bet that leaves the best chance of winning the match."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import inf
from random import Random

from msgspec.structs import replace

from cardhall_bots.end320.actions import check_or_call, check_or_fold, raise_by
from cardhall_bots.end320.history import DealHistory
from cardhall_bots.end320.inference import chance_of_calling
from cardhall_bots.end320.odds import pot_odds, win_chance
from cardhall_bots.end320.sampling import DealSampler
from cardhall_bots.strategy import Effort
from cardhall_games.end320.betting import Betting, act
from cardhall_games.end320.pots import Pot, pots_of
from cardhall_games.end320.sampling import betting_seen
from cardhall_games.moves import Move, Seat
from cardhall_games.situation import Situation

_SAMPLES, _SAMPLES_FOR_A_BIG_POT = 70, 200
_EARLY_SIZES, _LAST_SIZES = (0.5, 1.0), (0.5, 1.0, 2.5, inf)  # in pots
# The search stops after one reply, so a raise is charged this share of itself for re-raises.
_RAISE_COST = 0.06
_LEAD_WEIGHT = 4.0
# The better of two settings at tables of four, over 360 matches against `easy` and `medium`.
_EDGE_PER_DEAL_AND_RIVAL, _DEALS_OF_EDGE = 0.2, 8

Order = tuple[int, ...]  # by seat, how many hands each beats at the showdown


def best_bet(situation: Situation, rng: Random, effort: Effort) -> Move:
    history, seat, betting = DealHistory(situation), situation.seat, betting_seen(situation)
    sizes = _LAST_SIZES if history.draws_left == 1 or history.restocked else _EARLY_SIZES
    moves = [check_or_call(betting, seat), check_or_fold(betting, seat)]
    moves += [raise_by(size, betting, seat) for size in sizes]
    candidates = [_CandidateBet(move, betting, seat, history) for move in dict.fromkeys(moves)]
    if len(candidates) == 1:
        return candidates[0].move

    sampler = DealSampler(situation, history, rng)
    turns = sampler.turns(history.still_in)
    is_big = betting.pot >= betting.stakes[seat].chips / 2
    for _ in effort.samples(_SAMPLES_FOR_A_BIG_POT if is_big else _SAMPLES):
        sampler.next_deal()
        strengths = sampler.showdown(turns)
        order = tuple(map(sorted(strengths).index, strengths))
        rolls = [rng.random() for _ in strengths]
        for candidate in candidates:
            candidate.add_sample(sampler, order, rolls)
    deals_left = history.rules.deals - situation.view.deal
    return max(candidates, key=lambda candidate: candidate.value(deals_left)).move


class _CandidateBet:
    """One betting move, and a count of how the sampled deals end after it."""

    def __init__(self, move: Move, betting: Betting, seat: Seat, history: DealHistory) -> None:
        self.move, self._seat, self._history = move, seat, history
        self._betting, _ = act(betting, seat, move)
        self._raised = self._betting.highest - betting.highest
        self._to_answer = list(filter(self._betting.to_call, self._betting.still_in))
        self._stays = cache(self._sound_player_stays)
        self._endings: Counter[tuple[tuple[Seat, ...], Order]] = Counter()

    def add_sample(self, sampler: DealSampler, order: Order, rolls: list[float]) -> None:
        folding = []
        for rival in self._to_answer:
            estimate = sampler.estimate(rival)
            stays = self._stays(rival, estimate.doublers, estimate.tens)
            if rolls[rival] < (1 - estimate.never_folds) * (1 - stays):
                folding.append(rival)
        self._endings[tuple(folding), order] += 1

    def value(self, deals_left: int) -> float:
        answered, rivals = cache(self._answered), self._history.dealt_in - 1
        value = 0.0
        for (folding, order), times in self._endings.items():
            chips, pots = answered(folding)
            chips = chips[:]
            for pot in pots:
                best = max([order[seat] for seat in pot.contenders])
                winners = [seat for seat in pot.contenders if order[seat] == best]
                for winner in winners:
                    chips[winner] += pot.chips / len(winners)
            value += times * _match_equity(chips, self._seat, deals_left, rivals)
        return value

    def _sound_player_stays(self, rival: Seat, doublers: int, tens: int) -> float:
        context = self._history.context(rival)
        if self._raised:
            context = replace(context, raises_faced=context.raises_faced + 1)
        winning = win_chance(doublers, tens, context)
        return chance_of_calling(winning, pot_odds(self._betting, rival))

    def _answered(self, folding: tuple[Seat, ...]) -> tuple[list[float], list[Pot]]:
        """The chips and the pots, once these have folded and the others called."""
        betting = self._betting
        for rival in self._to_answer:
            total = betting.stakes[rival].bet + betting.to_call(rival)
            betting = betting.fold(rival) if rival in folding else betting.bet_to(rival, total)
        chips: list[float] = [stake.chips for stake in betting.stakes]
        chips[self._seat] -= min(chips[self._seat], _RAISE_COST * self._raised)
        return chips, pots_of(betting.stakes)


def _match_equity(chips: Sequence[float], seat: Seat, deals_left: int, rivals: int) -> float:
    """The chance of winning the match: a share of the chips, in which a late lead counts more.

    The bot expects to outplay the others while there is time, so it avoids even gambles early.
    """
    most = max(chips)
    if not deals_left:
        # The chips themselves break ties between choices that leave the winner the same.
        return (chips[seat] == most) / chips.count(most) + 0.01 * chips[seat] / most
    weights = [(held / most) ** (1 + _LEAD_WEIGHT / deals_left) for held in chips]
    weights[seat] *= 1 + _EDGE_PER_DEAL_AND_RIVAL * rivals * min(deals_left, _DEALS_OF_EDGE)
    return float(weights[seat] / sum(weights))
