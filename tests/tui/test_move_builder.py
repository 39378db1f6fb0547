"""How keys become a move, with prompts like those that the games give."""

import pytest

from cardhall.v1.cards_pb2 import Area, Choice, Prompt, Zone
from cardhall.v1.table_pb2 import Update
from cardhall_cli.failures import Failure
from cardhall_cli.tui.table.move_builder import MoveBuilder, cards_of, hand_cards
from cardhall_cli.tui.table.sorting import preferred_order
from cardhall_games.notation import read_move
from cardhall_games.registry import find_game
from cardhall_wire.games import game_to_wire
from cardhall_wire.moves import move_from_wire, move_to_wire

GAME = find_game("woodward")
DISCARD = Choice(verb="discard", min_cards=1, max_cards=1)
ADD = Choice(verb="add", min_cards=1, max_cards=1, targets=[2, 3, 12])
LAY = Choice(verb="lay", min_cards=7, max_cards=7, group_sizes=[3, 4])
LAYING = "lay 5H 5H 5D / 9C 10C 2H QC"


def draft_for(hand, choices, *legal):
    moves = [move_to_wire(read_move(GAME, text)) for text in legal]
    builder = MoveBuilder(game_to_wire(GAME).verbs)
    builder.set_hand(hand_cards(hand.split()))
    builder.set_prompt(Prompt(id="1", choices=choices, legal_moves=moves, suggestion=moves[0]))
    return builder


def toggle(builder, *cards):
    for card in cards:
        builder.cursor = [each.card for each in builder.hand].index(card)
        builder.toggle()


def written(builder):
    return str(move_from_wire(builder.move))


@pytest.fixture
def adding():
    legal = ("add 8C to 3", "add 2H to 2", "add 2H to 12 low", "discard 8C", "discard KS")
    return draft_for("8C KS 2H", [ADD, DISCARD], *legal)


@pytest.fixture
def laying():
    return draft_for("5H 5H 5D 9C 10C JC QC 2H", [LAY, DISCARD], LAYING, "discard 5H", "discard JC")


def test_a_picked_card_goes_where_it_fits_and_is_otherwise_discarded(adding):
    toggle(adding, "8C")
    assert written(adding) == "add 8C to 3"
    toggle(adding, "KS")
    assert written(adding) == "discard KS"


def test_naming_another_verb_keeps_the_card(adding):
    toggle(adding, "8C")
    adding.choose(DISCARD)
    assert written(adding) == "discard 8C"


def test_a_target_of_two_digits_is_typed_and_a_modifier_added(adding):
    toggle(adding, "2H")
    assert adding.targets == [2, 12]
    adding.type_digit("1")
    adding.type_digit("2")
    adding.modifier = "low"
    assert written(adding) == "add 2H to 12 low"
    adding.type_digit("2")
    assert adding.target == 2


def test_a_card_taken_out_of_a_group_leaves_its_place_to_the_next(laying):
    assert written(laying) == LAYING
    toggle(laying, "2H", "JC")
    assert written(laying) == "lay 5H 5H 5D / 9C 10C JC QC"


def test_full_groups_say_so_and_stay_as_they_were(laying):
    with pytest.raises(Failure, match="every place is filled"):
        toggle(laying, "JC")
    assert written(laying) == LAYING


def test_a_suggestion_can_be_dropped_for_a_discard_and_brought_back(laying):
    laying.cursor = 5
    laying.choose(DISCARD)
    assert written(laying) == "discard JC"
    laying.choose(LAY)
    assert written(laying) == LAYING


def test_a_pick_and_the_cursor_follow_their_card_through_a_sort(adding):
    toggle(adding, "KS")
    adding.set_hand(hand_cards(["2H", "8C", "KS"]))
    assert (written(adding), adding.cursor) == ("discard KS", 2)


def test_an_older_servers_hand_is_split_by_suit_in_the_games_order():
    update = Update(private_view=Area(zones=[Zone(cards=["JK", "3H", "AC", "2C", "2H"])]))
    assert cards_of(preferred_order(update, "rank")) == ["JK", "3H", "AC", "2C", "2H"]
    assert cards_of(preferred_order(update, "suit")) == ["AC", "2C", "3H", "2H", "JK"]
