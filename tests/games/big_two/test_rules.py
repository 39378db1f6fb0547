import pytest

from cardhall_games.big_two import GAME
from cardhall_games.cards import spell
from cardhall_games.chance import Chance
from cardhall_games.errors import BadSetup
from cardhall_games.match import Match
from cardhall_games.testing import deal, play, refusal
from tests.games.big_two.tables import by_suit, holding, suit

LOCKING = {"pass_locks_out": True}
LOWEST_FIRST = {"must_open_with_lowest": True}


def lead(match, text):
    """Seat 0 plays, and everyone else passes."""
    play(match, f"0 {text}", *(f"{seat} pass" for seat in range(1, match.seats)))


def run_out(match):
    for text in ("3D 4D 5D 6D 7D", "8D 9D 10D JD QD", "KD", "AD"):
        lead(match, text)
    return play(match, "0 2D")


@pytest.mark.parametrize(("players", "pack"), [(3, 52), (4, 52), (5, 104), (8, 104)])
def test_everyone_gets_thirteen_cards_from_one_pack_or_two(players, pack):
    match = Match.start(GAME, players, Chance(b"deal"))
    assert [len(match.hand(seat)) for seat in range(players)] == [13] * players
    assert len(GAME.all_cards(match.state)) == pack


def test_a_small_table_may_choose_two_packs():
    assert len(GAME.pack(GAME.settle_options(3, {"packs": 2}))) == 104


def test_five_players_may_not_choose_one_pack():
    with pytest.raises(BadSetup, match="packs must be 2 for 5 players"):
        GAME.settle_options(5, {"packs": 1})


def test_the_holder_of_the_lowest_card_dealt_leads():
    match = deal(GAME, suit("S"), suit("H"), suit("D").replace("3D", "4C"))
    assert match.asked == [1]


def test_the_lowest_card_is_not_named_in_public():
    public = [event for event in by_suit().events if not event.private]
    assert not any(event.cards or "3D" in event.text for event in public)


@pytest.mark.parametrize(("dealer", "leader"), [(0, 4), (3, 4), (4, 0)])
def test_of_two_holders_the_first_from_the_dealers_left_leads(dealer, leader):
    assert by_suit(5, dealer=dealer).asked == [leader]


def test_the_first_lead_may_be_any_play():
    match = by_suit()
    play(match, "0 2D")
    assert match.asked == [1]


def test_a_house_rule_makes_the_first_play_hold_the_lowest_card():
    match = holding("3C 3H 9D", "3S", "4D", options=LOWEST_FIRST)
    error = refusal(match, "0 3H")
    assert error.reason == "MUST_OPEN_WITH_LOWEST"
    assert "play 3C" in error.message
    assert all("3C" in str(move) for move in match.situation(0).moves)
    lead(match, "3H 3C")
    play(match, "0 9D")


def test_that_rule_binds_the_first_play_of_every_deal():
    match = by_suit(options=LOWEST_FIRST | {"deals": 2})
    run_out(match)
    (leader,) = match.asked
    assert refusal(match, f"{leader} {match.hand(leader)[-1]}").reason == "MUST_OPEN_WITH_LOWEST"


def test_a_leader_may_not_pass():
    match = by_suit()
    assert refusal(match, "0 pass").reason == "MUST_LEAD"
    lead(match, "5D")
    assert refusal(match, "0 pass").reason == "MUST_LEAD"


@pytest.mark.parametrize(
    ("line", "reason", "advice"),
    [
        ("1 7H", "WRONG_SIZE", "a pair is on the table: play 2 cards or pass"),
        ("1 7H 7S 7D", "WRONG_SIZE", "play 2 cards or pass"),
        ("1 7H 4D", "NO_COMBINATION", "two cards must be of one rank"),
        ("1 4D 4C", "TOO_LOW", "does not beat 5D 5C (pair, fives): play higher or pass"),
        ("1 8D 8C", "CARD_NOT_HELD", "don't hold 8D"),
        ("1 7H 7H", "CARD_NOT_HELD", "only one 7H"),
        ("2 pass", "NOT_YOUR_TURN", "wait"),
    ],
)
def test_a_refusal_says_what_to_do(line, reason, advice):
    match = holding("3D 5D 5C 8D 8C", "4D 4C 7D 7H 7S", "")
    play(match, "0 5D 5C")
    error = refusal(match, line)
    assert error.reason == reason
    assert advice in error.message


def test_four_cards_are_never_a_play():
    match = holding("3D 3C 3H 3S", "", "")
    assert refusal(match, "0 3D 3C 3H 3S").reason == "NO_COMBINATION"


def test_no_five_card_play_beats_a_smaller_one():
    match = by_suit()
    play(match, "0 3D")
    assert refusal(match, "1 3C 4C 5C 6C 7C").reason == "WRONG_SIZE"


def test_an_equal_play_from_the_second_pack_does_not_beat():
    match = by_suit(5)
    play(match, "0 9D", "1 pass", "2 pass", "3 pass")
    assert refusal(match, "4 9D").reason == "TOO_LOW"


def test_both_copies_of_a_card_make_a_pair():
    match = holding("3D 3D", "", "", options={"packs": 2})
    play(match, "0 3D 3D")
    assert len(match.hand(0)) == 11


