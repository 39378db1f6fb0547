from msgspec.structs import replace

from cardhall_games.cards import cards, spell
from cardhall_games.movements import Movement, Payment
from cardhall_games.testing import play
from cardhall_games.woodward import GAME
from cardhall_text.text import Renderer
from tests.games.woodward.tables import (
    JUNK,
    LAST_CONTRACT,
    LAY_LAST_CONTRACT,
    LOW_JUNK,
    TWO_SETS,
    after_drawing,
    deal,
    meld,
)


def payments(events):
    return [(event.kind, *event.payments) for event in events if event.payments]


def first(events, kind, seat=None):
    return next(event for event in events if event.kind == kind and seat in (None, event.seat))


def win_the_last_round():
    return play(after_drawing(LAST_CONTRACT, round=5), f"0 {LAY_LAST_CONTRACT}", "0 discard KH")


def test_the_contract_is_given_as_numbers():
    middle = GAME.view(deal(TWO_SETS, JUNK, round=5).state).middle
    assert middle.status_id == "contract"
    assert dict(middle.facts) == {
        "sets": 2,
        "runs": 1,
        "set_size": 3,
        "run_size": 4,
        "rounds": 5,
        "wild_rank": 2,
    }


def test_melds_say_what_their_wilds_stand_for():
    match = after_drawing("5H 6H 7H 8H 9S 9C 2D 2S KD KS", round=2)
    assert GAME.private_view(match.state, 0).status_id == "holds_contract"
    laid_set, laid_run = play(match, "0 lay 9S 2D 9C / 5H 6H 7H 8H")
    assert GAME.view(match.state).seats[0].status_id == "laid_down"
    assert laid_run.sets[0].stands_for == ()
    for shown in (meld(match, 1), *laid_set.sets):
        assert (shown.combination, spell(shown.cards)) == ("set", "9C 9S 2D")
        assert spell(shown.stands_for) == "9C 9S 9D"
    (added,) = play(match, "0 add 2S to 2 low")
    assert added.movements == (Movement("0.hand", "run.2", cards("2S")),)
    for shown in (meld(match, 2), *added.sets):
        assert (shown.combination, spell(shown.cards)) == ("run", "2S 5H 6H 7H 8H")
        assert spell(shown.stands_for) == "4H 5H 6H 7H 8H"


def test_each_ante_names_its_pot():
    assert payments(deal(TWO_SETS, JUNK).events) == [
        ("anted", Payment(0, "main_pot", 25), Payment(1, "main_pot", 25)),
        ("anted", Payment(0, "round_pot", 5), Payment(1, "round_pot", 5)),
    ]


def test_a_purchase_has_a_price_which_goes_into_the_round_pot():
    match = deal(TWO_SETS, JUNK, LOW_JUNK, options={"buy_before_laying_down": True, "buy_price": 7})
    play(match, "0 draw")
    assert [each.price for each in GAME.prompt(match.state, 2).choices] == [7, 0]
    assert payments(play(match, "1 pass", "2 buy")) == [("bought", Payment(2, "round_pot", 7))]


def test_the_end_of_the_match_gives_every_payment():
    assert payments(win_the_last_round()) == [
        ("went_out", Payment("round_pot", 0, 10)),
        ("scored", Payment(1, 0, 15)),
        ("won_main_pot", Payment("main_pot", 0, 50)),
    ]


def test_a_last_round_with_no_winner_pays_its_pot_into_the_main_pot():
    match = deal(TWO_SETS, JUNK, round=5)
    match.state = replace(match.state, stock=())
    assert payments(play(match, "0 draw")) == [
        ("deal_ended", Payment("round_pot", "main_pot", 10)),
        ("won_main_pot", Payment("main_pot", 1, 60)),
    ]


def test_a_hand_is_scored_in_groups_of_one_value():
    scored = first(win_the_last_round(), "scored", seat=1)
    assert [(each.label, spell(each.cards), each.points) for each in scored.sets] == [
        ("4 points each", "KS", 4),
        ("3 points each", "QH", 3),
        ("2 points each", "JD", 2),
        ("1 point each", "AC 3C 4S 6D 7C 10S", 6),
        ("0 points each", "2H", 0),
    ]


def test_the_end_of_a_round_shows_its_melds_and_the_totals_after_it():
    end = GAME.view(first(win_the_last_round(), "deal_ended").end_state)
    assert end.phase == "scored"
    assert [zone.name for zone in end.middle.zones] == ["stock", "discards", "run", "set", "set"]
    assert [(each.counter("total"), each.counter("cents")) for each in end.seats] == [
        (0, -30 + 10 + 15),
        (15, -30 - 15),
    ]


class ReadBy(Renderer):
    def __init__(self, seat):
        self.seat = seat

    def player(self, player):
        return ["Ann", "Bo"][player.seat], player.seat == self.seat


def test_both_the_payer_and_the_winner_are_called_you():
    text = first(win_the_last_round(), "scored", seat=1).text
    hand = "AC 2H 3C 4S 6D 7C 10S JD QH KS"
    assert ReadBy(0).render(text) == f"Bo scores 15 points for {hand}, and pays you 15 cents."
    assert ReadBy(1).render(text) == f"You score 15 points for {hand}, and pay Ann 15 cents."
