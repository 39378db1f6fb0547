"""Plays as a regular does, remembering the cards that have gone."""

from random import Random

from cardhall_bots.khanhoo.reading import chances_for
from cardhall_bots.khanhoo.regular import Regular
from cardhall_bots.strategy import Effort
from cardhall_games.khanhoo.sampling import recall
from cardhall_games.khanhoo.vocabulary import PILE
from cardhall_games.moves import Move
from cardhall_games.situation import Situation


def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
    regular = Regular(situation.hand, chances_for(situation.seat, recall(situation)))
    return regular.move(situation.view.phase, situation.view.middle.cards(PILE), situation.moves)
