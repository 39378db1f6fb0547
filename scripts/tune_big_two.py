"""Improve the weights of the Big Two bots' judgement, and write them back.

    python scripts/tune_big_two.py [DEALS [SEED]]

Seat 0 plays against a mix of eager and careful players. At each of its decisions the few moves
that it likes best are all played out, and the weights move towards those that did better: a policy
gradient over a softmax, with Adam's steps.
"""

import sys
import textwrap
from math import exp
from pathlib import Path
from random import Random

from cardhall_bots.big_two import weights as weights_module
from cardhall_bots.big_two.judgement import Regular
from cardhall_bots.big_two.kernel import Option, Player, Trick, options_of, play_out, whole
from cardhall_bots.big_two.opponents import careful, eager
from cardhall_games.big_two.combinations import in_order
from cardhall_games.big_two.dealing import opener
from cardhall_games.big_two.state import HAND_SIZE
from cardhall_games.cards import PACK
from cardhall_games.chance import deal_hands

SEATS = 4
SHARE_EAGER = 0.6
SHARE_LOCKING_OUT = 0.1
MOVES_TRIED = 3
TEMPERATURE = 0.4
DEALS_A_STEP = 50
PACE = 0.04

Table = dict[str, list[float]]

HEADING = '''"""Written by scripts/tune_big_two.py."""

# A weight for each sign in `judgement`, in its order.
# fmt: off
WEIGHTS: dict[str, tuple[float, ...]] = {
'''


class Lesson:
    """One deal, which adds what it teaches to the gradient."""

    def __init__(self, weights: Table, gradient: Table, rng: Random) -> None:
        self._gradient = gradient
        blocks, _ = deal_hands(tuple(rng.sample(PACK, len(PACK))), SEATS, HAND_SIZE)
        hands = tuple(map(in_order, blocks))
        self._opener = opener(hands, 0)
        self._trick = Trick([HAND_SIZE] * SEATS, pass_locks_out=rng.random() < SHARE_LOCKING_OUT)
        self._hands = [whole(hand) for hand in hands]
        self._pupil = Regular(0, hands[0], sum(hands[1:], ()), weights)
        self._players: list[Player] = [self._pupil.play]
        for hand in hands[1:]:
            options, is_eager = options_of(hand), rng.random() < SHARE_EAGER
            self._players.append(eager(options) if is_eager else careful(options, whole(hand)))

    def play(self) -> bool:
        """Whether the pupil won."""
        players = [self._watched(*each) for each in enumerate([self._study, *self._players[1:]])]
        dealt = self._hands[:]
        first = players[self._opener](dealt[self._opener], self._trick)
        return play_out(players, dealt, self._trick, self._opener, first)[0] == 0

    def _watched(self, seat: int, player: Player) -> Player:
        def play(hand: int, trick: Trick) -> Option | None:
            if choice := player(hand, trick):
                self._hands[seat] ^= choice[0]
            return choice

        return play

    def _study(self, hand: int, trick: Trick) -> Option | None:
        moves = self._pupil.moves(hand, trick)
        if len(moves) == 1:
            return moves[0]
        judgement = self._pupil.judge(hand, trick)
        tried = sorted(moves, key=judgement.worth, reverse=True)[:MOVES_TRIED]
        best = judgement.worth(tried[0])
        liking = [exp((judgement.worth(move) - best) / TEMPERATURE) for move in tried]
        chances = [each / sum(liking) for each in liking if each > 0.01]
        if len(chances) > 1:
            results = [self._result(trick, move) for move in tried[: len(chances)]]
            mean = sum(c * r for c, r in zip(chances, results, strict=True)) / sum(chances)
            for move, chance, result in zip(tried, chances, results, strict=False):
                for name, signs in judgement.reasons(move):
                    for place, sign in enumerate(signs):
                        self._gradient[name][place] += chance * (result - mean) * sign
        return tried[0]

    def _result(self, trick: Trick, move: Option | None) -> float:
        left = play_out(self._players, self._hands, trick, 0, move)[0]
        return -0.02 * left if left else 1.0


def zeros_like(table: Table) -> Table:
    return {name: [0.0] * len(row) for name, row in table.items()}


def main(deals: int = 30_000, seed: int = 1) -> None:
    rng, steps, wins = Random(seed), deals // DEALS_A_STEP, 0
    weights = {name: list(row) for name, row in weights_module.WEIGHTS.items()}
    drift, spread = zeros_like(weights), zeros_like(weights)
    for step in range(1, steps + 1):
        gradient = zeros_like(weights)
        wins += sum(Lesson(weights, gradient, rng).play() for _ in range(DEALS_A_STEP))
        for name, row in gradient.items():
            for place, slope in enumerate(row):
                drift[name][place] += 0.2 * (slope - drift[name][place])
                spread[name][place] += max(0.01, 1 / step) * (slope**2 - spread[name][place])
                push = drift[name][place] / (spread[name][place] ** 0.5 + 1e-3)
                weights[name][place] += PACE * (1 - step / steps) * push
        if step % 40 == 0:
            print(f"{step * DEALS_A_STEP} deals: won {wins / (40 * DEALS_A_STEP):.1%}", flush=True)
            wins = 0
    write(weights)


def write(weights: Table) -> None:
    text = HEADING
    for name, row in weights.items():
        line = f'"{name}": {tuple(round(weight, 2) for weight in row)},'
        text += textwrap.fill(line, 100, initial_indent=" " * 4, subsequent_indent=" " * 8) + "\n"
    Path(weights_module.__file__).write_text(text + "}\n", encoding="utf-8")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
