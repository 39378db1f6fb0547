import pytest

from cardhall_bots.woodward import easy
from cardhall_games.testing import play
from tests.bots.woodward.choosing import choice, choices, play_turn
from tests.games.woodward.tables import JUNK, LAY_TWO_SETS, TWO_SETS, after_drawing, deal

TWO_PAIRS = "KS KD 5H 5S AC 3D 7C 8H 9S 10D"


@pytest.mark.parametrize(
    ("upcard", "move"), [("KC", "take"), ("5C", "take"), ("2C", "take"), ("7H", "draw")]
)
def test_easy_takes_a_discard_that_leaves_fewer_cards_missing(upcard, move):
    assert choice(easy, deal(TWO_PAIRS, JUNK, upcard=upcard)) == move


@pytest.mark.parametrize(("discard", "move"), [("9H", "take"), ("2H", "take"), ("KS", "draw")])
def test_once_down_easy_takes_a_discard_that_fits_a_meld(discard, move):
    match = deal(TWO_SETS, JUNK, stock="KH 9H")
    play(match, "0 draw", f"0 {LAY_TWO_SETS}", "0 discard KH", "1 draw", f"1 discard {discard}")
    assert choice(easy, match) == move


def test_easy_discards_the_dearest_card_that_the_contract_can_spare():
    assert choices(easy, after_drawing(TWO_PAIRS, "JC")) == {"discard JC"}


def test_easy_breaks_ties_at_random():
    match = after_drawing("KS KD 5H 5S AC 3D JC JH 9S 10D", "5D")
    assert choices(easy, match) == {"discard KD", "discard KS"}


def test_easy_lays_down_and_adds_all_that_it_can_wilds_too():
    moves = play_turn(easy, after_drawing("5H 5S 5D 9S 9C 9D 9H 2C QD JC", "4C"))
    assert [move.split(" to ")[0] for move in moves[1:]] == ["add 9S", "add 2C", "discard QD"]


def test_easy_never_buys():
    match = deal(JUNK, TWO_PAIRS, upcard="2C", options={"buy_before_laying_down": True})
    play(match, "0 draw")
    assert choice(easy, match) == "pass"
