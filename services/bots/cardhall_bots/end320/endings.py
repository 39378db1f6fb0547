"""How a deal ends after a move: who folds to it, who wins the showdown, and the chips then."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from cardhall_bots.end320.history import DealHistory
from cardhall_bots.end320.inference import chance_of_calling
from cardhall_bots.end320.odds import pot_odds, win_chance
from cardhall_bots.end320.sampling import DealSampler
from cardhall_games.end320.betting import Betting, act, close_round
from cardhall_games.end320.pots import pots_of
from cardhall_games.moves import Move, Seat

# The search stops after one reply, so a raise is charged this share of itself for re-raises.
_RAISE_COST = 0.1

Order = tuple[int, ...]  # by seat, how many hands each beats at the showdown


class Ending(NamedTuple):
    folding: tuple[Seat, ...]
    order: Order


def order_of(strengths: Sequence[int]) -> Order:
    return tuple(map(sorted(strengths).index, strengths))


class Replies:
    """The rivals call or fold to the bets as they stand, and nobody bets again in the deal."""

    def __init__(self, betting: Betting, seat: Seat, history: DealHistory, raised: int = 0) -> None:
        self.betting, self._seat, self._history, self._raised = betting, seat, history, raised
        self._to_answer = list(filter(betting.to_call, betting.still_in))
        self._stays = cache(self._sound_player_stays)
        self._answered = cache(self._after_answers)

    @staticmethod
    def to(move: Move, betting: Betting, seat: Seat, history: DealHistory) -> "Replies":
        after, _ = act(betting, seat, move)
        return Replies(after, seat, history, after.highest - betting.highest)

    def next_round(self) -> Betting:
        """As it would begin if everyone called."""
        return close_round(self._answered(()), self._history.rules.ante)[0]

    def folding(self, sampler: DealSampler, rolls: Sequence[float]) -> tuple[Seat, ...]:
        """Those who fold in the sampler's present deal, given a random number for each seat."""
        folding = []
        for rival in self._to_answer:
            estimate = sampler.estimate(rival)
            stays = self._stays(rival, estimate.doublers, estimate.tens)
            if rolls[rival] < (1 - estimate.never_folds) * (1 - stays):
                folding.append(rival)
        return tuple(folding)

    def chips_after(self, ending: Ending) -> tuple[float, ...]:
        stakes = self._answered(ending.folding).stakes
        chips: list[float] = [stake.chips for stake in stakes]
        for pot in pots_of(stakes):
            best = max([ending.order[seat] for seat in pot.contenders])
            winners = [seat for seat in pot.contenders if ending.order[seat] == best]
            for winner in winners:
                chips[winner] += pot.chips / len(winners)
        callers = [seat for seat in self._to_answer if stakes[seat].is_in and stakes[seat].chips]
        if callers and stakes[self._seat].chips:
            cost = min(stakes[self._seat].chips, _RAISE_COST * self._raised)
            chips[self._seat] -= cost
            chips[callers[0]] += cost
        return tuple(chips)

    def _sound_player_stays(self, rival: Seat, doublers: int, tens: int) -> float:
        context = self._history.context(rival)
        context = replace(context, raises_faced=context.raises_faced + bool(self._raised))
        winning = win_chance(doublers, tens, context)
        return chance_of_calling(winning, pot_odds(self.betting, rival))

    def _after_answers(self, folding: tuple[Seat, ...]) -> Betting:
        betting = self.betting
        for rival in self._to_answer:
            total = betting.stakes[rival].bet + betting.to_call(rival)
            betting = betting.fold(rival) if rival in folding else betting.bet_to(rival, total)
        return betting
