import pytest
from msgspec.structs import replace

from cardhall_games.cards import cards
from cardhall_games.chance import Chance
from cardhall_games.errors import BadSetup
from cardhall_games.match import Match
from cardhall_games.testing import play, refusal
from cardhall_games.woodward import GAME
from tests.games.woodward.tables import (
    HIGH_JUNK,
    JUNK,
    LAST_CONTRACT,
    LAY_LAST_CONTRACT,
    LAY_RUN_AND_SET,
    LOW_JUNK,
    SET_AND_RUN,
    TWO_SETS,
    after_drawing,
    cents,
    deal,
    pots,
    run_out_the_clock,
    sentences,
)

SHED_ALL_BUT_ONE = (f"0 {LAY_RUN_AND_SET}", "0 add 4H to 1", "0 add 3H to 1", "0 add 9H to 1")
WIN_THE_LAST_ROUND = ("0 draw", f"0 {LAY_LAST_CONTRACT}", "0 discard KD")


def with_no_stock(match):
    match.state = replace(match.state, stock=())
    return match


def test_the_stakes_are_paid_before_the_first_round():
    match = Match.start(GAME, 4, Chance(b"stakes"))
    assert (pots(match), cents(match)) == ((100, 20), (-30,) * 4)


def test_the_stakes_are_options():
    match = deal(TWO_SETS, JUNK, round=3, options={"main_stake": 0, "round_ante": 10_000})
    assert (pots(match), cents(match)) == ((0, 20_000), (-10_000,) * 2)


@pytest.mark.parametrize(("seats", "stock"), [(2, 83), (8, 23)])
def test_two_packs_give_ten_cards_each_an_upcard_and_the_stock(seats, stock):
    match = Match.start(GAME, seats, Chance(b"deal"))
    assert [len(match.hand(seat)) for seat in range(seats)] == [10] * seats
    assert (len(match.state.pile), len(match.state.stock)) == (1, stock)


@pytest.mark.parametrize("last_move", ["0 discard 10H", "0 add 10H to 1"])
def test_a_player_goes_out_with_or_without_a_last_discard(last_move):
    match = after_drawing(SET_AND_RUN, "10H", round=2, totals=[3, 4])
    play(match, *SHED_ALL_BUT_ONE, last_move)
    assert match.standings.totals == (3, 19)
    assert cents(match) == (-30 + 10 + 15 - 5, -30 - 15 - 5)


def test_the_end_of_a_round_is_explained_and_the_deal_passes_left():
    match = after_drawing(SET_AND_RUN, round=2)
    play(match, *SHED_ALL_BUT_ONE)
    assert sentences(play(match, "0 discard KH"))[1:6] == [
        "Ann goes out, and takes the round pot.",
        "Ann has no cards left, and scores nothing.",
        "Bo scores 15 points for AC 2H 3C 4S 6D 7C 10S JD QH KS, and pays Ann 15 cents.",
        "Ann wins round 2 and 25 cents: 10 from the round pot and 15 for the cards left in hand.",
        "Round 3: Ann deals.",
    ]
    view = GAME.view(match.state)
    assert match.asked == [1]
    assert "two runs" in view.middle.status
    assert [zone.name for zone in view.middle.zones] == ["stock", "discards"]


def test_the_lowest_total_takes_the_main_pot_and_the_balances_add_up_to_nothing():
    match = deal(
        LAST_CONTRACT, JUNK, LOW_JUNK, HIGH_JUNK, round=5, stock="KD", totals=[40, 9, 9, 9]
    )
    play(match, *WIN_THE_LAST_ROUND)
    assert match.is_over
    assert (match.standings.totals, match.standings.places) == ((40, 24, 20, 25), (4, 2, 1, 3))
    assert cents(match) == (32, -45, 59, -46)
    assert refusal(match, "1 draw").reason == "MATCH_OVER"


def test_a_tie_splits_the_main_pot_with_the_odd_cent_from_the_dealers_left():
    match = deal(LAST_CONTRACT, JUNK, LOW_JUNK, round=5, dealer=1, stock="KD KD", totals=[11, 0, 0])
    play(match, "2 draw", "2 discard KD", *WIN_THE_LAST_ROUND)
    assert match.standings.places == (1, 3, 1)
    assert cents(match) == (-30 + 15 + 26 + 37, -30 - 15, -30 - 11 + 38)


def test_an_empty_stock_is_made_anew_from_all_but_the_top_discard_only_when_needed():
    match = Match.start(GAME, 8, Chance(b"restock"))
    while match.state.stock or match.state.phase != "draw":
        run_out_the_clock(match)
    pile = match.state.pile
    assert len(pile) == 24
    reshuffle, _, drawn = run_out_the_clock(match)
    assert reshuffle.kind == "reshuffled"
    assert match.state.pile == pile[-1:]
    assert drawn.cards + match.state.stock == match.chance.shuffle(pile[:-1], 1, 1)


def test_with_no_card_to_draw_all_score_nobody_is_paid_and_the_pot_is_carried():
    match = with_no_stock(deal(TWO_SETS, JUNK))
    play(match, "0 take", "0 discard QC")
    assert "ends the round with no winner" in GAME.prompt(match.state, 1).text
    play(match, "1 draw")
    assert match.standings.totals == (19, 15)
    assert (pots(match), cents(match)) == ((50, 20), (-35, -35))


def test_after_round_five_a_pot_with_no_winner_joins_the_main_pot():
    match = with_no_stock(deal(TWO_SETS, JUNK, round=5))
    play(match, "0 draw")
    assert match.is_over
    assert (pots(match), cents(match)) == ((0, 0), (-30, 30))


def test_buying_can_use_up_every_card():
    match = Match.start(GAME, 8, Chance(b"greed"), {"buy_before_laying_down": True})
    while match.state.round == 1:
        if match.state.phase == "buy":
            match.play(match.asked[0], "buy")
        else:
            run_out_the_clock(match)
    assert "stalled" in [event.kind for event in match.events]
    assert pots(match) == (200, 40 + 23 * 5 + 40)


def pass_the_upcard_round(match, turns):
    for _ in range(turns):
        seat = match.asked[0]
        match.play(seat, "take")
        match.play(seat, "discard QC")


def test_a_round_has_no_winner_after_400_turns():
    match = deal(TWO_SETS, JUNK)
    pass_the_upcard_round(match, 399)
    assert GAME.view(match.state).middle.counter("turns_left") == 1
    pass_the_upcard_round(match, 1)
    assert (match.state.round, match.standings.totals) == (2, (19, 15))
    assert (pots(match), cents(match)) == ((50, 20), (-35, -35))


def test_going_out_on_the_400th_turn_still_wins():
    match = deal(LAST_CONTRACT, JUNK, round=5, dealer=0, stock="KD")
    pass_the_upcard_round(match, 399)
    play(match, *WIN_THE_LAST_ROUND)
    assert match.standings.totals == (0, 15)


def test_a_made_up_deal_with_no_upcard_keeps_its_stock():
    match = deal(TWO_SETS, JUNK, upcard=None, stock="8D")
    assert play(match, "0 draw")[-1].cards == cards("8D")


@pytest.mark.parametrize(
    ("hand", "keys"),
    [
        ("5H 5S", {}),
        (f"{TWO_SETS} 8D", {}),
        (TWO_SETS, {"round": 6}),
        (TWO_SETS, {"totals": [0, -1]}),
    ],
)
def test_a_made_up_deal_that_could_not_happen_is_refused(hand, keys):
    with pytest.raises(BadSetup) as error:
        deal(hand, JUNK, **keys)
    assert error.value.reason == "BAD_LAYOUT"
