import pytest

from cardhall_games.cards import cards, spell
from cardhall_games.notation import read_move
from cardhall_games.testing import play, refusal
from cardhall_games.woodward import GAME
from tests.games.woodward.tables import (
    JUNK,
    LAST_CONTRACT,
    LAY_OTHER_SETS,
    LAY_RUN_AND_SET,
    LAY_TWO_SETS,
    LOW_JUNK,
    OTHER_SETS,
    SET_AND_RUN,
    TWO_SETS,
    after_drawing,
    deal,
    meld,
    run_out_the_clock,
    sentences,
)


def with_run(run, others):
    """Seat 0 has laid a run as meld 1 and nines as meld 2, and holds three other cards and KC."""
    match = after_drawing(f"{run} 9S 9C 9D {others}", "KC", round=2)
    play(match, f"0 lay {run} / 9S 9C 9D")
    return match


def verbs(match):
    return [choice.verb for choice in GAME.prompt(match.state, match.asked[0]).choices]


def test_the_dealers_left_begins_and_play_goes_clockwise():
    match = deal(TWO_SETS, JUNK, LOW_JUNK, dealer=1)
    assert match.asked == [2]
    play(match, "2 draw", "2 discard JS")
    assert match.asked == [0]


@pytest.mark.parametrize("move", ["discard KC", LAY_TWO_SETS, "add KC to 1", "buy", "pass"])
def test_a_turn_begins_with_a_card(move):
    assert refusal(deal(TWO_SETS, JUNK), f"0 {move}").reason == "WRONG_VERB"


@pytest.mark.parametrize("move", ["draw", "take", "buy", "pass"])
def test_a_turn_brings_only_one_card(move):
    assert refusal(after_drawing(TWO_SETS), f"0 {move}").reason == "WRONG_VERB"


def test_the_card_just_taken_may_be_discarded():
    match = deal(TWO_SETS, JUNK)
    play(match, "0 take", "0 discard QC", "1 take")
    assert sorted(match.hand(1)) == sorted(cards(f"{JUNK} QC"))


def test_only_the_drawer_learns_the_card_and_sees_it_marked():
    match = after_drawing(TWO_SETS, "8D")
    assert "8D" in sentences(match.history(0))[-1]
    assert sentences(match.history(1))[-1] == "Ann draws from the stock."
    assert GAME.private_view(match.state, 0).cards("new") == cards("8D")
    play(match, "0 discard KC")
    assert GAME.private_view(match.state, 0).cards("new") == ()


def test_a_player_who_holds_the_contract_need_not_lay_it_down():
    match = after_drawing(TWO_SETS)
    assert verbs(match) == ["lay", "discard"]
    play(match, "0 discard 5H")
    assert match.asked == [1]


@pytest.mark.parametrize(
    ("number", "lay"),
    [
        (1, "9S 9C 9D"),
        (1, "9S 9C 9D 4D 4D 4C"),
        (1, "9S 9C 9D 9H / 4D 4D 4C"),
        (1, "9S 9C / 4D 4D 4C"),
        (1, "5H 6H 7H 8H / 9S 9C 9D"),
        (2, "9S 9C 9D / 4D 4D 4C"),
        (2, "5H 6H 7H 8H 9H / 9S 9C 9D"),
        (2, "5H 6H 7H 8H / 9S 9C 9D / 4D 4D 4C"),
        (4, "9S 9C 9D / 4D 4D 4C"),
        (5, "5H 6H 7H 8H / 9S 9C 9D"),
    ],
)
def test_the_contract_is_laid_whole_and_at_exactly_its_sizes(number, lay):
    match = after_drawing(LAST_CONTRACT, "9H", round=number)
    assert refusal(match, f"0 lay {lay}").reason == "WRONG_CONTRACT"


