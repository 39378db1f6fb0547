"""Makes the move that a network trained by self-play likes best."""

from random import Random

from cardhall_bots.khanhoo.forecasting import forecasts
from cardhall_bots.strategy import Effort
from cardhall_games.moves import Move
from cardhall_games.situation import Situation


def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
    return next(iter(forecasts(situation, lists_all=False)))
