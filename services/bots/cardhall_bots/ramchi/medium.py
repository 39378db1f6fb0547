"""Tries a few arrangements against a table of what usually wins each round."""

from random import Random

from cardhall_bots.ramchi.decisions import decide
from cardhall_bots.ramchi.search import usual_payoffs
from cardhall_bots.strategy import Effort
from cardhall_games.moves import Move
from cardhall_games.situation import Situation


def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
    return decide(situation, usual_payoffs().good_arrangement)
