"""What a client that knows no rules is given: melds as data, movements, and aids to touch."""

import pytest

from cardhall_games.cards import cards, spell
from cardhall_games.errors import IllegalMove
from cardhall_games.events import DEAL_ENDED, SCORED
from cardhall_games.khanhoo import GAME
from cardhall_games.movements import Movement
from cardhall_games.moves import Move
from cardhall_games.testing import play
from cardhall_games.views import Role
from cardhall_text.text import Renderer
from tests.games.khanhoo.tables import GOES_OUT_FOR_13, SCORES_15, table

CAN_BUMP_2S = "2H 2D AH 3D 4H 5H 6H 7H 8H 4D 5D 6D 7D 8D KC"


class ReadBySeatZero(Renderer):
    def player(self, player):
        return "ABCD"[player.seat], player.seat == 0


def sets_of(event):
    return [(each.combination, spell(each.cards), each.points) for each in event.sets]


def orders(match, seat):
    return {
        order.name: " / ".join(map(spell, order.groups))
        for order in GAME.hand_orders(match.state, seat)
    }


def asked_to_bump(hand=CAN_BUMP_2S):
    match = table("2S", "", hand)
    play(match, "0 discard 2S")
    return match


def missing(match, picked):
    bump = GAME.prompt(match.state, 2).choices[0]
    return GAME.missing(match.state, 2, bump, Move.of("bump", *cards(picked)))


def test_a_score_lists_its_melds_and_the_bonus_for_going_out():
    events = play(table(f"{GOES_OUT_FOR_13} 9D", SCORES_15), "0 out 9D")
    out, rival = (event for event in events if event.kind == SCORED)
    assert sets_of(out)[:2] == [("royal_assembly", "JC QC KC", 3), ("triplet", "6H 6S 6D", 2)]
    assert sets_of(out)[-1] == ("going_out", "", 5)
    assert sets_of(rival) == [
        ("double_triplet", "8H 8S 8D 8H 8S 8D", 10),
        ("court_meld", "JC 7D 7D", 4),
        ("sequence", "3H 4H 5H 6H 7H", 1),
    ]
    assert [each.label for each in rival.sets] == ["Double triplet", "Court meld", "Sequence"]
    assert sum(each.points for each in out.sets) == out.amount == 13


def test_the_end_of_a_deal_has_the_new_totals_and_shows_no_loose_card():
    events = play(table(f"{GOES_OUT_FOR_13} 9D", SCORES_15), "0 out 9D")
    (end,) = (GAME.view(event.end_state) for event in events if event.kind == DEAL_ENDED)
    assert (end.deal, end.middle.cards("discards")) == (1, cards("9D"))
    assert [(seat.counter("total"), seat.cards("hand")) for seat in end.seats] == [
        (13, ()),
        (15, ()),
    ]


def test_a_bump_moves_three_cards_to_a_meld_that_says_what_the_joker_is():
    match = asked_to_bump(CAN_BUMP_2S.replace("3D", "JK"))
    play(match, "2 bump AH JK")
    bumped = play(match, "1 pass")[-1]
    assert bumped.movements == (
        Movement("discards", "2.meld.1", cards("2S")),
        Movement("2.hand", "2.meld.1", cards("AH JK")),
    )
    assert sets_of(bumped) == [("khanhoo", "AH 2S JK", 5)]
    zone = GAME.view(match.state).seats[2].zone("meld")
    assert (zone.role, zone.combination) == (Role.MELD, "khanhoo")
    assert zone.stands_for == bumped.sets[0].stands_for == cards("AH 2S 3D")


def test_a_bump_is_built_a_card_at_a_time():
    match = asked_to_bump()
    bump = GAME.prompt(match.state, 2).choices[0]
    assert GAME.pickable(match.state, 2, bump).cards == cards("AH 2H 2D 3D")
    assert (missing(match, "").card_count, missing(match, "").candidates) == (
        2,
        cards("AH 2H 2D 3D"),
    )
    half = missing(match, "AH")
    assert (half.card_count, half.candidates) == (1, cards("3D"))
    assert half.text == "pick one more card to make a meld with 2S and AH"
    assert missing(match, "AH 2H") is None
    assert GAME.combination(match.state, 2, Move.of("bump", *cards("3D AH"))) == "khanhoo"


def test_a_first_card_that_nothing_goes_with_is_refused_at_once():
    with pytest.raises(IllegalMove, match="no card of yours goes with KC to bump 2S"):
        missing(asked_to_bump(), "KC")


def test_a_hand_is_sorted_by_suit_by_rank_and_by_meld():
    match = table("", "AH 2S 3D KC 9H 9H 4S JK 6S 2H 5H 8S 7D JC AD")
    assert orders(match, 1)["suit"] == "AH 2H 5H 9H 9H / 2S 4S 6S 8S / AD 3D 7D / JC KC / JK"
    assert orders(match, 1)["rank"] == "AH AD 2H 2S 3D 4S 5H 6S 7D 8S 9H 9H JC KC JK"
    assert orders(match, 1)["meld"] == "AH 2S 3D / KC 9H 9H / JC 7D JK / 2H 5H 4S 6S 8S AD"
    assert GAME.private_view(match.state, 1).fact("loose_cards") == 6


def test_a_hand_that_can_go_out_is_sorted_with_its_discard_last():
    match = table(f"{GOES_OUT_FOR_13} 9D", "")
    private = GAME.private_view(match.state, 0)
    assert (private.status_id, private.fact("out_points")) == ("can_go_out", 13)
    assert orders(match, 0)["meld"].endswith(" / 9D")


@pytest.mark.parametrize(("total", "grave"), [(36, False), (37, True)])
def test_playing_on_is_grave_when_going_out_would_reach_the_target(total, grave):
    match = table(f"{GOES_OUT_FOR_13} 9D", "", totals=[total, 0])
    assert GAME.is_grave(match.state, 0, Move.of("discard", *cards("9D"))) is grave
    assert not GAME.is_grave(match.state, 0, Move.of("out", *cards("9D")))


def test_events_say_you_to_the_player():
    events = play(table(f"{GOES_OUT_FOR_13} 9D", SCORES_15), "0 out 9D")
    told = [ReadBySeatZero().render(event.text) for event in events[:4]]
    assert told[0] == "You discard 9D and go out."
    assert told[1].startswith("You score 13 points: royal assembly JC QC KC (3), ")
    assert told[2].startswith("B scores 15 points: ")
    assert told[3] == "Deal 1 ends: you went out."
