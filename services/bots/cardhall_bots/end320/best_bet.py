"""The search for the bet that leaves the best chance of winning the match."""

from collections.abc import Sequence
from functools import cache
from math import inf
from random import Random

from cardhall_bots.end320.actions import check_or_call, check_or_fold, raise_by
from cardhall_bots.end320.certain_win import deals_left
from cardhall_bots.end320.endings import Ending, Replies, order_of
from cardhall_bots.end320.history import DealHistory
from cardhall_bots.end320.match_chance import MatchChance
from cardhall_bots.end320.race import race
from cardhall_bots.end320.sampling import DealSampler
from cardhall_bots.strategy import Effort
from cardhall_games.end320.betting import Betting
from cardhall_games.end320.sampling import betting_seen
from cardhall_games.moves import Move, Seat
from cardhall_games.situation import Situation

_SAMPLES, _SAMPLES_FOR_A_BIG_POT = 90, 450
_EARLY_SIZES, LAST_SIZES = (0.5, 1.0), (0.5, 1.0, 2.5, inf)  # in pots
_UNLIKELY = 0.1
_TIE_BREAK = 0.01  # for holding every chip, between bets that leave the winner the same


def best_bet(situation: Situation, rng: Random, effort: Effort) -> Move:
    history, seat, betting = DealHistory(situation), situation.seat, betting_seen(situation)
    moves = bets_to_try(betting, seat, history)
    if len(moves) == 1:
        return moves[0]

    replies = {move: Replies.to(move, betting, seat, history) for move in moves}
    sampler = DealSampler(situation, history, rng)
    turns = sampler.turns(history.still_in)
    shoving = _chance_of_a_shover(sampler, seat, history)
    chance = MatchChance(seat, deals_left(situation), history.rules, True, shoving)

    @cache
    def value(move: Move, ending: Ending) -> float:
        chips = replies[move].chips_after(ending)
        return chance(chips) + _TIE_BREAK * chips[seat] / sum(chips)

    def sample(left: Sequence[Move]) -> list[float]:
        sampler.next_deal()
        order = order_of(sampler.showdown(turns))
        rolls = [rng.random() for _ in order]
        return [value(move, Ending(replies[move].folding(sampler, rolls), order)) for move in left]

    samples = _SAMPLES_FOR_A_BIG_POT if is_big_pot(betting, seat) else _SAMPLES
    return race(moves, sample, effort.samples(samples))


def bets_to_try(betting: Betting, seat: Seat, history: DealHistory) -> list[Move]:
    is_last = history.draws_left == 1 or history.restocked
    moves = [check_or_call(betting, seat), check_or_fold(betting, seat)]
    moves += [raise_by(size, betting, seat) for size in (LAST_SIZES if is_last else _EARLY_SIZES)]
    return list(dict.fromkeys(moves))


def is_big_pot(betting: Betting, seat: Seat) -> bool:
    return betting.pot >= betting.stakes[seat].chips / 2


def _chance_of_a_shover(sampler: DealSampler, seat: Seat, history: DealHistory) -> float:
    """That a lone rival goes all in with any hand. It hardly depends on the sampled deal."""
    shoves = max(sampler.estimate(rival).shoves for rival in history.still_in if rival != seat)
    return shoves if history.dealt_in == 2 and shoves > _UNLIKELY else 0.0
