from itertools import permutations

import pytest

from cardhall_games.cards import cards
from cardhall_games.khanhoo import GAME
from cardhall_games.testing import play, refusal
from tests.games.khanhoo.tables import lay_face_up, moves, sentences, table


def discarded(card, *hands):
    match = table(card, *hands)
    play(match, f"0 discard {card}")
    return match


def test_all_but_the_discarder_and_the_next_player_are_asked_whatever_they_hold():
    assert discarded("KC", "", "").asked == [2]
    match = discarded("KC", "JC JC QC QC JK 9H 9H", "", "")
    assert match.asked == [2, 3]
    assert moves(match, 2) == moves(match, 3) == ["pass"]
    assert GAME.prompt(match.state, 2).sealed


@pytest.mark.parametrize(
    ("discard", "pair", "points"),
    [
        ("AH", "AH AS", 1),
        ("AD", "AH JK", 1),
        ("5H", "5S 5D", 2),
        ("5H", "5S JK", 2),
        ("9H", "9S JK", 2),
        ("QC", "JC KC", 3),
        ("KC", "9H 9H", 4),
        ("9H", "9H KC", 4),
        ("9H", "9H JK", 4),
        ("JK", "7D 7D", 4),
        ("2S", "AH 3D", 5),
        ("2S", "AH JK", 5),
        ("JK", "2S 3D", 5),
    ],
)
def test_a_bump_is_worth_the_most_that_it_can_be(discard, pair, points):
    match = discarded(discard, "", pair)
    (claimed,) = play(match, f"2 bump {pair}")
    assert (claimed.seat, claimed.amount, claimed.cards) == (2, points, cards(discard))


@pytest.mark.parametrize(
    ("pair", "reason"),
    [
        ("4H 6H", "NOT_A_BUMP"),
        ("4H JK", "NOT_A_BUMP"),
        ("5H JK", "NOT_A_BUMP"),
        ("5H 5S", "NOT_A_BUMP"),
        ("5S", "WRONG_SIZE"),
        ("5H 5S JK", "WRONG_SIZE"),
        ("5S 5D", "CARD_NOT_HELD"),
        ("JK JK", "CARD_NOT_HELD"),
        ("10C 10D", "CARD_NOT_HELD"),
    ],
)
def test_a_bump_is_two_held_cards_that_make_no_mere_sequence(pair, reason):
    assert refusal(discarded("5H", "5D 5D", "4H 6H 5H 5S JK"), f"2 bump {pair}").reason == reason


def test_a_khanhoo_beats_the_next_players_triplet():
    match = discarded("2S", "2H 2D", "AH 3D")
    play(match, "2 bump AH 3D")
    assert moves(match, 1) == ["pass"]
    assert refusal(match, "1 bump 2H 2D").reason == "BUMP_TOO_LOW"
    assert refusal(match, "1 take").reason == "WRONG_VERB"
    assert sentences(play(match, "1 pass")) == [
        "B yields 2S.",
        "C gets 2S and lays face up: khanhoo AH 2S 3D (5).",
    ]
    assert (match.asked, len(match.hand(2)), match.state.pile) == ([2], 13, ())


def test_with_triplets_on_both_sides_the_next_player_gets_the_card():
    match = discarded("2S", "2H 2D", "2H 2D")
    losers_hand = match.hand(2)
    play(match, "2 bump 2H 2D", "1 bump 2D 2H")
    assert match.state.face_up == ((), (cards("2H 2S 2D"),), ())
    assert (match.asked, match.hand(2)) == ([1], losers_hand)


def test_a_sequence_does_not_contest():
    match = discarded("AH", "2H 3H", "AS AD")
    play(match, "2 bump AS AD")
    assert refusal(match, "1 bump 2H 3H").reason == "NOT_A_BUMP"


def test_play_goes_on_from_the_left_of_whoever_got_the_card():
    match = discarded("2S", "", "2H 2D 9S", "")
    play(match, "2 bump 2H 2D", "3 pass", "1 pass", "2 discard 9S")
    assert match.asked == [0, 1]
    play(match, "0 pass", "1 pass")
    assert match.asked == [3]


