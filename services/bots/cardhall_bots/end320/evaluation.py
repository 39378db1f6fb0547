"""Values bets and discards by the chance of winning the match at a table of equals."""

from collections.abc import Sequence
from functools import cache
from random import Random
from statistics import fmean

from cardhall_bots.end320 import hard
from cardhall_bots.end320.actions import raise_by
from cardhall_bots.end320.best_bet import LAST_SIZES, bets_to_try
from cardhall_bots.end320.best_discard import discards_to_try, yet_to_draw
from cardhall_bots.end320.certain_win import deals_left, wins_by_folding
from cardhall_bots.end320.endings import Ending, Order, Replies, order_of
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
    return estimates_from(trial.chances(), trial.reason)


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
        # For each way in which the betting may go on after a move, each batch's mean chance.
        self._chances: dict[Move, dict[Replies, list[float]]] = {
            move: {each: [] for each in self._continuations(replies, history)}
            for move, replies in self._replies.items()
        }

    def add_batch(self) -> None:
        self._sampler.start_afresh()
        deals = [self._next_deal() for _ in range(_DEALS_IN_A_BATCH)]
        for move, continuations in self._chances.items():
            for replies, means in continuations.items():
                mean = fmean([chances[move, replies] for chances in deals])
                means.append(1.0 if move in self._certain else mean)

    def chances(self) -> dict[Move, list[float]]:
        return {move: max(each.values(), key=fmean) for move, each in self._chances.items()}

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

    def _continuations(self, replies: Replies, history: DealHistory) -> list[Replies]:
        """Nobody bets again, unless the pot is too small to win the match and a round is left."""
        seat, betting = self._seat, replies.next_round()
        best_hand = tuple(int(each == seat) for each in range(len(betting.stakes)))
        may_bet = history.draws_left > 1 and betting.must_act(seat)
        if not may_bet or self._find_chance(replies, Ending((), best_hand)):
            return [replies]
        bets = dict.fromkeys(raise_by(size, betting, seat) for size in LAST_SIZES)
        return [Replies.to(bet, betting, seat, history) for bet in bets]

    def _next_deal(self) -> dict[tuple[Move, Replies], float]:
        sampler, chances = self._sampler, {}
        sampler.next_deal()
        rolls = [self._rng.random() for _ in sampler.hands]
        for move, order in self._showdowns().items():
            at_once = self._replies[move].folding(sampler, rolls)
            self._endings[move].append(Ending(at_once, order))
            for replies in self._chances[move]:
                folding = tuple({*at_once, *replies.folding(sampler, rolls)})
                chances[move, replies] = self._chance_after(replies, Ending(folding, order))
        return chances

    def _showdowns(self) -> dict[Move, Order]:
        showdown = self._sampler.showdown
        if self._is_betting:
            return dict.fromkeys(self._replies, order_of(showdown(self._turns)))
        return {
            move: order_of(showdown(self._turns, move.cards, five=move.verb == FIVE.name))
            for move in self._replies
        }

    def _find_chance(self, replies: Replies, ending: Ending) -> float:
        return self._match_chance(replies.chips_after(ending))
