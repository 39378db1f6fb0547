from math import inf
from random import Random

import pytest

from cardhall_bots.catalog import choose_move, needs_history
from cardhall_bots.end320.drawing import DOUBLER, grade
from cardhall_bots.end320.history import DealHistory
from cardhall_bots.end320.sampling import DealSampler
from cardhall_bots.strategy import Effort
from cardhall_games.cards import cards
from cardhall_games.testing import play
from tests.games.end320.tables import check_round, table

JUNK, RIVAL = "2H 3H 4H 6H 7H 9H", "2D 3D 4D 6D 7D 9D"
FAIR, STRONG = "AS KS QS 6S 4S 2S", "AS AH JK KS QS JS"
thinkers = pytest.mark.parametrize("level", ["medium", "hard"])


def choices(match, level, times=4):
    situation = match.situation(match.asked[0], with_history=needs_history(match.game.id, level))
    effort = Effort(seconds=inf)
    return [choose_move(situation, level, Random(seed), effort) for seed in range(times)]


def verbs(match, level, times=4):
    return {move.verb for move in choices(match, level, times)}


def thrown(match, level, times=4):
    return {frozenset(move.cards) for move in choices(match, level, times)}


def test_easy_checks_the_best_hand_and_calls_anything_with_the_worst():
    match = table(STRONG, JUNK)
    assert verbs(match, "easy") == {"check"}
    play(match, "0 allin")
    assert verbs(match, "easy") == {"call"}


def test_easy_swaps_the_one_card_that_leaves_the_most_points_and_breaks_ties_at_random():
    match = table("AS KS 8S 3S 3H 4H", RIVAL, may_stand=True)
    check_round(match)
    assert {str(move) for move in choices(match, "easy", 20)} == {"discard 3S", "discard 3H"}


def test_allin_goes_all_in_whenever_it_may():
    match = table(JUNK, RIVAL, STRONG, totals=[200, 200, 19])
    assert verbs(match, "allin") == {"allin"}
    play(match, "0 bet 10", "1 call", "2 allin")
    assert verbs(match, "allin") == {"call"}


@thinkers
def test_an_early_draw_keeps_the_aces_and_throws_the_low_cards(level):
    match = table("AS JK 2H 3S 4S 5S", RIVAL)
    check_round(match)
    assert thrown(match, level) == {frozenset(cards("2H 3S 4S 5S"))}


def test_medium_hunts_for_aces_early_and_keeps_tens_at_the_end():
    early, last = (table(FAIR, RIVAL, rounds=rounds) for rounds in (3, 1))
    for match, cards_thrown in (early, "KS QS 6S 4S 2S"), (last, "6S 4S 2S"):
        check_round(match)
        assert thrown(match, "medium") == {frozenset(cards(cards_thrown))}


def test_hard_gives_up_a_ten_to_be_rid_of_low_black_cards():
    match = table("KS 3S 3C 5S 5C 7S", RIVAL, rounds=1)
    check_round(match)
    assert all(len(each) > 4 for each in thrown(match, "hard"))


@thinkers
def test_a_perfect_hand_stands_where_it_may(level):
    match = table("AS AH AC AD 10S 8H", RIVAL, may_stand=True, rounds=1)
    check_round(match)
    assert verbs(match, level) == {"stand"}


@thinkers
def test_a_strong_hand_bets(level):
    assert verbs(table(STRONG, JUNK, RIVAL, rounds=1), level) <= {"raise", "allin"}


@thinkers
def test_a_weak_hand_calls_a_small_bet_into_a_big_pot_and_folds_to_a_big_one(level):
    for bet, reply in (("bet 5", {"call"}), ("allin", {"fold"})):
        # With so many deals left, a fold doesn't give the rival a certain win.
        match = table(RIVAL, JUNK, rounds=2, may_stand=True, chips=1000, deals=100)
        play(match, "0 bet 50", "1 call", "0 discard 2D 3D 4D 6D 7D 9D", "1 stand", f"0 {bet}")
        assert verbs(match, level) - {"raise"} == reply


def test_medium_bluffs_now_and_then_but_never_at_a_player_who_is_all_in():
    bluffs = [move.verb == "raise" for move in choices(table(JUNK, RIVAL, rounds=1), "medium", 200)]
    assert 10 < sum(bluffs) < 60
    match = table(JUNK, RIVAL, STRONG, totals=[200, 200, 5], rounds=1)
    assert verbs(match, "medium", 200) == {"check"}


