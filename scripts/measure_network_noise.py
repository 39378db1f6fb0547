"""Measures `_NOISE` for the evaluator of `big_two`, `khanhoo` or `woodward`.

Two networks that were trained apart make different errors. In self-play, this compares how much
each thinks a random option loses against the best. It can't see an error that both of them make.

    python -m cardhall_bots.learning khanhoo --seed 2 --rounds 200 --out other.npz
    python scripts/measure_network_noise.py khanhoo other.npz
"""

import sys
from importlib import import_module
from pathlib import Path

import numpy as np

from cardhall_bots.learning.network import Network
from cardhall_bots.learning.recipe import Recipe
from cardhall_bots.rummy.estimates import result_deviation

ROUNDS = 4
CLOSE = 0.05  # the noise is for judging close calls, so larger losses are left out


def relative_noise(recipe: Recipe, other: Network) -> float:
    own, rng = Network.load(recipe.weights), np.random.default_rng(0)
    disagreement = variance = 0.0
    for _ in range(ROUNDS):
        deals = recipe.deal(rng)
        while decisions := deals.decisions():
            _, counts, features = decisions
            starts, outputs = np.cumsum(counts) - counts, own(features)
            scores = np.split(outputs @ deals.preferences[0], starts[1:])
            choices = np.array([each.argmax() for each in scores])
            pairs = np.stack([starts + choices, starts + rng.integers(counts)])
            ours, theirs = outputs[:, 0], other(features)[:, 0]
            is_close = abs(ours[pairs[0]] - ours[pairs[1]]) < CLOSE
            best, tried = pairs[:, is_close & (pairs[0] != pairs[1])]
            disagreement += np.square(ours[best] - ours[tried] - theirs[best] + theirs[tried]).sum()
            variance += np.square(list(map(result_deviation, ours[best], ours[tried]))).sum()
            deals.play(choices)
    return float(np.sqrt(disagreement / 2 / variance))


if __name__ == "__main__":
    game, path = sys.argv[1:]
    recipe = import_module(f"cardhall_bots.{game}.training").RECIPE
    print(f"_NOISE = {relative_noise(recipe, Network.load(Path(path))):.3f}")
