"""Set positions in which a level finds a move that the level below it misses.

Each is tried with several seeds, and must come out the same. Strength is the arena's business.
"""

from math import inf
from random import Random

import pytest

from cardhall_bots.catalog import choose_move, needs_history
from cardhall_bots.strategy import Effort
from cardhall_games.cards import cards
from cardhall_games.ramchi.combinations import identify
from cardhall_games.testing import play
from tests.games.big_two import tables as big_two
from tests.games.end320 import tables as end320
from tests.games.khanhoo import tables as khanhoo
from tests.games.ramchi import tables as ramchi
from tests.games.woodward import tables as woodward

SEEDS = range(4)


def after(match, moves):
    play(match, *map(str.strip, moves.split(",")))
    return match


def big_two_run_is_kept_whole():
    match = big_two.holding("3D", "4D 5C 6H 7S 8D 10S 10C JD JH QS KC KH 2S", "", "")
    return after(match, "0 3D"), lambda move: not any(4 <= card.rank <= 8 for card in move.cards)


def big_two_unbeatable_card_is_led_before_the_last_pair():
    """Seat 0 is left with 7D 7H 2H, and 2S has gone. A higher pair may still be out."""
    match = big_two.holding(
        "3D 3S 4S 5D 6D 6H 7D 7H 10S JC QS KS 2H",
        "3H 4H 5C 6C 6S 9S JD JS QD QC KD 2D 2S",
        "4C 7C 7S 8D 8C 8S 9C 10D 10C JH KH AC 2C",
        "3C 4D 5H 5S 8H 9D 9H 10H QH KC AD AH AS",
    )
    moves = """
        0 3D, 1 6C, 2 8D, 3 9D, 0 JC, 1 KD, 2 pass, 3 pass, 0 pass, 1 9S, 2 pass, 3 pass, 0 pass,
        1 2D 3H 4H 5C 6S, 2 4C 7C 8C 10C AC, 3 8H 9H 10H QH AH, 0 3S 4S 10S QS KS,
        1 pass, 2 pass, 3 pass, 0 5D, 1 JD, 2 KH, 3 pass, 0 pass, 1 2S, 2 pass, 3 pass, 0 pass,
        1 QD QC, 2 pass, 3 AD AS, 0 pass, 1 pass, 2 pass, 3 5H 5S, 0 6D 6H, 1 pass, 2 pass, 3 pass
    """
    return after(match, moves), lambda move: str(move) == "play 2H"


def khanhoo_double_khanhoo_is_not_broken_to_bump():
    match = khanhoo.table("AS", "", "AH AH 2S 2S 3D 3D 4H 5H 6H 4S 5S 6S 4D 5D 6D")
    return after(match, "0 discard AS"), lambda move: move.verb == "pass"


def khanhoo_going_out_is_put_off_when_it_would_lose_the_match():
    hand = "AH AH AS AS AD 4H 4S 4D 4H 5H 6H 3S 4S 5S 6S 9D"  # out for 10, or 19 with the last ace
    return khanhoo.against_four_triplets(hand, totals=[38, 43]), lambda move: move.verb == "discard"


def makes_five_straights_or_better(move):
    weakest_straight = identify(cards("2C 3D 4H"))
    made = [identify(three) for three in move.groups]
    return len(made) == 5 and not any(weakest_straight.beats(each) for each in made)


def ramchi_three_twos_are_split_among_straights():
    match = ramchi.arranging("2C 2H 2S AH 3C 3S 5H 4C 3H 9D 10C JS QH KD AS 7D 7C", "", "")
    return match, makes_five_straights_or_better


def ramchi_the_last_round_is_not_left_to_a_flush():
    match = ramchi.arranging("2S 3H 4C 4S 5H 7D 8C 8H 9D 9S 10C JD JC JH QD KH AD", "", "")
    return match, makes_five_straights_or_better


def end320_the_worst_hand_folds_to_an_all_in():
    match = end320.table("AS AH JK KS QS JS", "2H 3H 4H 6H 7H 9H")
    return after(match, "0 allin"), lambda move: move.verb == "fold"


def end320_a_strong_hand_folds_when_that_wins_the_match():
    match = end320.table("2D 3D 4D 6D 7D 9D", "AS AH JK KS QS JS", totals=[150, 250], deals=1)
    return after(match, "0 allin"), lambda move: move.verb == "fold"


def woodward_a_wild_is_kept_while_it_cannot_help_to_go_out():
    match = woodward.after_drawing("5H 5S 5D 9S 9C 9D 2C 4C QD JC", "7C")
    return after(match, f"0 {woodward.LAY_TWO_SETS}"), lambda move: move.verb == "discard"


def woodward_melds_are_kept_from_the_others_while_nobody_is_down():
    hands = "5H 5S 5D 9S 9C 9D 9H 4C 7D JC", woodward.JUNK, woodward.LOW_JUNK, woodward.OTHER_SETS
    return after(woodward.deal(*hands, stock="KH"), "0 draw"), lambda move: move.verb == "discard"


def verdicts(position, level):
    """Whether the level's move is a right one, for each seed."""
    match, is_right = position()
    situation = match.situation(match.asked[0], with_history=needs_history(match.game.id, level))
    effort = Effort(seconds=inf)
    return {is_right(choose_move(situation, level, Random(seed), effort)) for seed in SEEDS}


@pytest.mark.parametrize(
    "position",
    [
        big_two_run_is_kept_whole,
        khanhoo_double_khanhoo_is_not_broken_to_bump,
        ramchi_three_twos_are_split_among_straights,
        end320_the_worst_hand_folds_to_an_all_in,
        woodward_a_wild_is_kept_while_it_cannot_help_to_go_out,
    ],
)
def test_medium_and_hard_avoid_a_mistake_that_easy_makes(position):
    assert verdicts(position, "easy") == {False}
    assert verdicts(position, "medium") == verdicts(position, "hard") == {True}


@pytest.mark.parametrize(
    "position",
    [
        big_two_unbeatable_card_is_led_before_the_last_pair,
        khanhoo_going_out_is_put_off_when_it_would_lose_the_match,
        ramchi_the_last_round_is_not_left_to_a_flush,
        end320_a_strong_hand_folds_when_that_wins_the_match,
        woodward_melds_are_kept_from_the_others_while_nobody_is_down,
    ],
)
def test_hard_finds_a_move_that_medium_misses(position):
    assert verdicts(position, "medium") == {False}
    assert verdicts(position, "hard") == {True}
