"""Write the weights that turn EnD320's chips and deals left into a chance of winning the match.

    python scripts/fit_end320.py

It plays `hard` at mixed tables, and fits a multinomial logit to who won from each deal's start.
`hard` plays by the weights that it finds in place, so a second run refines the first.
"""

import math
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from rich.progress import track

from cardhall_bots.catalog import choose_move
from cardhall_bots.end320 import match_weights
from cardhall_bots.end320.certain_win import outlasts
from cardhall_bots.end320.match_chance import skill, standing
from cardhall_bots.strategy import Effort
from cardhall_games.chance import Chance
from cardhall_games.end320 import GAME
from cardhall_games.match import Match

SEED = 1
MATCHES = 1200
SHARE_WITH_HARD = 0.5
RIVALS = ("medium", "medium", "medium", "medium-fold", "medium-fold", "pot", "pot-call")
EFFORT = Effort(share=0.4, seconds=math.inf)
NEWTON_STEPS = 12

TEXT = '''"""Written by scripts/fit_end320.py."""

# For the terms of `match_chance.standing`, and of `match_chance.skill`.
STANDING = {}
SKILL = {}
'''

Floats = NDArray[np.float64]


def examples(number: int) -> Iterator[tuple[Floats, Floats]]:
    """After each deal of a match: the terms of each seat with chips, and its share of the win."""
    rng = Random(f"{SEED} {number}")
    levels = rng.choices(RIVALS, k=rng.choice((2, 2, 3, 4)))
    if rng.random() < SHARE_WITH_HARD:
        levels[0] = "hard"
    deals = rng.choice((3, 5, 10, 10))
    match = Match.start(GAME, len(levels), Chance(rng.randbytes(32)), {"deals": deals})
    ante, positions = match.state.rules.ante, [([match.state.rules.chips] * len(levels), deals)]
    while match.asked:
        seat = match.asked[0]
        match.play(seat, choose_move(match.situation(seat), levels[seat], rng, EFFORT))
        if match.state.deal > len(positions):
            chips = [stake.chips + stake.staked for stake in match.state.betting.stakes]
            positions.append((chips, deals - match.state.deal + 1))
    won = np.array([place == 1 for place in match.standings.places], float)
    for chips, left in positions:
        if levels[0] == "hard" and outlasts(chips[0], sum(chips[1:]), left, ante):
            break  # a certain win needs no weights
        seats = [seat for seat, held in enumerate(chips) if held]
        terms = [
            [
                *standing(chips, seat, left, ante),
                *(term * (levels[seat] == "hard") for term in skill(chips, left)),
            ]
            for seat in seats
        ]
        yield np.array(terms, float), won[seats] / won.sum()


def fit(data: list[tuple[Floats, Floats]]) -> Floats:
    """By Newton's method, with a unit Gaussian prior on each weight."""
    weights = np.zeros(data[0][0].shape[1])
    for _ in range(NEWTON_STEPS):
        slope, curvature = -weights, np.eye(len(weights))
        for terms, won in data:
            odds = np.exp(terms @ weights)
            chances = odds / odds.sum()
            centred = terms - chances @ terms
            slope = slope + won @ centred
            curvature += centred.T * chances @ centred
        weights = weights + np.linalg.solve(curvature, slope)
    return weights


def main() -> None:
    data = [each for number in track(range(MATCHES), "Playing") for each in examples(number)]
    weights = tuple(fit(data).round(2).tolist())
    split = len(match_weights.STANDING)
    text = TEXT.format(weights[:split], weights[split:])
    Path(match_weights.__file__).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
