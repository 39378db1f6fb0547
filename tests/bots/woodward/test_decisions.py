import pytest

from cardhall_bots.woodward import hard, medium
from cardhall_games.testing import play
from tests.bots.woodward.choosing import choice, choices, play_turn
from tests.games.woodward.tables import (
    JUNK,
    LAY_OTHER_SETS,
    LAY_RUN_AND_SET,
    LAY_TWO_SETS,
    LOW_JUNK,
    OTHER_SETS,
    TWO_SETS,
    after_drawing,
    deal,
)

both = pytest.mark.parametrize("bot", [medium, hard], ids=["medium", "hard"])


@both
def test_a_wild_is_always_taken(bot):
    assert choice(bot, deal(LOW_JUNK, JUNK, upcard="2C")) == "take"


@both
def test_the_card_that_completes_the_contract_is_taken_however_costly(bot):
    assert choice(bot, deal("KS KD 5H 5S 5C 3D 7C 8H 9S 10D", JUNK, upcard="KC")) == "take"


@both
def test_a_king_is_left_when_the_contract_is_far_off(bot):
    match = deal("KS AH 3C 4D 6S 7H 8C 9D 10S JH", LOW_JUNK, upcard="KC", round=5)
    assert choice(bot, match) == "draw"


@both
def test_a_wild_is_kept_back_while_it_cannot_help_to_go_out(bot):
    match = after_drawing("5H 5S 5D 9S 9C 9D 2C 4C QD JC", "7C")
    play(match, f"0 {LAY_TWO_SETS}")
    assert choices(bot, match) <= {"discard QD", "discard JC", "discard 7C", "discard 4C"}
    assert choices(medium, match) == {"discard QD"}


@both
def test_the_contract_is_laid_without_a_wild_when_another_player_is_nearly_out(bot):
    match = deal("7H 7S 7D 8S 8C 8D 8H 7C 7C 3D", "5H 5S 5D 9S 9C 9D 2C 4C QD JC", stock="KH 6C")
    play(match, "0 draw", f"0 {LAY_OTHER_SETS}", "0 add 8H to 2", "0 add 7C to 1", "0 add 7C to 1")
    play(match, "0 discard KH", "1 draw")
    lay, discard = play_turn(bot, match)
    assert lay.startswith("lay") and "2C" not in lay
    assert discard == "discard QD"


def test_hard_keeps_its_melds_from_the_others_while_nobody_is_down():
    match = deal("5H 5S 5D 9S 9C 9D 9H 4C 7D JC", JUNK, LOW_JUNK, OTHER_SETS, stock="KH")
    play(match, "0 draw")
    assert {move.split()[0] for move in choices(hard, match)} == {"discard"}


@both
def test_a_wild_is_spent_to_go_out(bot):
    match = after_drawing("5H 5S 5D 9S 9C 9D 2C 9H 5C 5C", "KC")
    play_turn(bot, match)
    assert match.standings.totals == (0, 15)


@both
def test_a_wild_bridges_the_gap_in_a_run(bot):
    match = after_drawing("5H 6H 7H 8H AS AC AD 2C 10H JH", "KC", round=2)
    play_turn(bot, match)
    assert match.standings.totals == (0, 15)


@both
def test_a_card_that_fits_a_set_and_a_run_goes_where_it_frees_another(bot):
    match = after_drawing("5H 6H 7H 8H 9S 9C 9D 9H 10H JH", "KC", round=2)
    play(match, f"0 {LAY_RUN_AND_SET}")
    assert choice(bot, match) == "add 9H to 1"


# Holding a jack costs points, so hard finds that case a close call.
@pytest.mark.parametrize(("bot", "card"), [(medium, "JC"), (medium, "9H"), (hard, "9H")])
def test_the_next_player_is_not_fed_a_card_that_fits_a_meld(bot, card):
    hand = f"{card} AS AD 3S 4D 6S 7C 8C 10D 5H"
    match = deal("JH JS JD 9S 9C 9D 4C 3D 7D 8D", hand, stock="KH 10H")
    play(match, "0 draw", "0 lay JH JS JD / 9S 9C 9D", "0 discard KH", "1 draw")
    assert f"discard {card}" not in choices(bot, match)


@both
def test_the_next_player_is_not_fed_the_rank_that_they_took(bot):
    match = deal(TWO_SETS, "AS AD 3S 3D 4C 4H 6S 7C 8H 10D", upcard="7D", stock="5C", round=4)
    play(match, "0 take", "0 discard KC", "1 draw")
    assert choices(bot, match) <= {"discard 5C", "discard 6S", "discard 8H", "discard 10D"}


@both
@pytest.mark.parametrize(("offered", "move"), [("4H", "buy"), ("9H", "pass"), ("KS", "pass")])
def test_a_card_is_bought_only_if_it_frees_another(bot, offered, move):
    match = deal("5H 6H 7H 8H 9S 9C 9D 3H JC QD", JUNK, LOW_JUNK, round=2, stock=f"KH {offered}")
    play(match, "0 draw", f"0 {LAY_RUN_AND_SET}", "0 discard KH", "1 draw", f"1 discard {offered}")
    play(match, "2 draw")
    assert choice(bot, match) == move


@both
def test_costly_pairs_are_broken_up_when_another_player_is_nearly_out(bot):
    match = deal("5H 5S 5D 9S 9C 9D 9H 5C 5C 7D", "KS KD AS 3S 4D 6S 7C 8C 10D JH", stock="KH QH")
    play(match, "0 draw", f"0 {LAY_TWO_SETS}", "0 add 9H to 2", "0 add 5C to 1", "0 add 5C to 1")
    play(match, "0 discard KH", "1 draw")
    assert choice(bot, match) in {"discard KS", "discard KD", "discard QH"}


@pytest.mark.parametrize(("totals", "keeps_kings"), [([30, 22], True), ([10, 22], False)])
def test_in_the_last_round_hard_races_when_behind_and_sheds_points_when_ahead(totals, keeps_kings):
    match = after_drawing("5H 6H 7H 8H 9S 9C KD KC 3D AS", "10D", round=5, totals=totals)
    assert (choice(hard, match) not in {"discard KD", "discard KC"}) is keeps_kings
