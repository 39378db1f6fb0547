"""A test opponent: goes all in at every chance, and draws as `medium` does."""

from random import Random

from cardhall_bots.end320 import medium
from cardhall_bots.strategy import Effort
from cardhall_games.end320.vocabulary import ALL_IN, CALL, Phase
from cardhall_games.moves import Move
from cardhall_games.situation import Situation


def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
    if situation.view.phase == Phase.DISCARDING:
        return medium.choose(situation, rng, effort)
    all_in = Move(ALL_IN.name)
    return all_in if all_in in situation.moves else Move(CALL.name)
