import pytest

from cardhall_games.cards import cards, spell
from cardhall_games.chance import Chance
from cardhall_games.errors import BadSetup
from cardhall_games.events import RESHUFFLED
from cardhall_games.khanhoo import GAME
from cardhall_games.khanhoo.pack import PACK, in_order
from cardhall_games.match import Match
from cardhall_games.testing import deal, play, refusal
from cardhall_games.views import NEW
from tests.games.khanhoo.tables import GOES_OUT_FOR_13, SCORES_15, lay_face_up, moves, table


def draw_and_discard(match):
    (seat,) = match.asked
    events = play(match, f"{seat} draw")
    return events + play(match, f"{seat} discard {match.state.received}")


@pytest.mark.parametrize(("seats", "stock"), [(2, 30), (3, 15), (4, 0)])
def test_the_dealers_left_gets_a_sixteenth_card_and_discards_first(seats, stock):
    chance = Chance(b"deal")
    match, pile = Match.start(GAME, seats, chance), chance.shuffle(PACK, 1)
    first = (chance.first_dealer(seats) + 1) % seats
    for seat in range(seats):
        extra = pile[15 * seats :][: seat == first]
        assert match.hand(seat) == in_order(pile[15 * seat : 15 * seat + 15] + extra)
    assert match.state.stock == pile[61 - stock :]
    assert match.asked == [first]
    assert refusal(match, f"{first} draw").reason == "WRONG_VERB"


@pytest.mark.parametrize(
    ("first", "keys", "problem"),
    [
        (GOES_OUT_FOR_13, {}, "seat 0 must hold 16 cards, not 15"),
        (f"{GOES_OUT_FOR_13} 9D", {"dealer": 0}, "seat 0 must hold 15 cards, not 16"),
        (f"{GOES_OUT_FOR_13} 9D", {"upcard": "2D"}, "turns no card up"),
        (f"{GOES_OUT_FOR_13} 9D", {"round": 2}, "no rounds"),
        (f"{GOES_OUT_FOR_13} 9D", {"totals": [-1, 0]}, "0 points or more"),
    ],
)
def test_a_deal_that_no_shuffle_gives_is_refused(first, keys, problem):
    with pytest.raises(BadSetup, match=problem):
        deal(GAME, first, SCORES_15, **{"dealer": 1, **keys})


def test_two_players_take_turns_with_no_bumping():
    match = table("5H", "5S 5D")
    play(match, "0 discard 5H")
    assert moves(match, 1) == ["draw", "take"]
    assert refusal(match, "1 bump 5S 5D").reason == "WRONG_VERB"


def test_a_drawn_card_is_seen_only_by_its_player():
    match = table("5H", "", stock="KC")
    play(match, "0 discard 5H")
    events = play(match, "1 draw")
    assert [event.cards for event in events if event.is_seen_by(0)] == [()]
    assert GAME.private_view(match.state, 1).cards(NEW) == cards("KC")
    assert GAME.private_view(match.state, 0).cards(NEW) == ()


def test_with_a_stock_the_card_just_taken_may_be_discarded():
    match = table("5H", "")
    play(match, "0 discard 5H", "1 take", "1 discard 5H")
    assert match.asked == [0]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("0 discard 5H 6H", "WRONG_SIZE"),
        ("0 out 5H 6H", "WRONG_SIZE"),
        ("0 discard JK", "CARD_NOT_HELD"),
        ("0 discard 10C", "CARD_NOT_HELD"),
        ("0 out 10C", "CARD_NOT_HELD"),
        ("0 pass", "WRONG_VERB"),
        ("0 show", "WRONG_VERB"),
        ("1 draw", "NOT_YOUR_TURN"),
    ],
)
def test_a_discard_is_one_card_of_the_hand(line, reason):
    assert refusal(table("5H 6H", "JK"), line).reason == reason


