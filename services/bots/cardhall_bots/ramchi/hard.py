"""Deals the unseen cards to learn what it must beat, then searches every arrangement."""

from random import Random
from statistics import fmean

from cardhall_bots.ramchi.answers import arrange, swap_or_pass
from cardhall_bots.ramchi.catalogue import catalogue
from cardhall_bots.ramchi.planning import (
    Odds,
    any_style,
    grades_to_beat,
    usual_odds,
    usual_opposition,
)
from cardhall_bots.strategy import Effort
from cardhall_games.cards import Cards
from cardhall_games.moves import Move
from cardhall_games.ramchi.combinations import HEIGHT, best_four_of_a_kind
from cardhall_games.ramchi.deal import FOUR_OF_A_KIND_STAKE
from cardhall_games.ramchi.sampling import possible_hands
from cardhall_games.ramchi.state import Phase
from cardhall_games.situation import Situation

_DEALS = 36


def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
    fours_count = bool(situation.options["four_of_a_kind"])

    def height_of_four(hand: Cards) -> int:
        four = best_four_of_a_kind(hand) if fours_count else ()
        return HEIGHT[four[0]] if four else 0

    # A few deals are a noisy guide, so they are added to what is usual.
    opposition, their_fours = usual_opposition(), []
    for sample, hands in zip(effort.samples(_DEALS), possible_hands(situation, rng), strict=False):
        others = [hand for seat, hand in enumerate(hands) if seat != situation.seat]
        their_fours.append(max(map(height_of_four, others)))
        if not their_fours[-1]:
            made = [any_style(usual_odds(), catalogue().within(hand), sample) for hand in others]
            opposition.append(grades_to_beat(made))
    odds = Odds(opposition)

    def worth(hand: Cards) -> float:
        mine = height_of_four(hand)
        arranged = odds.worth(odds.best_arrangement(catalogue().within(hand)))
        unless_beaten = 2 * FOUR_OF_A_KIND_STAKE if mine else arranged
        return fmean(
            -FOUR_OF_A_KIND_STAKE if four > mine else unless_beaten for four in their_fours
        )

    if situation.view.phase == Phase.SWAPPING:
        return swap_or_pass(situation, worth)
    return arrange(odds.best_arrangement(catalogue().within(situation.hand)))
