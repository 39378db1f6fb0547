"""Values bets and discards by the chance of winning the match at a table of equals."""

from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from statistics import fmean

from cardhall_bots.end320 import hard
from cardhall_bots.end320.best_bet import bets_to_try
from cardhall_bots.end320.best_discard import discards_to_try, yet_to_draw
from cardhall_bots.end320.certain_win import deals_left, wins_by_folding
from cardhall_bots.end320.endings import Ending, Replies, order_of
from cardhall_bots.end320.history import DealHistory
from cardhall_bots.end320.match_chance import MatchChance
from cardhall_bots.end320.sampling import DealSampler
from cardhall_bots.evaluation import Estimate, estimates_from
from cardhall_bots.strategy import Effort
from cardhall_games.end320.sampling import betting_seen
from cardhall_games.end320.texts import text
from cardhall_games.end320.vocabulary import FIVE, FOLD, Phase
from cardhall_games.moves import Move
from cardhall_games.situation import Situation

# A deal is sampled by changing the one before it, so only whole batches count as independent.
_BATCHES, _FEWEST_BATCHES, _DEALS_IN_A_BATCH = 24, 4, 8

_CERTAIN = text("hint.certain", "keeps a lead that wins even if you fold every deal")
_KEEPS = text("hint.keeps", "keeps your {chips:# chip|# chips}")
_BEST_HAND = text("hint.best_hand", "ends as the best hand about {percent}% of the time")
_TAKES_POT = text("hint.takes_pot", "takes the pot about {percent}% of the time")


def evaluate(
    situation: Situation, given: Sequence[Move], rng: Random, effort: Effort
) -> list[Estimate]:
    """The moves are measured in fresh deals, so the luck that picked the first can't flatter it."""
    choice = hard.choose(situation, rng, effort)
    trial = _Trial(situation, [choice, *given], rng)
    for _ in range(_FEWEST_BATCHES):
        trial.add_batch()
    for _ in effort.samples(_BATCHES - _FEWEST_BATCHES):
        trial.add_batch()
    return estimates_from(trial.chances, trial.reason)


class _Trial:
    """Plays each move in the same sampled deals."""

    def __init__(self, situation: Situation, moves: Sequence[Move], rng: Random) -> None:
        history, seat, betting = DealHistory(situation), situation.seat, betting_seen(situation)
        self._seat, self._rng, self._chips = seat, rng, betting.stakes[seat].chips
        self._sampler = DealSampler(situation, history, rng)
        self._is_betting = situation.view.phase == Phase.BETTING
        if self._is_betting:
            moves = [*moves, *bets_to_try(betting, seat, history)]
            self._replies = {move: Replies.to(move, betting, seat, history) for move in moves}
            self._turns = self._sampler.turns(history.still_in)
        else:
            moves = [*moves, *discards_to_try(situation, history)]
            self._replies = dict.fromkeys(moves, Replies(betting, seat, history))
            self._turns = self._sampler.turns(yet_to_draw(history, seat))
        self._certain = {
            move for move in moves if wins_by_folding(situation, self._replies[move].betting)
        }
        self._match_chance = MatchChance(seat, deals_left(situation), history.rules)
        self._chance_after = cache(self._find_chance)
        self._endings: dict[Move, list[Ending]] = {move: [] for move in moves}
        self.chances: dict[Move, list[float]] = {move: [] for move in moves}  # a batch's mean each

    def add_batch(self) -> None:
        self._sampler.start_afresh()
        for _ in range(_DEALS_IN_A_BATCH):
            for move, ending in self._next_endings():
                self._endings[move].append(ending)
        for move, replies in self._replies.items():
            batch = self._endings[move][-_DEALS_IN_A_BATCH:]
            chances = [self._chance_after(replies, ending) for ending in batch]
            self.chances[move].append(1.0 if move in self._certain else fmean(chances))

    def reason(self, move: Move) -> str:
        if move in self._certain:
            return _CERTAIN
        if move.verb == FOLD.name:
            return _KEEPS(chips=self._chips)
        endings, still_in = self._endings[move], self._replies[move].betting.still_in
        wins = fmean(
            order[self._seat] == max(order[seat] for seat in still_in if seat not in folding)
            for folding, order in endings
        )
        wording = _TAKES_POT if any(ending.folding for ending in endings) else _BEST_HAND
        return wording(percent=min(99, max(1, round(100 * wins))))

    def _next_endings(self) -> Iterator[tuple[Move, Ending]]:
        sampler = self._sampler
        sampler.next_deal()
        if self._is_betting:
            order = order_of(sampler.showdown(self._turns))
            rolls = [self._rng.random() for _ in order]
            for move, replies in self._replies.items():
                yield move, Ending(replies.folding(sampler, rolls), order)
        else:
            for move in self._replies:
                strengths = sampler.showdown(self._turns, move.cards, five=move.verb == FIVE.name)
                yield move, Ending((), order_of(strengths))

    def _find_chance(self, replies: Replies, ending: Ending) -> float:
        return self._match_chance(replies.chips_after(ending))