def test_the_stock_is_made_anew_only_when_a_card_is_needed():
    match = table("5H", "")
    play(match, "0 discard 5H")
    for number in (1, 2):
        while match.state.stock:
            assert RESHUFFLED not in [event.kind for event in draw_and_discard(match)]
        *under, top = match.state.pile
        play(match, f"{match.asked[0]} take", f"{match.asked[0]} discard {top}")
        assert not match.state.stock

        events = play(match, f"{match.asked[0]} draw")
        assert (events[0].kind, events[0].amount) == (RESHUFFLED, 30)
        assert (match.state.received, *match.state.stock) == match.chance.shuffle(under, 1, number)
        assert match.state.pile == (top,)
        assert in_order(GAME.all_cards(match.state)) == PACK
        play(match, f"{match.asked[0]} discard {match.state.received}")


def four_after_5h(*hands):
    match = table(*hands)
    play(match, "0 discard 5H", "2 pass", "3 pass")
    return match


def test_with_four_the_discard_must_be_taken():
    match = four_after_5h("5H 5H", "", "", "")
    assert moves(match, 1) == ["take"]
    assert refusal(match, "1 draw").reason == "WRONG_VERB"
    assert refusal(match, "1 show").reason == "NO_TWIN"


def test_with_four_neither_the_card_taken_nor_its_twin_is_discarded():
    match = four_after_5h("5H", "5H 9D", "", "")
    play(match, "1 take")
    assert refusal(match, "1 discard 5H").reason == "JUST_TAKEN"
    assert "discard 5H" not in moves(match, 1)
    assert "other than 5H" in GAME.prompt(match.state, 1).text
    play(match, "1 discard 9D")


def test_with_four_the_card_taken_may_be_discarded_to_go_out():
    match = four_after_5h("5H", GOES_OUT_FOR_13, "", "")
    play(match, "1 take")
    assert refusal(match, "1 discard 5H").reason == "JUST_TAKEN"
    play(match, "1 out 5H")
    assert match.standings.totals[1] == 13


def test_a_shown_twin_passes_the_card_to_a_player_who_must_take_it():
    match = four_after_5h("5H", "5H", "5S 5D", "5S 5D")
    hand = match.hand(1)
    assert moves(match, 1) == ["take", "show"]
    play(match, "1 show")
    assert (match.asked, moves(match, 2), match.hand(1)) == ([2], ["take"], hand)
    assert match.state.discards == 1
    for line in ("2 show", "2 pass", "2 bump 5S 5D"):
        assert refusal(match, line).reason == "WRONG_VERB"
    assert refusal(match, "3 bump 5S 5D").reason == "NOT_YOUR_TURN"
    play(match, "2 take")
    assert refusal(match, "2 discard 5H").reason == "JUST_TAKEN"
    play(match, "2 discard 5S")
    assert match.asked == [0, 1]


def test_a_twin_in_a_bumped_meld_may_be_shown():
    match = four_after_5h("5H", "5H 5S 5D", "", "")
    lay_face_up(match, 1, "5H 5S 5D")
    play(match, "1 show")
    assert match.asked == [2]


def test_the_joker_is_nobodys_twin():
    match = four_after_5h("5H 5H", "JK 5S 5D", "", "")
    lay_face_up(match, 1, "JK 5S 5D")
    assert refusal(match, "1 show").reason == "NO_TWIN"


def test_with_three_a_twin_cannot_be_shown():
    match = table("5H", "5H", "")
    play(match, "0 discard 5H", "2 pass")
    assert refusal(match, "1 show").reason == "WRONG_VERB"


def test_out_of_time_a_player_declines_draws_and_keeps_the_points():
    match = table("9S", SCORES_15.replace("9S", "2H"), "9H 9D", stock="KC")
    play(match, "0 discard 9S")
    made = []
    for seat in (2, 1, 1):
        made.append(str(move := GAME.timeout_move(match.state, seat)))
        match.play(seat, move)
    assert made == ["pass", "draw", "discard KC"]


def test_out_of_time_with_four_a_player_takes_and_discards_legally():
    match = four_after_5h("5H", GOES_OUT_FOR_13.replace("6H 6S 6D", "5H 6H 7H"), "", "")
    assert str(GAME.timeout_move(match.state, 1)) == "take"
    play(match, "1 take")
    move = GAME.timeout_move(match.state, 1)
    assert move.verb == "discard"
    assert spell(move.cards) != "5H"
