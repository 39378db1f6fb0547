"""Plays the move that the linear policy values most, without searching."""

from random import Random

from cardhall_bots.big_two.position import Position, as_move
from cardhall_bots.strategy import Effort
from cardhall_games.moves import Move
from cardhall_games.situation import Situation


def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
    _, best = Position(situation).best_first()[0]
    return as_move(best)