def test_after_a_bump_with_four_the_cards_twin_may_be_discarded():
    match = discarded("2S", "", "2H 2D 2S", "")
    play(match, "2 bump 2H 2D", "3 pass", "1 pass", "2 discard 2S")
    assert match.state.pile == cards("2S")


@pytest.mark.parametrize(("third", "winner"), [("AH 3D", 3), ("2H 2D", 2)])
def test_the_best_bump_wins_and_then_the_first_from_the_discarders_left(third, winner):
    ends = set()
    for answers in permutations(["2 bump 2H 2D", f"3 bump {third}"]):
        match = discarded("2S", "", "2H 2D", third)
        events = play(match, *answers)
        assert [event.seat for event in events] == [winner]
        ends.add(match.state)
    assert len(ends) == 1


def test_equal_bumps_are_counted_from_the_discarder_not_from_seat_0():
    match = table("9S 2H 2D", "2S", "", "2H 2D")
    play(match, "0 discard 9S", "2 pass", "3 pass", "1 take", "1 discard 2S", "0 bump 2H 2D")
    (claimed,) = play(match, "3 bump 2H 2D")
    assert claimed.seat == 3


def test_nothing_shows_of_a_claim_that_lost():
    seen = []
    for answer in ("2 pass", "2 bump 2H 2D"):
        match = discarded("2S", "", "2H 2D", "AH 3D")
        before = GAME.view(match.state)
        assert play(match, answer) == []
        assert GAME.view(match.state) == before
        seen.append((play(match, "3 bump AH 3D"), match.state))
    assert seen[0] == seen[1]


def test_a_face_up_meld_is_never_half_of_a_double():
    match = table("AH 2S 3D AH 2S 3D 4H 5H 6H 4S 5S 6S 7D 8D 9D KC", "", "")
    lay_face_up(match, 0, "AH 2S 3D")
    play(match, "0 out KC")
    assert match.standings.totals[0] == 5 + 5 + 3 + 5


def test_a_face_up_meld_is_never_added_to():
    match = table("AH AS AD AD 4H 5H 6H 7H 8H 4S 5S 6S 7D 8D 9D KC", "", "")
    assert "out KC" in moves(match, 0)
    lay_face_up(match, 0, "AH AS AD")
    assert refusal(match, "0 out KC").reason == "CANNOT_GO_OUT"


def test_face_up_cards_do_not_bump_again():
    match = discarded("5H", "", "5H 5S 5D")
    lay_face_up(match, 2, "5H 5S 5D")
    assert refusal(match, "2 bump 5S 5D").reason == "CARD_NOT_HELD"


@pytest.mark.parametrize("others", [2, 3])
def test_the_fifth_bump_leaves_one_card_and_its_player_must_go_out(others):
    melds = ("AH 2S 3D", "JC QC KC", "4H 4S 4D", "6H 6S 6D")
    match = discarded("5H", *["", f"{' '.join(melds)} 5S 5D 9S", ""][:others])
    lay_face_up(match, 2, *melds)
    play(match, "2 bump 5S 5D", *["3 pass"][: others - 2], "1 pass")
    assert moves(match, 2) == ["out 9S"]
    assert [choice.verb for choice in GAME.prompt(match.state, 2).choices] == ["out"]
    assert refusal(match, "2 discard 9S").reason == "MUST_GO_OUT"
    match.play(2, GAME.timeout_move(match.state, 2))
    assert match.standings.totals[2] == 5 + 3 + 2 + 2 + 2 + 5


def test_with_four_a_hand_of_three_still_has_a_legal_discard():
    melds = ("AH 2S 3D", "JC QC KC", "4H 4S 4D", "6H 6S 6D")
    match = discarded("5H", f"{' '.join(melds)} 5H 9S 9S", "", "")
    lay_face_up(match, 1, *melds)
    play(match, "2 pass", "3 pass", "1 take")
    assert moves(match, 1) == ["discard 9S"]
