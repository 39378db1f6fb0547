"""Plays by the heuristic policy, counting the cards that have gone."""

from random import Random

from cardhall_bots.khanhoo.evaluation import live_copies
from cardhall_bots.khanhoo.policy import HeuristicPolicy
from cardhall_bots.strategy import Effort
from cardhall_games.khanhoo.sampling import recall
from cardhall_games.khanhoo.vocabulary import PILE
from cardhall_games.moves import Move
from cardhall_games.situation import Situation


def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
    policy = HeuristicPolicy(situation.hand, live_copies(situation.seat, recall(situation)))
    return policy.move(situation.view.phase, situation.view.middle.cards(PILE), situation.moves)
