import pytest

from cardhall_games.cards import cards
from cardhall_games.end320 import GAME
from cardhall_games.testing import play
from tests.games.end320.tables import check_round, chips, ranked, stand_round, table, told

ONE_ROUND = {"rounds": 1, "deals": 1, "may_stand": True}
ALIKE = ("KS QS JS 9S 3S 2S", "KH QH JH 9H 3H 2H", "KD QD JD 9D 3D 2D")
BEST, WORST = "AS AH AC AD 10S 8H", "2C 3C 4C 4D 4H 4S"


def show(match):
    return check_round(match) + stand_round(match)


def test_the_showdown_follows_the_last_rounds_discards_at_once():
    match = ranked(200, 200, rounds=3)
    for _ in range(3):
        assert match.asked == [0]
        show(match)
    assert (match.asked, chips(match)) == ([], [205, 195])


def test_the_showdown_explains_each_score_and_shows_no_folded_hand():
    match = ranked(200, 200, 200)
    play(match, "0 check", "1 check", "2 fold")
    scored = [event for event in stand_round(match) if event.kind == "scored"]
    assert told(scored) == [
        "A shows 167 points (40 x 4 + 7) as a 4-card hand, and wins 10.",
        "B shows 65 points (58 + 7) as a 6-card hand, and loses 5.",
        "C folded, and loses 5.",
    ]
    assert [(len(event.cards), event.amount) for event in scored] == [(6, 10), (6, -5), (0, -5)]


def test_between_equal_points_fewer_counted_cards_wins():
    match = table(ALIKE[0], "8H QH JH 9H 3H 2H", **ONE_ROUND)
    show(match)
    assert chips(match) == [195, 205]


@pytest.mark.parametrize(
    ("dealer", "totals"), [(3, [202, 202, 201, 195]), (1, [202, 201, 202, 195])]
)
def test_a_split_pots_odd_chips_go_one_each_from_the_dealers_left(dealer, totals):
    match = table(*ALIKE, WORST, dealer=dealer, **ONE_ROUND)
    show(match)
    assert chips(match) == totals


def test_an_all_in_player_wins_only_what_they_covered():
    match = ranked(10, 30, 30)
    play(match, "0 allin", "1 allin", "2 call")
    counters = GAME.view(match.state).middle.counters
    assert [(each.name, each.value) for each in counters] == [("pot", 70), ("side_pot", 40)]
    stand_round(match)
    assert chips(match) == [30, 40, 0]


def test_a_side_pot_is_split_between_those_who_tie_for_it():
    match = table(BEST, *ALIKE[:2], WORST, totals=[10, 30, 30, 30], **ONE_ROUND)
    play(match, "0 allin", "1 allin", "2 call", "3 call")
    stand_round(match)
    assert chips(match) == [40, 30, 30, 0]


def test_each_all_in_player_makes_another_pot():
    match = ranked(10, 20, 40, 100)
    play(match, "0 allin", "1 allin", "2 allin", "3 call")
    stand_round(match)
    assert chips(match) == [40, 30, 40, 60]


def test_a_folded_players_chips_stay_in_the_pots_that_they_reached():
    match = ranked(10, 200, 200, 200)
    play(match, "0 allin", "1 raise 20", "2 raise 60", "3 call", "1 fold")
    stand_round(match)
    assert chips(match) == [40, 175, 260, 135]


@pytest.mark.parametrize(("doubling", "totals"), [(False, [195, 205]), (True, [205, 195])])
def test_the_add_on_card_changes_the_winner_only_when_aces_double_it(doubling, totals):
    hands = ("AS 2S 3S 4S 5S 9S", "KH QH JH 9H 7H 2H")  # 46 and 48
    match = table(*hands, aces_double_add_on=doubling, **ONE_ROUND)
    show(match)
    assert chips(match) == totals


def test_with_a_fixed_end_hand_a_tie_is_shown_and_everyone_still_in_plays_on():
    match = table(*ALIKE[:2], WORST, end_hand=2, stock="AS", **ONE_ROUND)
    shown = [event for event in show(match) if event.kind == "showed"]
    assert [sorted(event.cards) for event in shown] == [
        sorted(cards(hand)) for hand in (*ALIKE[:2], WORST)
    ]
    play(match, "0 bet 10", "1 call", "2 call", "0 stand", "1 discard 2H", "2 stand")
    assert (match.asked, chips(match)) == ([], [185, 230, 185])


def test_with_a_fixed_end_hand_counted_cards_break_no_tie():
    match = table(ALIKE[0], "8H QH JH 9H 3H 2H", end_hand=6, **ONE_ROUND)
    show(match)
    assert (match.asked, match.state.round) == ([0], 2)


def test_a_tie_is_split_after_three_extra_rounds():
    match = table(*ALIKE[:2], WORST, end_hand=3, **ONE_ROUND)
    for _ in range(4):
        assert match.asked == [0]
        show(match)
    assert (match.asked, chips(match)) == ([], [203, 202, 195])


def test_a_tie_for_a_side_pot_alone_is_split_at_once():
    match = table(BEST, *ALIKE[:2], totals=[10, 30, 30], end_hand=3, **ONE_ROUND)
    play(match, "0 allin", "1 allin", "2 call")
    stand_round(match)
    assert (match.asked, chips(match)) == ([], [30, 20, 20])


def test_a_folded_hand_ties_with_nobody():
    match = table(*ALIKE[:2], WORST, end_hand=3, **ONE_ROUND)
    play(match, "0 fold")
    show(match)
    assert (match.asked, chips(match)) == ([], [195, 210, 195])
