"""Asks a bot what it would do at a made-up table."""

import math
from random import Random

from cardhall_bots.strategy import Effort

EFFORT = Effort(seconds=math.inf)


def choice(bot, match, seed=0):
    return str(bot.choose(match.situation(match.asked[0]), Random(seed), EFFORT))


def choices(bot, match):
    return {choice(bot, match, seed) for seed in range(12)}


def play_turn(bot, match):
    """The moves that a bot makes, up to its discard or to going out."""
    seat, number, moves = match.asked[0], match.state.round, []
    while match.asked == [seat] and match.state.round == number:
        moves.append(choice(bot, match))
        match.play(seat, moves[-1])
    return moves
