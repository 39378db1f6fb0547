"""Improve the weights of Big Two's linear policy, and write them back.

    python scripts/tune_big_two.py [DEALS [SEED]]

Seat 0 plays against a mix of eager and careful players. At each of its decisions its few best
moves are all played out, and the weights move towards those that did better. This is policy
gradient over a softmax, with the Adam optimiser.
"""

import sys
import textwrap
from math import exp
from pathlib import Path
from random import Random

from cardhall_bots.big_two import weights as weights_module
from cardhall_bots.big_two.opponents import careful, eager
from cardhall_bots.big_two.playout import HeldPlay, Policy, Trick, all_bits, play_out, plays_in
from cardhall_bots.big_two.policy import LinearPolicy
from cardhall_games.big_two.dealing import opener
from cardhall_games.big_two.state import HAND_SIZE, HouseRules
from cardhall_games.cards import PACK
from cardhall_games.chance import deal_hands

SEATS = 4
RANKING = HouseRules().ranking
SHARE_EAGER = 0.6
SHARE_LOCKING_OUT = 0.1
MOVES_TRIED = 3
TEMPERATURE = 0.4
DEALS_A_STEP = 50
LEARNING_RATE = 0.04

WeightTable = dict[str, list[float]]

HEADING = '''"""Written by scripts/tune_big_two.py."""

# A weight for each feature in hand_value.py and policy.py, in the order there.
# fmt: off
WEIGHTS: dict[str, tuple[float, ...]] = {
'''


class TrainingDeal:
    """One deal, each of whose decisions adds to the gradient."""

    def __init__(self, weights: WeightTable, gradient: WeightTable, rng: Random) -> None:
        self._gradient = gradient
        blocks, _ = deal_hands(tuple(rng.sample(PACK, len(PACK))), SEATS, HAND_SIZE)
        hands = tuple(map(RANKING.in_order, blocks))
        self._opener = opener(hands, 0, RANKING)
        self._trick = Trick([HAND_SIZE] * SEATS, pass_locks_out=rng.random() < SHARE_LOCKING_OUT)
        self._hands = [all_bits(hand) for hand in hands]
        self._learner = LinearPolicy(0, hands[0], sum(hands[1:], ()), RANKING, weights)
        self._players: list[Policy] = [self._learner.play]
        for hand in hands[1:]:
            options, is_eager = plays_in(hand, RANKING), rng.random() < SHARE_EAGER
            self._players.append(eager(options) if is_eager else careful(options, all_bits(hand)))

    def play(self) -> bool:
        """Play the deal, and return whether the learner won."""
        players = [self._tracked(*each) for each in enumerate([self._learn, *self._players[1:]])]
        dealt = self._hands[:]
        first = players[self._opener](dealt[self._opener], self._trick)
        return play_out(players, dealt, self._trick, self._opener, first)[0] == 0

    def _tracked(self, seat: int, player: Policy) -> Policy:
        def play(hand: int, trick: Trick) -> HeldPlay | None:
            if choice := player(hand, trick):
                self._hands[seat] ^= choice.bits
            return choice

        return play

    def _learn(self, hand: int, trick: Trick) -> HeldPlay | None:
        moves = self._learner.moves(hand, trick)
        if len(moves) == 1:
            return moves[0]
        evaluator = self._learner.evaluator(hand, trick)
        tried = sorted(moves, key=evaluator.value, reverse=True)[:MOVES_TRIED]
        best = evaluator.value(tried[0])
        softmax = [exp((evaluator.value(move) - best) / TEMPERATURE) for move in tried]
        chances = [each / sum(softmax) for each in softmax if each > 0.01]
        if len(chances) > 1:
            results = [self._result(trick, move) for move in tried[: len(chances)]]
            mean = sum(c * r for c, r in zip(chances, results, strict=True)) / sum(chances)
            for move, chance, result in zip(tried, chances, results, strict=False):
                for name, features in evaluator.features(move):
                    for place, feature in enumerate(features):
                        self._gradient[name][place] += chance * (result - mean) * feature
        return tried[0]

    def _result(self, trick: Trick, move: HeldPlay | None) -> float:
        left = play_out(self._players, self._hands, trick, 0, move)[0]
        return -0.02 * left if left else 1.0


def zeros_like(table: WeightTable) -> WeightTable:
    return {name: [0.0] * len(row) for name, row in table.items()}


def main(deals: int = 30_000, seed: int = 1) -> None:
    rng, steps, wins = Random(seed), deals // DEALS_A_STEP, 0
    weights = {name: list(row) for name, row in weights_module.WEIGHTS.items()}
    mean, variance = zeros_like(weights), zeros_like(weights)
    for step in range(1, steps + 1):
        gradient = zeros_like(weights)
        wins += sum(TrainingDeal(weights, gradient, rng).play() for _ in range(DEALS_A_STEP))
        for name, row in gradient.items():
            for place, slope in enumerate(row):
                mean[name][place] += 0.2 * (slope - mean[name][place])
                variance[name][place] += max(0.01, 1 / step) * (slope**2 - variance[name][place])
                push = mean[name][place] / (variance[name][place] ** 0.5 + 1e-3)
                weights[name][place] += LEARNING_RATE * (1 - step / steps) * push
        if step % 40 == 0:
            print(f"{step * DEALS_A_STEP} deals: won {wins / (40 * DEALS_A_STEP):.1%}", flush=True)
            wins = 0
    write(weights)


def write(weights: WeightTable) -> None:
    text = HEADING
    for name, row in weights.items():
        line = f'"{name}": {tuple(round(weight, 2) for weight in row)},'
        text += textwrap.fill(line, 100, initial_indent=" " * 4, subsequent_indent=" " * 8) + "\n"
    Path(weights_module.__file__).write_text(text + "}\n", encoding="utf-8")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