@pytest.mark.parametrize(
    ("lay", "reason"),
    [
        ("6H 7H 8H / 9S 9C 9D 2C", "NOT_A_SET"),
        ("9S 9C 9D 2C / 6H 7H 8H", "NOT_A_RUN"),
        ("2C 2D 2S / 6H 7H 8H 9H", "ALL_WILD"),
        ("9S 9C 9H / 6H 7H 8H 9H", "CARD_NOT_HELD"),
        ("9S 9C 9D / 5H 6H 7H 8H", "CARD_NOT_HELD"),
    ],
)
def test_each_meld_must_be_sound_and_held(lay, reason):
    match = after_drawing("6H 7H 8H 9H 9S 9C 9D 2C 2D 2S", round=2)
    assert refusal(match, f"0 lay {lay}").reason == reason


def test_two_sets_may_share_a_rank():
    match = after_drawing("9S 9S 9C 9C 9D 9D 3H 4H 5H 6H")
    play(match, "0 lay 9S 9C 9D / 9D 9C 9S")
    assert meld(match, 1).cards == meld(match, 2).cards


def test_melds_are_numbered_in_the_order_laid():
    for lay, names in ("5H 6H 7H 8H / 9S 9C 9D", "run set"), ("9S 9C 9D / 5H 6H 7H 8H", "set run"):
        match = after_drawing(SET_AND_RUN, round=2)
        play(match, f"0 lay {lay}")
        assert [meld(match, 1).name, meld(match, 2).name] == names.split()


def test_the_order_within_a_set_changes_nothing():
    one, other = (after_drawing("5H 5S 2D 9S 9C 9D KC KD QD JC") for _ in range(2))
    assert play(one, "0 lay 2D 5H 5S / 9S 9C 9D") == play(other, "0 lay 5S 2D 5H / 9D 9S 9C")
    assert one.state == other.state


def test_no_further_melds_are_started():
    match = after_drawing(TWO_SETS)
    play(match, f"0 {LAY_TWO_SETS}")
    assert refusal(match, "0 lay KC KD KH").reason == "ALREADY_DOWN"


def test_only_a_player_who_is_down_may_add_and_then_to_anyones_melds():
    match = deal(TWO_SETS, OTHER_SETS, stock="KH 9H")
    play(match, "0 draw", f"0 {LAY_TWO_SETS}", "0 discard KH", "1 draw")
    assert refusal(match, "1 add 9H to 2").reason == "NOT_DOWN"
    play(match, f"1 {LAY_OTHER_SETS}", "1 add 9H to 2")
    assert (spell(meld(match, 2).cards), meld(match, 2).seat) == ("9D 9C 9H 9S", 0)
    assert (meld(match, 3).label, meld(match, 3).seat) == ("Sevens", 1)


def test_a_run_takes_one_card_and_then_the_next_in_one_turn():
    match = with_run("5H 6H 7H 8H", "4H 3H 9H")
    assert refusal(match, "0 add 3H to 1").reason == "DOES_NOT_FIT"
    play(match, "0 add 4H to 1", "0 add 3H to 1")
    assert spell(meld(match, 1).cards) == "3H 4H 5H 6H 7H 8H"


@pytest.mark.parametrize(("target", "sizes"), [(1, [5, 3]), (2, [4, 4])])
def test_a_card_that_fits_two_melds_goes_only_where_the_player_says(target, sizes):
    match = with_run("5H 6H 7H 8H", "4H 3H 9H")
    play(match, f"0 add 9H to {target}")
    assert [len(meld(match, number).cards) for number in (1, 2)] == sizes


@pytest.mark.parametrize(
    ("run", "add", "label"),
    [
        ("5H 6H 7H 8H", "2C to 1", "Run 2C=9H"),
        ("5H 6H 7H 8H", "2C to 1 high", "Run 2C=9H"),
        ("5H 6H 7H 8H", "2C to 1 low", "Run 2C=4H"),
        ("10H JH QH KH", "2C to 1", "Run 2C=9H"),
        ("3C 4C 5C 6C", "2C to 1", "Run 2C=7C"),
        ("3C 4C 5C 6C", "2C to 1 low", "Run"),
    ],
)
def test_a_wild_goes_high_if_it_can_unless_told_otherwise(run, add, label):
    match = with_run(run, "2C AS AS")
    play(match, f"0 add {add}")
    assert meld(match, 1).label == label


