"""Random-playout speed of peer card-game engines, driven from Python.

Needs the `bench` extra. Prints one JSON line.

A step is one player decision: list the legal moves, pick one uniformly, apply it.
Dealing and chance nodes cost time but are not counted in `steps_per_cpu_s`;
`with_chance_per_cpu_s` counts OpenSpiel's chance nodes as well. RLCard is measured
at its game layer and through `env.step`, which also encodes an observation.
"""

import argparse
import json
import platform
import random
import time
from collections.abc import Callable
from importlib.metadata import version

import pyspiel
import rlcard

# Plays one whole game and returns (player decisions, chance nodes).
Playout = Callable[[random.Random], tuple[int, int]]


def open_spiel_playout(name: str) -> Playout:
    game = pyspiel.load_game(name)

    def play(rng: random.Random) -> tuple[int, int]:
        state = game.new_initial_state()
        decisions = chance = 0
        while not state.is_terminal():
            if state.is_chance_node():
                chance += 1
            else:
                decisions += 1
            # Chance outcomes are uniform in both games, so one sampler serves.
            state.apply_action(rng.choice(state.legal_actions()))
        return decisions, chance

    return play


def rlcard_env_playout(name: str, seed: int) -> Playout:
    env = rlcard.make(name, config={"seed": seed})

    def play(rng: random.Random) -> tuple[int, int]:
        state, _ = env.reset()
        decisions = 0
        while not env.is_over():
            state, _ = env.step(rng.choice(list(state["legal_actions"])))
            decisions += 1
        return decisions, 0

    return play


def rlcard_game_playout(name: str, seed: int) -> Playout:
    game = rlcard.make(name, config={"seed": seed}).game

    def play(rng: random.Random) -> tuple[int, int]:
        state, _ = game.init_game()
        decisions = 0
        while not game.is_over():
            moves = state["actions"] if name == "doudizhu" else game.judge.get_legal_actions()
            state, _ = game.step(rng.choice(moves))
            decisions += 1
        return decisions, 0

    return play


def measure(play: Playout, seconds: float, seed: int) -> dict[str, int]:
    rng = random.Random(seed)
    play(rng)  # warm-up
    games = decisions = chance = 0
    start = time.process_time()
    while (spent := time.process_time() - start) < seconds:
        game_decisions, game_chance = play(rng)
        games += 1
        decisions += game_decisions
        chance += game_chance
    return {
        "steps_per_cpu_s": round(decisions / spent),
        "with_chance_per_cpu_s": round((decisions + chance) / spent),
        "games": games,
        "steps_per_game": round(decisions / games),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3.0, help="CPU seconds per engine")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.seconds <= 0:
        parser.error("--seconds must be positive")

    playouts = {f"open_spiel.{n}": open_spiel_playout(n) for n in ("dou_dizhu", "gin_rummy")}
    for name in ("doudizhu", "gin-rummy"):
        playouts[f"rlcard.{name}.game"] = rlcard_game_playout(name, args.seed)
        playouts[f"rlcard.{name}.env"] = rlcard_env_playout(name, args.seed)
    versions = {package: version(package) for package in ("open-spiel", "rlcard")}
    rates = {name: measure(play, args.seconds, args.seed) for name, play in playouts.items()}
    print(json.dumps({"python": platform.python_version(), **versions, "rates": rates}))


if __name__ == "__main__":
    main()
