"""Values a swap or an arrangement from the table of usual opposition, with no sampling."""

import math
from collections.abc import Sequence
from itertools import product
from random import Random
from statistics import fmean

from cardhall_bots.evaluation import Estimate
from cardhall_bots.evaluation.match_chance import chance_after_deal
from cardhall_bots.ramchi import hard, medium
from cardhall_bots.ramchi.combination_index import Arrangement, combination_index
from cardhall_bots.ramchi.search import ROUNDS, usual_payoffs
from cardhall_bots.ramchi.usual_opposition import USUAL_GRADES_TO_BEAT
from cardhall_bots.strategy import Effort
from cardhall_games.cards import PACK, Cards, without
from cardhall_games.moves import Move, Seat
from cardhall_games.ramchi.combinations import HEIGHT, best_four_of_a_kind
from cardhall_games.ramchi.deal import FOUR_OF_A_KIND_STAKE, after_swapping
from cardhall_games.ramchi.showing import collect
from cardhall_games.ramchi.state import HAND_SIZE, SEATS
from cardhall_games.ramchi.texts import text
from cardhall_games.ramchi.vocabulary import ARRANGE, SWAP, UPCARD
from cardhall_games.situation import Situation
from cardhall_games.views import TOTAL

_EXPECTS = text("reason.expects", "expects {chips} chips from the rounds")
_HOLDS_FOUR = text("reason.holds_four", "leaves you with four of a kind")

# The chance that one of the two opponents has all four of a rank that the seat can't see.
_RIVAL_HAS_FOUR = 2 * math.comb(HAND_SIZE, 4) / math.comb(2 * HAND_SIZE, 4)
# The table flatters a hand against good players. From scripts/fit_ramchi_chances.py.
_ROUND_FIT = -0.019, 0.970
_TABLE_SIZE = len(USUAL_GRADES_TO_BEAT[0])


def evaluate(
    situation: Situation, given: Sequence[Move], rng: Random, effort: Effort
) -> list[Estimate]:
    """An offer to stop is not valued."""
    choice = hard.choose(situation, rng, effort)
    others = [medium.choose(situation, rng, effort), *situation.moves[:2]]
    deal = _Deal(situation)
    made = {move: deal.arrangement(move) for move in dict.fromkeys([choice, *others, *given])}
    return [deal.estimate(move, own, made[choice]) for move, own in made.items()]


def _round_chances(made: Arrangement) -> list[float]:
    intercept, slope = _ROUND_FIT
    return [max(intercept + slope * each, 0.0) for each in usual_payoffs().chances(made)]


class _Deal:
    """What each way for the deal to end would do to the seat's chance of winning the match."""

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._chips = tuple(area.counter(TOTAL) for area in situation.view.seats)
        by_rounds_won: dict[tuple[bool, ...], list[float]] = {}
        for winners in product(range(SEATS), repeat=len(ROUNDS)):
            chips = self._chips
            for stake, winner in enumerate(winners, 1):
                chips = collect(chips, winner, stake)
            won = tuple(winner == situation.seat for winner in winners)
            by_rounds_won.setdefault(won, []).append(chance_after_deal(situation, chips))
        self._after_rounds = {won: fmean(each) for won, each in by_rounds_won.items()}

    def estimate(self, move: Move, made: Arrangement, best: Arrangement) -> Estimate:
        rounds = _round_chances(made)
        chance, noise = self._match_chance(rounds), self._noise(rounds, _round_chances(best))
        chips = sum(stake * (SEATS * won - 1) for stake, won in enumerate(rounds, 1))
        reason = _EXPECTS(chips=f"{chips:+.1f}")
        if move.verb == ARRANGE or not self._situation.options["four_of_a_kind"]:
            return Estimate(move, chance, noise, reason)
        if four := best_four_of_a_kind(self._hand_after(move)):
            chance, reason = self._after_four_of(self._situation.seat), _HOLDS_FOUR
        rivals = [seat for seat in range(SEATS) if seat != self._situation.seat]
        beaten = self._chance_of_a_four_above(four)
        chance += beaten * (fmean(map(self._after_four_of, rivals)) - chance)
        return Estimate(move, chance, noise, reason)

    def arrangement(self, move: Move) -> Arrangement:
        """The one that the move makes, or the best that could follow it."""
        index = combination_index()
        if move.verb != ARRANGE:
            return usual_payoffs().best_arrangement(index.within(self._hand_after(move)))
        return index.numbers_of(move.groups)

    def _hand_after(self, move: Move) -> Cards:
        hand, (upcard,) = self._situation.hand, self._situation.view.middle.cards(UPCARD)
        return after_swapping(hand, upcard) if move.verb == SWAP else hand

    def _match_chance(self, rounds: Sequence[float]) -> float:
        """Takes the rounds to be independent."""
        chance = sum(
            after * math.prod(p if wins else 1 - p for p, wins in zip(rounds, won, strict=True))
            for won, after in self._after_rounds.items()
        )
        return min(chance, 1.0)

    def _noise(self, rounds: Sequence[float], best: Sequence[float]) -> float:
        """As if each row of the table were a sample of that many deals."""
        variance = 0.0
        for n in ROUNDS:
            if not (gap := abs(rounds[n] - best[n])):
                continue
            won, lost = (self._match_chance([*rounds[:n], p, *rounds[n + 1 :]]) for p in (1, 0))
            variance += (won - lost) ** 2 * gap * (1 - gap) / _TABLE_SIZE
        return math.sqrt(max(variance, 0))

    def _after_four_of(self, winner: Seat) -> float:
        chips = collect(self._chips, winner, FOUR_OF_A_KIND_STAKE)
        return chance_after_deal(self._situation, chips)

    def _chance_of_a_four_above(self, own: Cards) -> float:
        seen = (*self._situation.hand, *self._situation.view.middle.cards(UPCARD))
        heights = [HEIGHT[card] for card in without(PACK, seen)]
        to_beat = HEIGHT[own[0]] if own else -1
        ranks = sum(heights.count(each) == 4 for each in set(heights) if each > to_beat)
        return 1 - (1 - _RIVAL_HAS_FOUR) ** ranks
