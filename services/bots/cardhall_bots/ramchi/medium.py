"""A sensible regular: it knows what usually wins each round, and tries a few arrangements."""

from random import Random

from cardhall_bots.ramchi.answers import arrange, swap_or_pass
from cardhall_bots.ramchi.catalogue import catalogue
from cardhall_bots.ramchi.planning import usual_odds
from cardhall_bots.strategy import Effort
from cardhall_games.cards import Cards
from cardhall_games.moves import Move
from cardhall_games.ramchi.combinations import best_four_of_a_kind
from cardhall_games.ramchi.deal import FOUR_OF_A_KIND_STAKE
from cardhall_games.ramchi.state import Phase
from cardhall_games.situation import Situation


def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
    odds = usual_odds()

    def worth(hand: Cards) -> float:
        if situation.options["four_of_a_kind"] and best_four_of_a_kind(hand):
            return 2 * FOUR_OF_A_KIND_STAKE
        return odds.worth(odds.good_arrangement(catalogue().within(hand)))

    if situation.view.phase == Phase.SWAPPING:
        return swap_or_pass(situation, worth)
    return arrange(odds.good_arrangement(catalogue().within(situation.hand)))
