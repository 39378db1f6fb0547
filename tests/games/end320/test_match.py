import pytest

from cardhall_games.cards import Card
from cardhall_games.chance import Chance
from cardhall_games.end320 import GAME
from cardhall_games.errors import BadSetup
from cardhall_games.match import Match
from cardhall_games.testing import play
from tests.games.end320.tables import RANKED, check_round, chips, ranked, stand_round, table


@pytest.mark.parametrize("jokers", [1, 2])
def test_the_shuffle_gives_the_hands_then_the_add_on_card_then_the_stock(jokers):
    chance = Chance(b"end320")
    match = Match.start(GAME, 3, chance, {"jokers": jokers})
    shuffled = chance.shuffle(GAME.pack(match.options), 1)
    assert (len(shuffled), shuffled.count(Card.JOKER)) == (52 + jokers, jokers)
    assert sorted(match.hand(1)) == sorted(shuffled[6:12])
    assert (match.state.add_on, match.state.stock) == (shuffled[18], shuffled[19:])


def test_the_deal_passes_left_and_the_next_antes_are_paid_at_once():
    match = ranked(200, 200, 200, deals=2)
    play(match, "0 fold", "1 fold")
    assert (match.state.dealer, match.asked, chips(match)) == (0, [1], [190, 190, 205])


def test_a_player_with_no_chips_neither_deals_nor_is_dealt_in():
    match = ranked(200, 5, 200, dealer=0, deals=3)
    check_round(match)
    stand_round(match)
    assert (match.state.dealer, match.asked, match.hand(1)) == (2, [0], ())
    assert GAME.view(match.state).seats[1].status == "out"


def test_the_match_ends_when_one_player_has_every_chip():
    match = ranked(50, 50, 50, deals=10)
    play(match, "0 allin", "1 call", "2 call")
    stand_round(match)
    assert (match.asked, chips(match), match.standings.places) == ([], [150, 0, 0], (1, 2, 2))


def test_a_player_who_lasted_longer_is_placed_higher():
    match = ranked(5, 10, 5, deals=500)
    while match.asked:
        check_round(match)
        stand_round(match)
    assert (sorted(chips(match)), sorted(match.standings.places)) == ([0, 0, 20], [1, 2, 3])
    assert match.standings.places[2] == 3


def test_most_chips_wins_after_the_last_deal_and_equals_share_a_place():
    match = ranked(200, 200, 210, 100)
    play(match, "0 fold", "1 fold", "2 fold")
    assert (match.asked, match.standings.places) == ([], (2, 2, 1, 4))


def test_where_the_ante_is_every_chip_there_is_no_betting():
    match = Match.start(GAME, 2, Chance(b"end320"), {"chips": 5})
    assert match.state.phase == "discarding"


@pytest.mark.parametrize("options", [{"ante": 201}, {"chips": 4}, {"chips": 9, "ante": 10}])
def test_the_ante_is_at_most_the_chips(options):
    with pytest.raises(BadSetup, match=f"from 1 to {options.get('chips', 200)}"):
        GAME.settle_options(4, options)


@pytest.mark.parametrize(
    ("hands", "totals", "problem"),
    [
        ((RANKED[0], "2C 3C"), None, "seat 1 must be dealt 6 cards, not 2"),
        (RANKED[:2], [-1, 10], "from 0 to"),
        (RANKED[:2], [0, 10], "at least 2 players"),
        (RANKED[:3], [0, 10, 10], "seat 0 has no chips"),
        ((*RANKED[:2], ""), [10, 10, 0], "the dealer"),
    ],
)
def test_a_deal_that_no_shuffle_could_give_is_refused(hands, totals, problem):
    with pytest.raises(BadSetup, match=problem):
        table(*hands, totals=totals)


def test_a_made_up_deal_may_leave_a_seat_out():
    match = table("", *RANKED[:2], totals=[0, 10, 10])
    assert (match.asked, match.standings.places) == ([1], (3, 1, 1))