def test_hard_bluffs_a_rival_who_has_shown_weakness():
    match = table(RIVAL, JUNK, rounds=2, may_stand=True, deals=1)  # so that this pot matters
    play(match, "0 check", "1 check", "0 discard 2D 3D 4D 6D 7D 9D", "1 stand", "0 check")
    assert verbs(match, "hard", 8) <= {"raise", "allin"}


def test_hard_waits_for_a_good_hand_to_call_an_all_in():
    for hand, reply in (JUNK, "fold"), ("AS AH AC 3S 4S 6S", "call"):
        match = table(RIVAL, hand)
        play(match, "0 allin")
        assert verbs(match, "hard") == {reply}


def test_in_the_last_deal_hard_folds_to_keep_a_lead_and_calls_to_gain_one():
    for totals, hand, reply in ([150, 250], STRONG, "fold"), ([250, 150], JUNK, "call"):
        match = table(RIVAL, hand, totals=totals, deals=1)
        play(match, "0 allin")
        assert verbs(match, "hard") == {reply}


def test_hard_keeps_a_won_match_even_with_the_best_hand():
    match = table(RIVAL, "AS AH AC AD 10S 8H", totals=[184, 216], deals=3)
    play(match, "0 allin")
    assert verbs(match, "hard") == {"fold"}


def test_hard_bets_only_what_a_winning_lead_can_spare():
    for totals, verb in ([216, 184], "check"), ([260, 140], "raise"):
        assert verbs(table(STRONG, JUNK, totals=totals, deals=3), "hard") == {verb}


def test_hard_calls_an_all_in_with_any_hand_before_the_rival_can_fold_to_a_win():
    for deals, reply in (2, "call"), (6, "fold"):
        match = table(RIVAL, JUNK, totals=[205, 195], deals=deals)
        play(match, "0 allin")
        assert verbs(match, "hard") == {reply}


def test_hard_asks_less_of_a_hand_as_the_deals_run_out():
    for deals, reply in (2, "call"), (20, "fold"):
        match = table(RIVAL, "AS 3H 4H 6H 7H 9H", deals=deals)
        play(match, "0 allin")
        assert verbs(match, "hard") == {reply}


@pytest.mark.parametrize(
    ("level", "hand", "opening", "ahead", "reply"),
    [
        ("allin-fold", JUNK, "allin", "fold", "allin"),
        ("pot", JUNK, "raise 10", "raise 10", "fold"),
        ("pot-call", JUNK, "raise 10", "raise 10", "call"),
        ("pot-fold", JUNK, "raise 10", "fold", "call"),
        ("least-raise", JUNK, "raise 5", "fold", "raise 100"),
        ("check-raise", JUNK, "check", "fold", "allin"),
        ("late-allin", JUNK, "allin", "fold", "allin"),
        ("aces-allin", JUNK, "check", "fold", "fold"),
        ("aces-allin", STRONG, "allin", "fold", "allin"),
        ("medium-fold", STRONG, "raise 10", "fold", "raise 160"),
    ],
)
def test_a_sparring_bot_keeps_to_its_trick(level, hand, opening, ahead, reply):
    facing_a_bet = table(RIVAL, hand, rounds=1)
    play(facing_a_bet, "0 bet 50")
    matches = table(hand, RIVAL, rounds=1), table(hand, RIVAL, totals=[300, 100]), facing_a_bet
    assert [str(choices(match, level, 1)[0]) for match in matches] == [opening, ahead, reply]


def doublers_guessed(*moves):
    match = table("KD QD JD 2D 3D 4D", JUNK)
    play(match, *moves)
    situation = match.situation(1)
    sampler, doublers = DealSampler(situation, DealHistory(situation), Random(0)), 0
    for _ in range(2000):
        sampler.next_deal()
        doublers += sum(grade(card) >= DOUBLER for card in sampler.hands[0])
    return doublers / 2000


def test_hard_reads_a_bet_as_strength():
    assert doublers_guessed("0 bet 10") > doublers_guessed("0 check") + 0.3


def test_hard_reads_cards_kept_over_a_king_as_aces():
    checks = ("0 check", "1 check")
    assert doublers_guessed(*checks, "0 discard 2D 3D 4D KD") > 1.8
    assert doublers_guessed(*checks, "0 discard 2D") < 1
