from math import inf
from random import Random

import pytest

from cardhall_bots.khanhoo import easy, hard, medium
from cardhall_bots.khanhoo.evaluation import points_and_melded
from cardhall_bots.strategy import Effort
from cardhall_games.cards import cards
from cardhall_games.khanhoo.pack import tally
from cardhall_games.testing import play
from tests.games.khanhoo.tables import against_four_triplets, table

thinkers = pytest.mark.parametrize("bot", [medium, hard], ids=["medium", "hard"])
everyone = pytest.mark.parametrize("bot", [easy, medium, hard], ids=["easy", "medium", "hard"])

THREE_SEQUENCES = "4H 5H 6H 4S 5S 6S 4D 5D 6D"
TWELVE_IN_MELDS = "AH 2S 3D JC QC KC 4H 5H 6H 7S 8S 9S"
# It goes out for 10, or for 19 with the last ace.
NEARLY_DOUBLE_ACES = "AH AH AS AS AD 4H 4S 4D 4H 5H 6H 3S 4S 5S 6S"


def choices(bot, match, seat, tries=1):
    situation = match.situation(seat, with_history=bot is not easy)
    return {str(bot.choose(situation, Random(seed), Effort(seconds=inf))) for seed in range(tries)}


def offered(card, *hands):
    """Seat 0 discards, and seat 1 is next."""
    match = table(card, *hands)
    play(match, f"0 discard {card}")
    return match


def test_a_balanced_arrangement_gives_up_a_point_to_meld_two_more_cards():
    assert points_and_melded(tally(cards("AH 2S 3D 9S"))) == (5, 3)
    assert points_and_melded(tally(cards("4H 5H 6H 7H 8H 6S 6D"))) == (1, 5)


@everyone
def test_a_hand_with_little_to_gain_goes_out(bot):
    match = table("AH 2S 3D JC QC KC 9H 9H KC 7D 7D JC 8S 8S QC 5D", "", "")
    assert choices(bot, match, 0) == {"out 5D"}


@everyone
def test_a_discard_that_makes_a_khanhoo_is_taken_and_a_useless_one_is_not(bot):
    hand = f"AH 2S {THREE_SEQUENCES} 9H 9S QC JC"
    assert choices(bot, offered("3D", hand), 1) == {"take"}
    assert choices(bot, offered("QC", hand), 1) == {"draw"}


@everyone
def test_the_most_valuable_bump_is_made(bot):
    match = offered("2S", "", f"AH 3D 2H 2D {THREE_SEQUENCES} 9H QC")
    assert choices(bot, match, 2) == {"bump AH 3D"}


@everyone
def test_a_bump_is_contested_with_loose_cards(bot):
    match = offered("2S", f"2H 2D {THREE_SEQUENCES} 9H 9S QC JC", "2H 2D")
    play(match, "2 bump 2H 2D")
    assert choices(bot, match, 1) == {"bump 2H 2D"}


def test_easy_discards_at_random_among_the_cards_that_cost_nothing():
    match = table(f"{TWELVE_IN_MELDS} 7H 9D 9D 5S", "")
    assert choices(easy, match, 0, tries=20) == {"discard 9D", "discard 5S"}


def test_easy_draws_when_the_discard_only_lengthens_a_sequence():
    assert choices(easy, offered("7H", f"{TWELVE_IN_MELDS} 9D 9D 5S"), 1) == {"draw"}


@pytest.mark.parametrize(("bot", "move"), [(easy, "bump"), (medium, "pass"), (hard, "pass")])
def test_only_easy_breaks_a_double_khanhoo_to_bump(bot, move):
    match = offered("AS", "", f"AH AH 2S 2S 3D 3D {THREE_SEQUENCES}")
    assert choices(bot, match, 2).pop().startswith(move)


@pytest.mark.parametrize(("bot", "move"), [(easy, "take"), (medium, "show"), (hard, "show")])
def test_all_but_easy_show_a_twin_when_taking_would_break_a_meld(bot, move):
    match = offered("9D", "AH 2S 3D JC QC KC 3H 4H 5H 6H 7H 8S 8S QC 9D", "", "")
    play(match, "2 pass", "3 pass")
    assert choices(bot, match, 1) == {move}


@thinkers
def test_two_cards_of_a_court_meld_are_kept_before_a_lone_card(bot):
    match = table(f"{TWELVE_IN_MELDS} 7D 7D 9D 2H", "")
    assert choices(bot, match, 0) <= {"discard 9D", "discard 2H"}


@thinkers
def test_a_discard_that_only_lengthens_a_sequence_is_taken_to_go_out(bot):
    match = offered("7H", "AH 2S 3D JC QC KC 4H 5H 6H 5S 6S 7S 8S 9S 9D")
    assert choices(bot, match, 1) == {"take"}


@thinkers
@pytest.mark.parametrize(("gone", "dead"), [("2S", "2H 2D"), ("7H", "7S 7D")])
def test_a_pair_is_given_up_once_both_of_its_third_cards_are_gone(bot, gone, dead):
    hand = "JC QC KC JC QC KC 9H 9H 9S 9S 9D 9D 2H 2D 7S"
    match = table(f"{hand} {gone}", gone, stock="5S 7D")
    play(match, f"0 discard {gone}", "1 draw", f"1 discard {gone}", "0 draw")
    assert choices(bot, match, 0) <= {f"discard {card}" for card in dead.split()}


# With the last ace, the hand goes out for 19 whichever of these it has discarded.
@pytest.mark.parametrize(
    ("totals", "moves"),
    [([45, 20], {"out 9D"}), ([38, 43], {"discard 9D", "discard 3S", "discard 6S"})],
)
def test_hard_plays_on_for_a_double_meld_when_only_that_can_win_the_match(totals, moves):
    match = against_four_triplets(f"{NEARLY_DOUBLE_ACES} 9D", totals)
    assert choices(medium, match, 0) == {"out 9D"}
    assert choices(hard, match, 0) <= moves
