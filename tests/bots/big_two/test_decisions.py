from math import inf
from random import Random

import pytest

from cardhall_bots.big_two import easy, hard, medium
from cardhall_bots.strategy import Effort
from cardhall_games.big_two import GAME
from cardhall_games.testing import deal, play
from tests.games.big_two.tables import by_suit, holding, last_card_on_the_left, shed

thinkers = pytest.mark.parametrize("bot", [medium, hard], ids=["medium", "hard"])


def choice(bot, match, seed=1):
    situation = match.situation(match.asked[0], with_history=bot is not easy)
    return str(bot.choose(situation, Random(seed), Effort(seconds=inf)))


def test_easy_plays_the_weakest_that_beats_even_out_of_a_run():
    match = by_suit()
    play(match, "0 7D")
    assert choice(easy, match) == "play 7C"


def test_easy_passes_only_when_it_has_no_play():
    match = by_suit()
    play(match, "0 2D")
    assert choice(easy, match) == "play 2C"
    play(match, "1 pass", "2 pass", "3 2S")
    assert choice(easy, match) == "pass"


def test_easy_leads_the_weakest_of_the_largest_plays_that_hold_its_lowest_card():
    match = holding("3D 3H 3S 5C 6H 7S 8D 9S 10C JH QD KC 2C", "", "")
    assert choice(easy, match) == "play 3D 3H 3S"
    assert choice(easy, by_suit()) == "play 3D 4D 5D 6D 8D"


def test_easy_breaks_ties_at_random():
    match = holding("3D 3H 3S 5C 5H 8D 8S 9H 10C JH QD KC 2C", "", "")
    assert {choice(easy, match, seed) for seed in range(12)} == {
        "play 3D 3H 3S 5C 5H",
        "play 3D 3H 3S 8D 8S",
    }


@thinkers
def test_a_pair_of_twos_is_not_spent_early_with_a_poor_hand_behind_it(bot):
    match = deal(
        GAME,
        "3D 3H 4D 5S 6D 7H 8S 9C 10S JD AD AC 2D",
        "3C 4H 6C 7D 9H 10D QS KC 5D 8H JC 2H 2S",
        "3S 4C 5H 6H 7S 8D 9D 10H JH QD KD AH 2C",
        "4S 5C 6S 7C 8C 9S 10C JS QC QH KH KS AS",
    )
    play(match, "0 3D 3H")
    assert choice(bot, match) == "pass"


@thinkers
def test_a_five_card_play_is_not_broken_to_follow_a_low_card(bot):
    match = holding("3D", "4D 5C 6H 7S 8D 10S 10C JD JH QS KC KH 2S", "", "")
    play(match, "0 3D")
    assert choice(bot, match) not in {"play 4D", "play 5C", "play 6H", "play 7S", "play 8D"}


@thinkers
def test_a_last_card_on_the_left_is_blocked_with_a_high_one(bot):
    match = deal(
        GAME,
        "3D 4D 5D 6D 7D 8D 9D 10D JD QD 4H 4S 10S",
        "3C 4C 5C 6C 7C 8C 9C 10C JC QC KD KC 2D",
        "3H 5H 7H 9H JH KH AD AC AH 2C 6S 8S QS",
        "3S 6H 8H 10H QH 5S 7S 9S JS KS AS 2H 2S",
    )
    shed(match, 0, "3D 4D 5D 6D 7D", "8D 9D 10D JD QD")
    play(match, "0 4H 4S", "1 pass", "2 AD AC", "3 pass", "0 pass", "1 pass", "2 3H")
    assert choice(bot, match) in {"play AS", "play 2H", "play 2S"}


@thinkers
def test_with_two_plays_left_the_unbeatable_one_is_led_first(bot):
    match = holding("3D 4D 5D 6D 7D 8D 9D 10D JD QD 4H 4S 2S", "", "", "")
    shed(match, 0, "3D 4D 5D 6D 7D", "8D 9D 10D JD QD")
    assert choice(bot, match) == "play 2S"


@thinkers
def test_the_lowest_card_opens_when_the_house_rules_say_so(bot):
    hand = "3D 5C 6H 7S 8D 9S 10C 10H JD JH JS KC 2S"
    match = holding(hand, "", "", options={"must_open_with_lowest": True})
    assert "3D" in choice(bot, match)


@pytest.mark.parametrize("bot", [easy, medium, hard], ids=["easy", "medium", "hard"])
def test_a_card_that_wins_only_in_the_tables_suit_order_is_played(bot):
    hands = "3C 2S 3D 4D 5D 6D 7D 8D 9D 10D JD QD KD", "2D 4C 5C 6C 7C 8C 9C 10C JC QC KC 3H 3S"
    match = deal(GAME, *hands, options={"suit_order": "cshd"})
    play(match, "0 3C", "1 3S", "0 3D", "1 pass", "0 4D", "1 pass")
    play(match, "0 5D 6D 7D 8D 9D", "1 pass", "0 10D", "1 pass", "0 JD", "1 pass")
    play(match, "0 QD", "1 pass", "0 2S")
    assert choice(bot, match) == "play 2D"


def test_easy_leads_several_cards_when_the_guard_forbids_its_lowest():
    match = last_card_on_the_left(flushes="none", runs="poker")
    play(match, "2 AH", "0 pass", "1 pass", "2 4C 4H", "0 pass", "1 pass")
    assert choice(easy, match) == "play 5H 6H 7H 8H 9H"


@thinkers
def test_a_bomb_is_not_spent_on_a_low_single_with_a_poor_hand_behind_it(bot):
    hand = "9D 9C 9H 9S 3S 4C 5H 6D 8C 10H JD QS KC"
    match = holding("3D", hand, "", "", options={"bombs": True})
    play(match, "0 3D")
    assert choice(bot, match).count("9") < 4


@thinkers
def test_a_bomb_stops_a_player_who_is_about_to_go_out(bot):
    hands = "3D 4D 5D 6D 7D 8D 10D JD QD AD 2S 3H KH", "9D 9C 9H 9S 3S 4C 5H 6S 7C 8C JS QS KC"
    match = deal(GAME, *hands, options={"bombs": True})
    shed(match, 0, "3D 4D 5D 6D 7D", "8D 10D JD QD AD", "KH")
    play(match, "0 2S")
    assert choice(bot, match).count("9") == 4
