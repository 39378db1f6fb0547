"""The speed of random play, beside other engines'. Their games differ, so it is a rough guide."""

import json
import subprocess
import sys
import time
from itertools import count
from random import Random

from benchmarks.rounds import Figures
from cardhall_games.chance import Chance
from cardhall_games.registry import AnyGame, all_games

_SECONDS = 2


def _steps_per_cpu_second(game: AnyGame) -> int:
    """A step is one decision: list the legal moves, pick one, apply it."""
    rng, steps, started = Random(1), 0, time.process_time()
    options = game.settle_options(game.default_seats, {})
    for match in count():
        chance = Chance(str(match).encode())
        state = game.start(game.default_seats, options, chance).state
        while asked := game.asked(state):
            seat = min(asked)
            state = game.apply(state, seat, rng.choice(list(game.moves(state, seat))), chance).state
            steps += 1
        if time.process_time() - started > _SECONDS:
            break
    return round(steps / (time.process_time() - started))


def measure(_rounds: int) -> Figures:
    rates = {game.id: _steps_per_cpu_second(game) for game in all_games()}
    command = [sys.executable, "-m", "benchmarks.peers.playout_rates", f"--seconds={_SECONDS}"]
    peers = json.loads(subprocess.check_output(command))["rates"]
    rates |= {name: rate["steps_per_cpu_s"] for name, rate in peers.items()}
    return {"random_steps_per_cpu_s": rates}
