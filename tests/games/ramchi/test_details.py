"""What a client gets as data: payments, combinations, the end of a deal, and help with a move."""

import pytest

from cardhall_games.cards import cards, spell
from cardhall_games.errors import IllegalMove
from cardhall_games.events import CardSet
from cardhall_games.movements import Movement, Payment
from cardhall_games.moves import Move
from cardhall_games.ramchi import GAME
from cardhall_games.testing import play
from cardhall_text.text import Renderer
from tests.games.ramchi.tables import arranging, holding, shown

# Seat 0 wins round 1 with its aces, and seat 1 wins round 2 with its straight.
HANDS = ("AS AH AD / 4H 9H KH", "7S 8S 9S / 2C 3H 5S", "4C 9D KS")


class AsFirstSeat(Renderer):
    def player(self, player):
        return "ABC"[player.seat], player.seat == 0


def of_kind(match, kind):
    return [event for event in match.events if event.kind == kind]


def arrange(text, modifier=""):
    return Move("arrange", tuple(map(cards, text.split("/"))), modifier=modifier)


def missing(match, text):
    (choice,) = GAME.prompt(match.state, 0).choices
    return GAME.missing(match.state, 0, choice, arrange(text))


def test_each_round_has_its_payments_and_a_seat_with_nothing_left_pays_none():
    match = shown(*HANDS, totals=[50, 50, 1])
    assert [event.payments for event in of_kind(match, "won_round")] == [
        (Payment(1, 0, 1), Payment(2, 0, 1)),
        (Payment(0, 1, 2),),
    ]


def test_what_was_shown_and_what_scored_are_data():
    match = shown(*HANDS)
    kinds = {
        (event.seat, event.target): each.combination
        for event in of_kind(match, "showed")
        for each in event.sets
    }
    assert kinds == {
        (0, 1): "three_of_a_kind",
        (1, 1): "straight_flush",
        (2, 1): "unrelated",
        (0, 2): "flush",
        (1, 2): "straight",
    }
    assert [event.sets for event in of_kind(match, "scored")] == [
        (CardSet("three aces", cards("AD AH AS"), 2, "three_of_a_kind"),),
        (CardSet("straight, Ramchi", cards("2C 3H 5S"), 4, "straight"),),
        (),
    ]


def test_a_deal_ends_with_its_combinations_on_the_table_and_the_other_cards_unseen():
    match = shown(*HANDS, options={"deals": 2})
    end = GAME.view(of_kind(match, "deal_ended")[0].end_state)
    assert [area.counter("total") for area in end.seats] == [50, 53, 47]
    assert [(zone.role, spell(zone.cards), zone.combination) for zone in end.seats[0].zones] == [
        ("hand", "", ""),
        ("meld", "AD AH AS", "three_of_a_kind"),
        ("meld", "4H 9H KH", "flush"),
    ]
    assert of_kind(match, "scored")[0].movements == (Movement("0.hand", "aside", hidden=11),)


def test_four_of_a_kind_is_paid_and_shown_as_data():
    match = holding("9D 9C 9H 9S", "", "", upcard="2D", totals=[50, 50, 1])
    (event,) = of_kind(match, "four_of_a_kind")
    assert event.payments == (Payment(1, 0, 2), Payment(2, 0, 1))
    assert event.sets == (CardSet("four nines", cards("9D 9C 9H 9S"), 3, "four_of_a_kind"),)


def test_an_arrangement_that_waits_only_marks_cards_in_the_hand():
    match = arranging(*HANDS)
    play(match, "0 arrange AS AH AD")
    private = GAME.private_view(match.state, 0)
    assert [zone.role for zone in private.zones] == ["hand", "mark"]
    assert private.status_id == "waiting"


def test_each_group_says_what_its_round_pays_and_fewer_groups_will_do():
    (choice,) = GAME.prompt(arranging(*HANDS).state, 0).choices
    assert choice.up_to
    assert choice.group_labels[0] == "Round 1: 1 chip from each"
    assert choice.group_labels[4] == "Round 5: 5 chips from each"


def test_only_an_offer_to_stop_is_grave():
    state = arranging(*HANDS).state
    assert GAME.is_grave(state, 0, arrange("AS AH AD", "stop"))
    assert not GAME.is_grave(state, 0, arrange("AS AH AD"))


def test_half_a_combination_is_offered_only_the_cards_that_complete_it():
    lacking = missing(arranging(HANDS[0], "AC", ""), "4H 9H KH / AS AH")
    assert (lacking.text, lacking.card_count) == ("pick 1 more card for group 2", 1)
    assert lacking.candidates == cards("AD")


@pytest.mark.parametrize(
    ("half", "why"),
    [
        ("AD 4H / AS AH", "make no combination with AS AH"),
        ("AS AH KH / 4H", "a pair with an odd card"),
    ],
)
def test_half_an_arrangement_that_cannot_work_is_refused_at_once(half, why):
    with pytest.raises(IllegalMove, match=why):
        missing(arranging(HANDS[0], "AC", ""), half)


def test_a_hand_sorts_into_the_combinations_that_the_clock_would_make():
    state = arranging(*HANDS).state
    orders = {order.name: order.groups for order in GAME.hand_orders(state, 0)}
    assert list(orders) == ["rank", "suit", "meld"]
    assert orders["meld"][0] == cards("AD AH AS")
    assert orders["meld"][:-1] == GAME.timeout_move(state, 0).groups


def test_the_reader_is_called_you():
    said = [AsFirstSeat().render(event.text) for event in shown(*HANDS).events]
    assert "You win round 1, and take 2 chips." in said
    assert "B wins round 2, and takes 4 chips." in said
    assert "You win round 1: even." in said
