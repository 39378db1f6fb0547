"""The fixed baseline: always checks or calls, and swaps the card that leaves the most points."""

from random import Random

from cardhall_bots.strategy import Effort
from cardhall_games.end320.choices import cheapest_cards
from cardhall_games.end320.house_rules import HouseRules
from cardhall_games.end320.vocabulary import CALL, CHECK, DISCARD, Phase
from cardhall_games.moves import Move
from cardhall_games.situation import Situation


def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
    if situation.view.phase == Phase.BETTING:
        return next(move for move in situation.moves if move.verb in (CHECK.name, CALL.name))
    cheapest = cheapest_cards(situation.hand, HouseRules.of(situation.options))
    return Move.of(DISCARD.name, rng.choice(cheapest))
