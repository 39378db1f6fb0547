import pytest

from cardhall_games.cards import cards
from cardhall_games.testing import play, refusal
from cardhall_games.woodward import GAME
from tests.games.woodward.tables import (
    HIGH_JUNK,
    JUNK,
    LAY_TWO_SETS,
    LOW_JUNK,
    TWO_SETS,
    cents,
    deal,
    pots,
    run_out_the_clock,
    sentences,
)

(QC,) = cards("QC")


def open_table(*, options=(), **keys):
    """Four players, any of whom may buy."""
    options = {"buy_before_laying_down": True, **dict(options)}
    return deal(TWO_SETS, JUNK, LOW_JUNK, HIGH_JUNK, options=options, **keys)


def test_only_those_who_have_laid_down_are_asked():
    match = deal(TWO_SETS, JUNK, LOW_JUNK, HIGH_JUNK)
    play(match, "0 draw", f"0 {LAY_TWO_SETS}", "0 discard KC", "1 draw", "1 discard KS", "2 draw")
    assert match.asked == [0]
    assert refusal(match, "3 buy").reason == "NOT_YOUR_TURN"


def test_whoever_discarded_the_card_is_not_asked():
    match = open_table()
    play(match, "0 take", "0 discard KC", "1 draw")
    assert match.asked == [2, 3]


def test_nobody_discarded_the_upcard_so_the_dealer_may_buy_it():
    match = open_table()
    play(match, "0 draw")
    assert match.asked == [1, 2, 3]


def test_of_two_players_one_can_buy_only_the_upcard():
    match = deal(TWO_SETS, JUNK, options={"buy_before_laying_down": True})
    play(match, "0 draw", "1 buy", "0 discard KC", "1 draw")
    assert match.asked == [1]


def test_nothing_is_sold_when_the_player_takes_the_discard():
    match = open_table()
    play(match, "0 take")
    assert match.asked == [0]


@pytest.mark.parametrize(("number", "asked"), [(2, [1, 2, 3]), (4, [1, 2, 3]), (5, [0])])
def test_there_is_no_buying_in_round_five(number, asked):
    match = open_table(round=number)
    play(match, "0 draw")
    assert match.asked == asked


def test_the_player_in_turn_has_the_card_but_waits_for_every_answer():
    match = open_table()
    play(match, "0 draw", "1 buy", "2 pass")
    assert len(match.hand(0)) == 11
    assert refusal(match, "0 discard KC").reason == "NOT_YOUR_TURN"
    assert refusal(match, "1 pass").reason == "NOT_YOUR_TURN"
    assert refusal(match, "3 take").reason == "WRONG_VERB"


def test_no_answer_shows_until_all_are_in():
    match = open_table()
    play(match, "0 draw")
    before = GAME.view(match.state)
    assert play(match, "1 buy", "3 buy") == []
    assert GAME.view(match.state) == before
    assert sentences(play(match, "2 pass")) == ["Bo buys QC for 5 cents."]


def test_the_first_clockwise_from_the_player_in_turn_gets_it_and_alone_pays():
    match = open_table(dealer=1)
    play(match, "2 draw", "0 buy", "1 buy", "3 buy")
    assert [QC in match.hand(seat) for seat in range(4)] == [False, False, False, True]
    assert cents(match) == (-30, -30, -30, -35)
    assert pots(match) == (100, 25)


def test_one_card_is_sold_with_no_penalty_card_and_the_turn_does_not_move():
    match = open_table()
    play(match, "0 draw", "1 pass", "2 pass", "3 pass", "0 discard KC", "1 draw", "2 pass", "3 buy")
    assert sorted(match.hand(3)) == sorted(cards(f"{HIGH_JUNK} KC"))
    assert GAME.view(match.state).middle.cards("discards") == (QC,)
    assert match.asked == [1]
    play(match, "1 discard KS")
    assert match.asked == [2]


@pytest.mark.parametrize("price", [0, 10_000])
def test_the_price_is_an_option_and_no_balance_is_too_low_to_pay_it(price):
    match = open_table(options={"buy_price": price})
    play(match, "0 draw", "1 buy", "2 pass", "3 pass")
    assert (cents(match)[1], pots(match)[1]) == (-30 - price, 20 + price)


def test_out_of_time_never_buys():
    match = open_table()
    play(match, "0 draw", "1 pass", "2 pass")
    assert sentences(run_out_the_clock(match)) == ["Nobody buys QC."]