def test_a_player_who_passed_may_rejoin():
    match = by_suit()
    play(match, "0 3D", "1 pass", "2 4H", "3 pass", "0 pass", "1 5C")
    assert match.asked == [2]


def test_whoever_played_last_leads_once_all_the_others_have_passed_in_a_row():
    match = by_suit()
    play(match, "0 3D", "1 pass", "2 KH", "3 pass", "0 pass")
    assert match.asked == [1]
    assert [event.kind for event in play(match, "1 pass")] == ["passed", "leads"]
    play(match, "2 3H 4H 5H 6H 7H")


def test_a_house_rule_keeps_a_passer_out_until_the_next_lead():
    match = by_suit(options=LOCKING)
    play(match, "0 3D", "1 pass", "2 4H", "3 5S", "0 6D")
    assert refusal(match, "1 7C").reason == "NOT_YOUR_TURN"
    play(match, "2 pass", "3 7S", "0 8D", "3 pass")
    play(match, "0 4D", "1 4C")


def test_the_last_player_not_locked_out_leads_at_once():
    match = by_suit(options=LOCKING)
    play(match, "0 3D", "1 pass", "2 pass", "3 KS", "0 pass", "3 3S")
    assert match.asked == [0]


def test_the_others_score_a_point_for_each_card_left():
    match = by_suit()
    play(match, "0 3D", "1 3C", "2 3H", "3 pass", "0 4D", "1 4C", "2 pass", "3 pass", "0 KD")
    play(match, "1 pass", "2 pass", "3 pass")
    lead(match, "5D 6D 7D 8D 9D")
    lead(match, "10D")
    for text in ("JD", "QD", "AD"):
        lead(match, text)
    events = play(match, "0 2D")
    assert match.is_over
    assert match.standings.totals == (0, 11, 12, 13)
    assert match.standings.places == (1, 2, 3, 4)
    assert not any(event.cards for event in events if event.kind == "scored")


def test_heavy_penalties_double_ten_to_twelve_cards_and_treble_thirteen():
    match = by_suit(5, options={"heavy_penalties": True})
    play(match, "0 3D", "1 3C", "2 3H", "3 3S", "4 pass", "0 4D", "1 4C", "2 4H", "3 pass")
    play(match, "4 pass", "0 5D", "1 5C", "2 5H", "3 pass", "4 pass", "0 6D", "1 6C", "2 pass")
    play(match, "3 pass", "4 pass")
    for text in ("7D", "8D 9D 10D JD QD", "KD", "AD"):
        lead(match, text)
    events = play(match, "0 2D")
    assert match.standings.totals == (0, 9, 20, 24, 39)
    assert events[-2].sentence("ABCDE") == "E has 13 cards left, which count treble: 39 points."


def test_the_lowest_total_wins_and_equal_totals_share_a_place():
    match = by_suit(totals=[20, 0, 0, 8])
    run_out(match)
    assert match.standings.totals == (20, 13, 13, 21)
    assert match.standings.places == (3, 1, 1, 4)


def test_the_deal_passes_to_the_left_and_the_lowest_card_leads_again():
    match = by_suit(dealer=3, options={"deals": 2})
    run_out(match)
    view = GAME.view(match.state)
    assert (view.deal, view.dealer, match.standings.totals) == (2, 0, (0, 13, 13, 13))
    assert spell(match.hand(match.asked[0])[:1]) == "3D"


def test_out_of_time_a_leader_plays_their_lowest_card_and_others_pass():
    match = holding("3D 3C", "2S", "")
    assert str(GAME.timeout_move(match.state, 0)) == "play 3D"
    play(match, "0 3D")
    assert str(GAME.timeout_move(match.state, 1)) == "pass"


def test_a_player_who_can_only_pass_is_still_asked():
    match = holding("3D 2S", "", "")
    play(match, "0 2S")
    prompt = match.situation(1).prompt
    assert prompt.text == "You can't beat 2S: pass."
    assert [choice.verb for choice in prompt.choices] == ["pass"]


def test_the_table_shows_the_play_to_beat_and_who_has_passed():
    match = by_suit()
    play(match, "0 3D", "1 9C", "2 pass")
    view = GAME.view(match.state)
    table = view.middle.zone("table")
    assert (spell(table.cards), table.seat) == ("9C", 1)
    assert [area.status for area in view.seats] == ["", "", "passed", ""]
    assert [area.zone("hand").hidden for area in view.seats] == [12, 12, 13, 13]


def test_a_hand_of_one_suit_lists_every_lead():
    assert len(by_suit().situation(0).moves) == 13 + 1287


@pytest.mark.parametrize(
    ("hands", "keys", "cause"),
    [
        ((suit("D"), suit("C"), "3H"), {}, "seat 2 has 1"),
        (map(suit, "DCH"), {"totals": [0, -1, 0]}, "0 or more"),
        (map(suit, "DCH"), {"upcard": "3S"}, "upcard"),
        (map(suit, "DCH"), {"round": 2}, "no rounds"),
    ],
)
def test_a_deal_that_no_shuffle_could_give_is_refused(hands, keys, cause):
    with pytest.raises(BadSetup, match=cause):
        deal(GAME, *hands, **keys)
