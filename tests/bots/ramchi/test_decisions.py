from math import inf
from random import Random

import pytest

from cardhall_bots.ramchi import easy, hard, medium
from cardhall_bots.strategy import Effort
from cardhall_games.ramchi.combinations import Kind, identify
from tests.games.ramchi.tables import arranging, holding

thinkers = pytest.mark.parametrize("bot", [medium, hard], ids=["medium", "hard"])

# Three twos are the strongest start, but each of them would complete a straight.
SPREAD = "2C 2H 2S AH 3C 3S 5H 4C 3H 9D 10C JS QH KD AS 7D 7C"
WITH_2D = "2D AS AH AD KS KH QH JD 9S 7S 4S 10H 8D 6C 4H 7H 3C"


def choice(bot, match, seed=1):
    situation = match.situation(0, with_history=bot is not easy)
    return bot.choose(situation, Random(seed), Effort(seconds=inf))


def kinds(move):
    return [identify(group).kind for group in move.groups]


@pytest.mark.parametrize(
    ("upcard", "verb"), [("AC", "swap"), ("KC", "swap"), ("QC", "pass"), ("5C", "pass")]
)
def test_easy_swaps_only_to_complete_three_or_four_of_a_kind(upcard, verb):
    assert choice(easy, holding(WITH_2D, "", "", upcard=upcard)).verb == verb


def test_easy_does_not_swap_a_two_for_a_two():
    assert choice(easy, holding("2D 2C 2H", "", "", upcard="2S")).verb == "pass"


def test_easy_makes_the_strongest_combination_first_and_breaks_ties_at_random():
    moves = {choice(easy, arranging(SPREAD, "", ""), seed) for seed in range(10)}
    assert {kinds(move)[0] for move in moves} == {Kind.THREE_OF_A_KIND}
    assert len(moves) > 1


@thinkers
def test_cheap_rounds_are_given_up_to_win_the_costly_ones(bot):
    match = arranging(SPREAD, "", "")
    mine, greedy = choice(bot, match), choice(easy, match)
    assert identify(greedy.groups[0]).beats(identify(mine.groups[0]))
    assert len(mine.groups) == 5
    assert min(kinds(mine)) >= Kind.STRAIGHT
    assert min(kinds(greedy)) < Kind.STRAIGHT or len(greedy.groups) < 5


@thinkers
def test_a_poor_hand_swaps_for_four_of_a_kind(bot):
    hand = "2D KS KH KD QH QS 9S 9C 8H 8D 6C 6S 5H 5D 3C 3S JD"
    assert choice(bot, holding(hand, "", "", upcard="KC")).verb == "swap"


@thinkers
def test_2d_is_kept_when_it_makes_a_straight_flush(bot):
    hand = "2D AD 3D KS KH KC 10S JS QS 9H 8H 7H 6S 5S 4S 9C 7C"
    match = holding(hand, "", "", upcard="JH", options={"four_of_a_kind": False})
    assert choice(bot, match).verb == "pass"


@pytest.mark.parametrize("bot", [easy, medium, hard])
def test_without_2d_a_bot_passes(bot):
    assert choice(bot, holding("AS AH AD", "2D", "", upcard="AC")).verb == "pass"
