import pytest

from cardhall_games.cards import Card, cards
from cardhall_games.end320 import GAME
from cardhall_games.end320.house_rules import HouseRules
from cardhall_games.testing import play, refusal
from tests.games.end320.tables import RANKED, check_round, table, told


def first_to_discard(hand, **keys):
    match = table(hand, "QS QH QD JS JH JD", stock="2C 4C 6C 8C 10D 10C", **keys)
    check_round(match)
    return match


def holds(match, seat, hand):
    return sorted(match.hand(seat)) == sorted(cards(hand))


def add_on(match):
    return str(GAME.view(match.state).middle.cards("pile")[0])


@pytest.mark.parametrize(
    ("choice", "left_out"),
    [("even", "AC AS 3C 3S 5C 5S 7C 7S 9C 9S"), ("odd", "AC AS 4C 4S 6C 6S 8C 8S 10C 10S")],
)
def test_only_ten_black_cards_are_no_draw_cards(choice, left_out):
    rules = HouseRules.of(GAME.settle_options(2, {"draw_cards": choice}))
    assert tuple(card for card in Card if not rules.is_draw_card(card)) == cards(left_out)


def test_any_one_card_may_be_swapped():
    match = first_to_discard("9C 9H 3S 7S KS KH")
    play(match, "0 discard 9C")
    assert holds(match, 0, "2C 9H 3S 7S KS KH")
    assert (add_on(match), match.asked) == ("9C", [1])


def test_a_draw_card_may_lead_all_six_and_the_last_becomes_the_add_on_card():
    match = first_to_discard("9C 9H 3S 7S KS KH")
    play(match, "0 discard 9H KS 9C KH 7S 3S")
    assert holds(match, 0, "2C 4C 6C 8C 10D 10C")
    assert add_on(match) == "3S"


@pytest.mark.parametrize("five", ["5S", "5H", "JK"])
def test_a_five_turns_a_new_add_on_card_before_the_draw(five):
    match = first_to_discard(f"{five} 9H 3S 7S KS KH")
    play(match, f"0 five {five}")
    assert holds(match, 0, "4C 9H 3S 7S KS KH")
    assert add_on(match) == "2C"


def test_a_five_may_also_be_simply_swapped():
    match = first_to_discard("5S 9H 3S 7S KS KH")
    play(match, "0 discard 5S")
    assert add_on(match) == "5S"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("discard 9C 9H", "NOT_A_DRAW_CARD"),
        ("discard 5S JK", "NOT_A_DRAW_CARD"),
        ("discard 9H 9H", "CARD_NOT_HELD"),
        ("discard JK JK", "CARD_NOT_HELD"),
        ("discard QS", "CARD_NOT_HELD"),
        ("five 5H", "CARD_NOT_HELD"),
        ("five 9H", "NOT_A_FIVE"),
        ("five 5S JK", "NOT_A_FIVE"),
        ("stand", "MUST_DISCARD"),
        ("fold", "WRONG_VERB"),
        ("check", "WRONG_VERB"),
    ],
)
def test_a_wrong_discard_is_refused(move, reason):
    assert refusal(first_to_discard("9C 9H 5S JK KS KH"), f"0 {move}").reason == reason


def test_odd_draw_cards_replace_the_even_ones():
    match = first_to_discard("9C 4S 5S 7S KS KH", draw_cards="odd")
    assert "2, 3, 5, 7, 9, picture" in refusal(match, "0 discard 4S 9C").message
    play(match, "0 discard 9C 4S")


def test_standing_keeps_the_hand_and_the_add_on_card():
    match = first_to_discard("9C 9H 3S 7S KS KH", may_stand=True)
    play(match, "0 stand")
    assert holds(match, 0, "9C 9H 3S 7S KS KH")
    assert (add_on(match), match.asked) == ("7C", [1])


def test_a_hand_with_no_draw_card_is_offered_only_a_swap():
    match = first_to_discard("9C 9S 3S 7S AS AC")
    assert [(each.verb, each.max_cards) for each in GAME.prompt(match.state, 0).choices] == [
        ("discard", 1)
    ]
    assert len(list(GAME.moves(match.state, 0))) == 6


def test_a_drawn_card_is_told_only_to_its_player():
    match = first_to_discard("9C 9H 3S 7S KS KH")
    events = play(match, "0 discard 9H 3S")
    assert told(each for each in events if each.is_seen_by(1)) == [
        "A discards 9H 3S.",
        "A draws 2.",
    ]
    assert GAME.private_view(match.state, 0).cards("new") == cards("4C 2C")


def throw(match, count):
    seat = match.asked[0]
    hand = sorted(match.hand(seat), key=match.state.rules.is_draw_card, reverse=True)
    return play(match, f"{seat} discard {' '.join(map(str, hand[:count]))}")


def down_to_a_stock_of(size):
    """Seat 3 has folded, and seat 0 is to discard."""
    match = table(*RANKED, rounds=3)
    play(match, "0 check", "1 check", "2 check", "3 fold")
    for count in (6, 6, 6, 11 - size - 3, 2, 1):
        check_round(match)
        throw(match, count)
    check_round(match)
    assert len(match.state.stock) == size
    return match


def test_the_stock_is_not_made_anew_until_a_card_is_needed():
    match = down_to_a_stock_of(2)
    assert "reshuffled" not in [event.kind for event in throw(match, 2)]
    assert "reshuffled" in [event.kind for event in throw(match, 1)]


def test_an_empty_stock_is_made_of_every_discard_but_the_top_one():
    match = down_to_a_stock_of(2)
    last_two, pile = match.state.stock, match.state.pile
    thrown = throw(match, 4)[0].cards
    fresh = match.chance.shuffle(pile + thrown[:-1], 1, 1)
    assert sorted(match.state.drawn[0]) == sorted(last_two + fresh[:2])
    assert (match.state.stock, match.state.pile) == (fresh[2:], thrown[-1:])
    assert not set(fresh) & set(cards(RANKED[3]))


@pytest.mark.parametrize(
    ("hand", "options", "swapped"),
    [
        ("AS 8H KS 9C 3D 4H", {}, "3D"),
        ("AS AH AC AD 9S 8H", {}, "AD"),
        ("AS AH AC AD JK 2D", {"may_stand": True}, "2D"),
        ("AS 8H KS 9C 3D 4H", {"end_hand": 1}, "3D"),
    ],
)
def test_out_of_time_swaps_a_card_that_leaves_the_most_points(hand, options, swapped):
    match = first_to_discard(hand, **options)
    assert str(GAME.timeout_move(match.state, 0)) == f"discard {swapped}"
