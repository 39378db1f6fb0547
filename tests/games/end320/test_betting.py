import pytest

from cardhall_games.end320 import GAME
from cardhall_games.testing import play, refusal
from tests.games.end320.tables import check_round, chips, ranked, stand_round, told


def offered(match):
    choices = GAME.prompt(match.state, match.asked[0]).choices
    return {each.verb: (each.min_amount, each.max_amount) for each in choices}


def test_everyone_antes_and_the_dealers_left_bets_first():
    match = ranked(200, 200, 200, dealer=1)
    assert (chips(match), match.asked) == ([195, 195, 195], [2])
    play(match, "2 check")
    assert match.asked == [0]
    assert refusal(match, "1 check").reason == "NOT_YOUR_TURN"


def test_a_short_player_antes_all_in_and_is_not_asked_to_bet():
    match = ranked(3, 200, 200)
    assert (chips(match), match.asked) == ([0, 195, 195], [1])
    check_round(match)
    stand_round(match)
    assert chips(match) == [9, 199, 195]


def test_an_ante_that_nobody_could_match_comes_back():
    match = ranked(3, 200)
    assert match.state.phase == "discarding"
    stand_round(match)
    assert chips(match) == [6, 197]


@pytest.mark.parametrize(
    ("before", "move", "reason", "advice"),
    [
        ([], "0 call", "NOTHING_TO_CALL", "check or bet"),
        ([], "0 bet 4", "RAISE_TOO_SMALL", "bet 5-195"),
        ([], "0 bet 196", "NOT_ENOUGH_CHIPS", "bet 5-195"),
        ([], "0 discard AS", "WRONG_VERB", "check, bet or fold"),
        (["0 bet 10"], "1 check", "BET_TO_CALL", "call 10 or fold"),
        (["0 bet 10"], "1 raise 10", "RAISE_TOO_SMALL", "raise to 20-195"),
        (["0 bet 10"], "1 raise 19", "RAISE_TOO_SMALL", "raise to 20-195"),
        (["0 bet 10"], "1 stand", "WRONG_VERB", "call 10 or fold"),
        (["0 bet 10", "1 raise 35"], "2 raise 59", "RAISE_TOO_SMALL", "raise to 60-195"),
        (["0 allin"], "1 raise 195", "NOT_ENOUGH_CHIPS", "call 195 or fold"),
    ],
)
def test_a_refused_bet_says_what_to_do(before, move, reason, advice):
    match = ranked(200, 200, 200)
    play(match, *before)
    error = refusal(match, move)
    assert error.reason == reason
    assert error.message.endswith(advice)


def test_a_raise_names_the_total_for_the_round():
    match = ranked(200, 200)
    play(match, "0 bet 10", "1 raise 20", "0 raise 30")
    assert chips(match) == [165, 175]


def test_a_player_who_checked_may_raise():
    match = ranked(200, 200)
    play(match, "0 check", "1 bet 5", "0 raise 10")
    assert match.asked == [1]


def test_the_least_bet_is_the_ante_again_in_each_round():
    match = ranked(200, 200, rounds=2, ante=7)
    play(match, "0 bet 50", "1 call", "0 stand", "1 stand")
    assert offered(match)["raise"] == (7, 143)


def test_folding_is_allowed_with_nothing_to_call():
    match = ranked(200, 200, 200)
    play(match, "0 fold", "1 check", "2 check")
    assert match.asked == [1]
    stand_round(match)
    assert chips(match) == [195, 210, 195]


def test_the_last_player_in_takes_the_pot_without_showing():
    match = ranked(200, 200, 200)
    events = play(match, "0 bet 10", "1 raise 50", "2 fold", "0 fold")
    assert chips(match) == [185, 220, 195]
    assert "B takes back 40 that nobody called." in told(events)
    assert not any(event.cards for event in events)


def test_the_last_player_in_is_not_asked():
    match = ranked(200, 200, 200)
    play(match, "0 fold", "1 fold")
    assert (match.asked, chips(match)) == ([], [195, 195, 210])


def test_a_short_call_is_all_in_and_the_rest_of_the_bet_is_handed_back_at_once():
    match = ranked(200, 25)
    events = play(match, "0 bet 100", "1 call")
    assert chips(match) == [175, 0]
    assert told(events)[1:] == ["B calls 20 and is all in.", "A takes back 80 that nobody called."]


@pytest.mark.parametrize("short", ["2 allin", "2 raise 14"])
def test_a_short_raise_does_not_reopen_the_betting(short):
    match = ranked(200, 200, 19)
    play(match, "0 bet 10", "1 call", short)
    assert list(offered(match)) == ["call", "fold"]
    assert refusal(match, "0 raise 40").reason == "BETTING_NOT_REOPENED"
    assert refusal(match, "0 allin").reason == "BETTING_NOT_REOPENED"
    assert told(play(match, "0 call")) == ["A calls 4."]


def test_going_all_in_just_to_call_a_short_raise_is_allowed():
    match = ranked(17, 200, 19)
    play(match, "0 bet 10", "1 call", "2 allin", "0 allin", "1 call")
    assert chips(match) == [0, 181, 0]


def test_a_player_yet_to_act_may_raise_a_short_raise_by_the_last_full_one():
    match = ranked(200, 19, 200)
    play(match, "0 bet 10", "1 allin")
    assert offered(match)["raise"] == (24, 195)
    play(match, "2 raise 24", "0 raise 34")


@pytest.mark.parametrize(("second", "reopened"), [(24, False), (25, True)])
def test_short_raises_may_add_up_to_a_full_one(second, reopened):
    match = ranked(200, 200, 19, second)
    play(match, "0 bet 10", "1 call", "2 allin", "3 allin")
    assert ("raise" in offered(match)) is reopened


def test_short_raises_add_up_only_since_the_player_acted():
    match = ranked(200, 19, 200, 26)
    play(match, "0 bet 10", "1 allin", "2 call", "3 allin")
    assert offered(match)["raise"] == (31, 195)
    play(match, "0 call")
    assert list(offered(match)) == ["call", "fold"]


def test_an_opening_all_in_below_the_ante_is_a_short_raise():
    match = ranked(200, 8, 200)
    play(match, "0 check", "1 allin")
    assert offered(match)["raise"] == (8, 195)
    play(match, "2 call")
    assert refusal(match, "0 raise 8").reason == "BETTING_NOT_REOPENED"


def test_the_least_raise_is_not_lowered_to_an_opponents_stack():
    match = ranked(200, 8)
    assert refusal(match, "0 bet 3").reason == "RAISE_TOO_SMALL"


@pytest.mark.parametrize("move", ["1 allin", "1 raise 50"])
def test_raising_a_lone_all_in_player_comes_to_a_call(move):
    match = ranked(20, 200)
    play(match, "0 allin", move)
    assert (chips(match), match.state.phase) == ([0, 180], "discarding")


def test_the_last_player_with_chips_is_asked_only_to_answer_a_bet():
    match = ranked(20, 200, rounds=2)
    play(match, "0 allin")
    assert match.asked == [1]
    play(match, "1 call", "0 stand", "1 stand")
    assert (match.state.round, match.state.phase, match.asked) == (2, "discarding", [0])


def test_out_of_time_checks_if_that_is_free_and_otherwise_folds():
    match = ranked(200, 200)
    assert str(GAME.timeout_move(match.state, 0)) == "check"
    play(match, "0 bet 5")
    assert str(GAME.timeout_move(match.state, 1)) == "fold"
