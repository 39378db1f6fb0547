import pytest
from msgspec.structs import replace

from cardhall_games.cards import cards
from cardhall_games.events import DEAL_ENDED, DEAL_STARTED, SCORED
from cardhall_games.khanhoo import GAME
from cardhall_games.khanhoo.vocabulary import BEST_MELD, POINTS
from cardhall_games.moves import Move
from cardhall_games.testing import play, refusal
from tests.games.khanhoo.tables import (
    GOES_OUT_FOR_13,
    SCORES_15,
    lay_face_up,
    moves,
    sentences,
    table,
)

BEST_FOR_10_OUT_FOR_7 = "8S 6H KC 7H 7D 7S 8D 5H 6S 9D 9H 8H 6D 5S 9H"


def ready(**keys):
    return table(f"{GOES_OUT_FOR_13} 9D", SCORES_15, **keys)


def test_a_player_may_go_out_on_the_first_discard_and_still_score_less():
    match = ready()
    events = play(match, "0 out 9D")
    assert match.standings.totals == (13, 15)
    assert [event.kind for event in events[1:5]] == [SCORED, SCORED, DEAL_ENDED, DEAL_STARTED]
    assert sentences(events)[1].endswith(", going out (5).")
    assert sentences(events)[2] == (
        "B scores 15 points: double triplet 8H 8S 8D 8H 8S 8D (10), court meld JC 7D 7D (4), "
        "sequence 3H 4H 5H 6H 7H (1)."
    )


def test_loose_cards_are_not_shown():
    scored = play(ready(), "0 out 9D")[2]
    assert sorted(scored.cards) == sorted(cards(SCORES_15)[:-1])


def test_going_out_scores_the_best_arrangement_that_uses_all_fifteen():
    match = table(f"{BEST_FOR_10_OUT_FOR_7} 2D", "")
    play(match, "0 out 2D")
    assert match.standings.totals[0] == 7 + 5


def test_the_others_score_their_best_arrangement_and_no_bonus():
    match = table("AH 2S 3D AH 2S 3D 4H 4S 4D 4H 4S 4D AS AS AD QC", BEST_FOR_10_OUT_FOR_7)
    play(match, "0 out QC")
    assert match.standings.totals == (15 + 10 + 1 + 5, 10)


def test_the_others_score_their_face_up_melds_as_they_lie():
    match = table(f"{GOES_OUT_FOR_13} 9D", SCORES_15, "")
    lay_face_up(match, 1, "8H 8S 8D")
    play(match, "0 out 9D")
    assert match.standings.totals[1] == 2 + 2 + 4 + 1


def test_going_out_falsely_is_refused_and_names_the_true_way():
    error = refusal(ready(), "0 out KC")
    assert (error.reason, error.message[-14:]) == ("CANNOT_GO_OUT", "go out with 9D")


def test_a_player_need_not_go_out_and_is_not_put_out_by_the_clock():
    match = ready()
    assert str(GAME.suggested_move(match.state, 0)) == "out 9D"
    assert str(GAME.timeout_move(match.state, 0)) == "discard 9D"
    play(match, "0 discard 9D")
    assert (match.asked, match.standings.totals) == ([1], (0, 0))


def test_the_discard_that_goes_out_cannot_be_bumped():
    match = table(f"{GOES_OUT_FOR_13} 9D", "", "9H 9S", options={"target": 1}, totals=[50, 0, 0])
    play(match, "0 out 9D")
    assert match.is_over


def test_a_player_who_can_go_out_is_told_so_and_sees_those_melds():
    match = table(f"{BEST_FOR_10_OUT_FOR_7} 2D", "")
    private = GAME.private_view(match.state, 0)
    assert private.status == "you can go out with 2D"
    assert private.counter(POINTS) == 7
    assert sum(len(zone.cards) for zone in private.zones if zone.name == BEST_MELD) == 15
    assert GAME.prompt(match.state, 0).text.startswith("Go out with 2D for 12 points")
    assert GAME.describe(match.state, 0, Move.of("out", *cards("2D"))) == "go out for 12 points"
    assert moves(match, 0)[0] == "out 2D"


@pytest.mark.parametrize(("verb", "points"), [("discard", 8), ("out", 13)])
def test_the_200th_discard_ends_the_deal_unbumped(verb, points):
    match = table(f"{GOES_OUT_FOR_13} 9D", SCORES_15, "9H 9S")
    match.state = replace(match.state, discards=199)
    play(match, f"0 {verb} 9D")
    assert match.standings.totals[:2] == (points, 15)
    assert (match.state.deal, match.state.discards) == (2, 0)


def test_a_deal_played_by_the_clock_lasts_exactly_200_discards():
    match, discards = table("", "", ""), 0
    while match.state.deal == 1:
        move = GAME.timeout_move(match.state, match.asked[0])
        discards += move.verb == "discard"
        match.play(match.asked[0], move)
    assert discards == 200


def test_the_deal_passes_left():
    match = ready()
    play(match, "0 out 9D")
    assert (match.state.dealer, match.asked, len(match.hand(1))) == (0, [1], 16)


@pytest.mark.parametrize(
    ("totals", "places", "over"),
    [
        ([36, 0], (1, 2), False),
        ([37, 0], (1, 2), True),
        ([37, 36], (2, 1), True),
        ([37, 35], (1, 1), False),
        ([60, 58], (1, 1), False),
    ],
)
def test_the_match_ends_with_one_player_alone_in_the_lead_at_the_target(totals, places, over):
    match = ready(totals=totals)
    play(match, "0 out 9D")
    assert (match.standings.places, match.is_over) == (places, over)
