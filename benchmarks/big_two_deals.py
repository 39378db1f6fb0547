"""Plays matches of Big Two, `hard` against `medium`s, and prints a line of JSON for each.

python benchmarks/big_two_deals.py PLAYERS OPTIONS SEED FIRST END

OPTIONS is a JSON object. The matches are numbered, and it plays from FIRST to just before END.
It uses only what the first release offers, so any version can run it on the same shuffles.
"""

import hashlib
import json
import math
import sys
import time
from random import Random

from cardhall_bots.catalog import choose_move, strategy_for
from cardhall_bots.strategy import Effort
from cardhall_games.chance import Chance
from cardhall_games.match import Match
from cardhall_games.options import Options
from cardhall_games.registry import find_game


def play_match(players: int, options: Options, seed: int, number: int) -> dict[str, float]:
    """As in the arena, `hard` plays each shuffle from every seat, and a tie shares the win."""
    shuffle, own_seat = divmod(number, players)
    chance = Chance(hashlib.sha256(f"arena:{seed}:{shuffle}".encode()).digest())
    match = Match.start(find_game("big-two"), players, chance, options)
    rng, moves, seconds = Random(f"bot:{seed}:{number}:0"), 0, 0.0
    while match.asked:
        seat = match.asked[0]
        situation, level = match.situation(seat), "hard" if seat == own_seat else "medium"
        began = time.process_time()
        move = choose_move(situation, level, rng, Effort(seconds=math.inf))
        if seat == own_seat and len(situation.moves) > 1:
            moves, seconds = moves + 1, seconds + time.process_time() - began
        match.play(seat, move)
    totals = match.standings.totals
    points = totals[own_seat]
    wins = (points == min(totals)) / totals.count(min(totals))
    return {"wins": wins, "points": points, "moves": moves, "seconds": seconds}


if __name__ == "__main__":
    players, options, seed, first, end = map(json.loads, sys.argv[1:])
    strategy_for("big-two", "hard")  # importing a bot is no part of its thinking
    for number in range(first, end):
        print(json.dumps(play_match(players, options, seed, number)), flush=True)
