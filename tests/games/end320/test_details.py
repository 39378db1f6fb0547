"""What a client gets as data: payments, movements, the end of a deal, and help with a move."""

import pytest

from cardhall_games.cards import cards, spell
from cardhall_games.end320 import GAME
from cardhall_games.events import CardSet
from cardhall_games.movements import Movement, Payment
from cardhall_games.moves import Move
from cardhall_games.notation import read_move
from cardhall_games.testing import play
from cardhall_text.text import Renderer
from tests.games.end320.tables import RANKED, check_round, ranked, stand_round, table


class AsFirstSeat(Renderer):
    def player(self, player):
        return "ABCD"[player.seat], player.seat == 0


def of_kind(events, kind):
    return [event for event in events if event.kind == kind]


def choices(match):
    return {choice.verb: choice for choice in GAME.prompt(match.state, match.asked[0]).choices}


def is_grave(match, text):
    return GAME.is_grave(match.state, match.asked[0], read_move(GAME, text))


def test_every_chip_that_moves_is_a_payment():
    match = ranked(10, 30, 50)
    play(match, "0 allin", "1 allin", "2 allin")
    stand_round(match)
    assert [payment for event in match.events for payment in event.payments] == [
        *(Payment(seat, "pot", 5) for seat in range(3)),
        Payment(0, "pot", 5),
        Payment(1, "pot", 25),
        Payment(2, "pot", 45),
        Payment("pot", 2, 20),
        Payment("pot", 0, 30),
        Payment("pot", 1, 40),
    ]
    assert [event.target for event in of_kind(match.events, "won_pot")] == [1, 2]


def test_a_showdown_ends_with_the_hands_on_show_and_the_chips_before_the_next_ante():
    match = ranked(100, 100, 100, deals=2)
    play(match, "0 bet 10", "1 call", "2 fold")
    events = stand_round(match)
    end = GAME.view(of_kind(events, "deal_ended")[0].end_state)
    assert (end.deal, end.phase, end.middle.counters) == (1, "showdown", ())
    assert [area.counter("total") for area in end.seats] == [120, 85, 95]
    winner, loser = cards("AS AH KS KH KC KD"), cards(RANKED[1])
    assert [area.cards("shown") for area in end.seats] == [winner, loser, ()]
    assert [area.counter("points") for area in end.seats] == [167, 65, 0]
    assert [area.status_id for area in end.seats] == ["", "", "folded"]
    assert [event.sets for event in of_kind(events, "scored")] == [
        (CardSet("167 points (40 x 4 + 7) as a 4-card hand", winner, 167),),
        (CardSet("65 points (58 + 7) as a 6-card hand", loser, 65),),
        (),
    ]


def test_a_hand_that_wins_without_showing_stays_hidden_at_the_end():
    match = ranked(100, 100, deals=2)
    events = play(match, "0 bet 10", "1 fold")
    end = GAME.view(of_kind(events, "deal_ended")[0].end_state)
    assert [area.counter("total") for area in end.seats] == [105, 95]
    assert not any(zone.cards for area in end.seats for zone in area.zones)
    assert not any(area.facts or area.counter("points") for area in end.seats)
    assert not any(event.sets for event in events)


def test_a_five_shows_the_new_add_on_card_but_not_the_card_drawn():
    match = table(RANKED[2], RANKED[1], stock="KC 2D")
    check_round(match)
    events = play(match, "0 five 5S")
    assert [(event.private, *event.movements) for event in events] == [
        (False, Movement("0.hand", "pile", cards("5S"))),
        (False, Movement("stock", "pile", cards("KC"))),
        (False, Movement("stock", "0.hand", hidden=1)),
        (True, Movement("stock", "0.hand", cards("2D"))),
    ]


def test_the_round_the_statuses_and_the_arithmetic_are_data():
    match = ranked(20, 100, 100, 100, rounds=2)
    play(match, "0 allin", "1 fold")
    view = GAME.view(match.state)
    assert (view.middle.status_id, dict(view.middle.facts)) == ("round", {"round": 1, "rounds": 2})
    assert [area.status_id for area in view.seats] == ["all_in", "folded", "", ""]
    facts = dict(GAME.private_view(match.state, 0).facts)
    assert facts == {"doubled": 40, "doublings": 2, "added_last": 7}


def test_a_fold_is_grave_only_when_a_check_is_free():
    match = ranked(100, 100)
    assert [verb for verb, choice in choices(match).items() if choice.grave] == ["allin", "fold"]
    assert is_grave(match, "fold")
    assert not is_grave(match, "check")
    play(match, "0 bet 10")
    assert [verb for verb, choice in choices(match).items() if choice.grave] == ["allin"]
    assert not is_grave(match, "fold")


@pytest.mark.parametrize(
    ("bet", "move", "grave"),
    [
        (10, "call", False),
        (10, "raise 44", False),
        (10, "raise 45", True),
        (10, "allin", True),
        (44, "call", False),
        (45, "call", True),
        (80, "call", True),
    ],
)
def test_any_move_that_takes_every_chip_is_grave(bet, move, grave):
    match = ranked(100, 50)
    play(match, f"0 bet {bet}")
    assert is_grave(match, move) == grave
    assert choices(match)["call"].grave == (bet >= 45)


def test_a_raise_that_can_only_be_all_in_is_a_grave_choice_and_fixed_costs_are_prices():
    match = ranked(100, 50)
    play(match, "0 bet 30")
    offered = {verb: (choice.price, choice.grave) for verb, choice in choices(match).items()}
    assert offered == {
        "call": (30, False),
        "raise": (0, True),
        "allin": (45, True),
        "fold": (0, False),
    }


def test_only_fives_and_jokers_can_be_picked_for_a_five():
    match = table("JK AS 8D KH 5C 3S", RANKED[1])
    check_round(match)
    five = choices(match)["five"]
    assert GAME.pickable(match.state, 0, five).cards == cards("JK 5C")
    assert GAME.missing(match.state, 0, five, Move("five")).card_count == 1
    assert not is_grave(match, "five 5C")


def test_a_hand_sorts_by_worth_by_rank_and_by_suit():
    orders = GAME.hand_orders(table("3S KH 8D AS 5H JK", RANKED[1]).state, 0)
    assert {order.name: " / ".join(map(spell, order.groups)) for order in orders} == {
        "usual": "JK AS / 8D / KH 5H 3S",
        "rank": "JK AS KH 8D 5H 3S",
        "suit": "8D / KH 5H / AS 3S / JK",
    }


def test_the_reader_is_called_you():
    match = ranked(20, 100)
    events = [*play(match, "0 allin", "1 call"), *stand_round(match)]
    said = [AsFirstSeat().render(event.text) for event in events]
    assert said[:3] == ["You bet 15 and are all in.", "B calls 15.", "You keep all six cards."]
    assert "You show 167 points (40 x 4 + 7) as a 4-card hand, and win 20." in said