@pytest.mark.parametrize(
    ("run", "add"),
    [
        ("10H JH QH KH", "2C to 1 high"),
        ("10H JH QH KH", "AH to 1"),
        ("AH 2D 3H 4H", "2C to 1 low"),
        ("AC 2D 3C 4C", "KC to 1"),
        ("3H 4H 5H 6H", "AH to 1"),
        ("3H 4H 5H 6H", "7H to 1 low"),
        ("3S 4S 5S 6S", "7H to 1"),
        ("4H 5H 6H 2D", "7H to 1"),
        ("4H 5H 6H 2D", "7H to 2"),
    ],
)
def test_a_card_that_does_not_fit_is_refused_and_no_wild_gives_up_its_place(run, add):
    assert refusal(with_run(run, "2C AH 7H"), f"0 add {add}").reason == "DOES_NOT_FIT"


def test_a_run_grows_past_a_wild_as_far_as_the_ace():
    match = with_run("3H 4H 5H 6H", "2C AH 7H")
    play(match, "0 add 2C to 1 low", "0 add AH to 1", "0 add 7H to 1 high")
    assert spell(meld(match, 1).cards) == "AH 2C 3H 4H 5H 6H 7H"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("add 4H to 3", "NO_SUCH_MELD"),
        ("add 4H 3H to 1", "ONE_CARD_ONLY"),
        ("discard 4H 3H", "ONE_CARD_ONLY"),
        ("add 9S to 2", "CARD_NOT_HELD"),
        ("discard 9S", "CARD_NOT_HELD"),
        ("add 4H", "MALFORMED_MOVE"),
    ],
)
def test_a_slip_is_refused_for_what_it_is(move, reason):
    assert refusal(with_run("5H 6H 7H 8H", "4H 3H 9H"), f"0 {move}").reason == reason


def test_the_prompt_offers_only_what_can_be_done():
    assert verbs(after_drawing(LOW_JUNK)) == ["discard"]
    assert verbs(with_run("5H 6H 7H 8H", "AS AS 3D")) == ["discard"]
    lay, _ = GAME.prompt(after_drawing(LAST_CONTRACT, round=5).state, 0).choices
    assert (lay.group_sizes, lay.min_cards, lay.max_cards) == ((3, 3, 4), 10, 10)
    add, _ = GAME.prompt(with_run("5H 6H 7H 8H", "4H AS AS").state, 0).choices
    assert add.targets == (1,)


def test_a_move_is_named_before_it_is_made():
    def named(match, text):
        return GAME.describe(match.state, 0, read_move(GAME, text))

    match = after_drawing(SET_AND_RUN, "2C", round=2)
    assert named(match, "lay 2C 4H 5H 6H / 9S 9C 9D") == "a run from 3H to 6H, a set of nines"
    play(match, f"0 {LAY_RUN_AND_SET}")
    assert named(match, "add 2C to 1 low") == "add 2C to meld 1, as 4H"


def test_out_of_time_draws_and_discards_the_dearest_card_without_laying_down():
    match = deal("5H 5S 5D 9S 9C 9D 2C 2D QD JC", JUNK, upcard="5C", stock="3S")
    events = [*run_out_the_clock(match), *run_out_the_clock(match)]
    assert sentences(events) == ["Ann draws from the stock.", "Ann gets 3S.", "Ann discards QD."]


def test_lay_down_means_lay():
    assert str(read_move(GAME, "Lay down 5h 5s 5d / 9s 9c 9d")) == LAY_TWO_SETS
