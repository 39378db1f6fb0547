import pytest

from cardhall_games.cards import Card, cards, spell
from cardhall_games.chance import Chance
from cardhall_games.errors import BadSetup
from cardhall_games.match import Match
from cardhall_games.moves import Move
from cardhall_games.ramchi import GAME
from cardhall_games.testing import deal, play, refusal
from tests.games.ramchi.tables import arranging, holding, shown

FIVE_STRONG = "AS AH AD / KS KH KD / QS QH QD / JS JH JD / 10S 10H 10D"
FLUSH, UNRELATED = "9C 7C 4C", "8S 6H 3D"
MANY_DEALS = {"deals": 10}


def phase(match):
    return GAME.view(match.state).phase


def first_deal(match, kind):
    end = next(n for n, event in enumerate(match.events) if event.kind == "deal_ended")
    return [event for event in match.events[:end] if event.kind == kind]


def order_of_round(match, number):
    return [event.seat for event in first_deal(match, "showed") if event.target == number]


def winners(match):
    return [event.seat for event in first_deal(match, "won_round")]


def second_dealer(match):
    return [event.seat for event in match.events if event.kind == "deal_started"][1]


def test_all_three_are_asked_about_the_swap_but_only_the_holder_may():
    match = holding("", "2D", "", upcard="KC")
    assert match.asked == [0, 1, 2]
    assert [len(match.situation(seat).moves) for seat in range(3)] == [1, 2, 1]
    assert refusal(match, "0 swap").reason == "NO_TWO_OF_DIAMONDS"


def test_a_swap_is_made_and_shown_only_once_all_have_answered():
    match = holding("", "2D", "", upcard="KC")
    assert play(match, "1 swap", "0 pass") == []
    assert Card.TWO_OF_DIAMONDS in match.hand(1)
    assert refusal(match, "1 pass").reason == "NOT_YOUR_TURN"
    (event,) = play(match, "2 pass")
    assert event.sentence("ABC") == "B swaps 2D for KC."
    assert Card.KING_OF_CLUBS in match.hand(1)
    assert Card.TWO_OF_DIAMONDS not in match.hand(1)
    assert spell(GAME.view(match.state).middle.cards("upcard")) == "2D"
    assert spell(match.situation(1).private.cards("new")) == "KC"


def test_a_holder_who_declines_stays_unknown():
    matches = holding("2D", "", "", upcard="KC"), holding("", "", "2D", upcard="KC")
    one, other = (play(match, "0 pass", "1 pass", "2 pass") for match in matches)
    assert one == other
    assert GAME.view(matches[0].state) == GAME.view(matches[1].state)


def test_the_swap_is_skipped_when_2d_lies_face_up():
    match = holding("", "", "", upcard="2D")
    assert phase(match) == "arranging"
    assert refusal(match, "0 pass").reason == "WRONG_VERB"


def test_nobody_arranges_before_the_swap():
    match = holding("AS AH AD", "", "", upcard="KC")
    assert refusal(match, "0 arrange AS AH AD").reason == "WRONG_VERB"


def test_the_highest_four_of_a_kind_takes_two_chips_from_each_and_deals_next():
    fours = "KS KH KD KC", "3S 3H 3D 3C AS AH AD AC", "2D"
    match = holding(*fours, upcard="9C", dealer=0, options=MANY_DEALS)
    assert match.standings.totals == (50, 50, 50)
    play(match, "0 pass", "1 pass", "2 pass")
    (event,) = first_deal(match, "four_of_a_kind")
    assert spell(event.cards) == "AD AC AH AS"
    assert [event.amount for event in first_deal(match, "scored")] == [-2, 4, -2]
    assert [len(event.cards) for event in first_deal(match, "scored")] == [0, 4, 0]
    assert second_dealer(match) == 1


@pytest.mark.parametrize(("answer", "then"), [("swap", "arranging"), ("pass", "over")])
def test_a_swap_can_give_up_four_twos(answer, then):
    match = holding("2D 2C 2H 2S", "9D", "9H", upcard="9C")
    play(match, f"0 {answer}", "1 pass", "2 pass")
    assert phase(match) == then


def test_with_2d_face_up_four_of_a_kind_wins_before_anyone_is_asked():
    match = holding("", "", "7S 7H 7D 7C", upcard="2D", totals=[1, 50, 50])
    assert match.is_over
    assert match.standings.totals == (0, 48, 53)


def test_a_house_rule_leaves_out_four_of_a_kind():
    assert phase(arranging("7S 7H 7D 7C", "", "")) == "arranging"


@pytest.mark.parametrize(
    ("groups", "reason", "advice"),
    [
        ("AS AH KS", "NO_COMBINATION", "a pair with an odd card"),
        ("AS AH AD / KS QS 10D", "NO_COMBINATION", "two of a suit outside a straight"),
        ("AS AH", "WRONG_SIZE", "not three cards"),
        ("AS AH AD KS KH KD", "WRONG_SIZE", "is not three cards"),
        ("AS AH AD / AS KS QS", "CARD_NOT_HELD", "only one AS"),
        (FLUSH, "CARD_NOT_HELD", "don't hold 9C"),
        (f"{FIVE_STRONG} / 2C 3C 5C", "MALFORMED_MOVE", "at most 5 groups"),
    ],
)
def test_a_refused_arrangement_says_what_is_wrong(groups, reason, advice):
    error = refusal(arranging(FIVE_STRONG, FLUSH, ""), f"0 arrange {groups}")
    assert error.reason == reason
    assert advice in error.message


def test_an_arrangement_needs_a_combination():
    assert refusal(arranging("", "", ""), "0 arrange stop").reason == "MALFORMED_MOVE"


def test_a_player_sees_their_own_arrangement_while_they_wait():
    match = arranging(f"{FLUSH} AS AH AD", "", "")
    play(match, f"0 arrange {FLUSH} / AS AH AD")
    zones = GAME.private_view(match.state, 0).zones[1:]
    assert [(zone.label, spell(zone.cards)) for zone in zones] == [
        ("Round 1", "AD AH AS"),
        ("Round 2", "4C 7C 9C"),
    ]


def test_winning_all_five_rounds_takes_fifteen_chips_from_each_even_with_nothing_left():
    assert shown(FIVE_STRONG, FLUSH, UNRELATED).standings.totals == (80, 35, 35)


def test_combinations_are_played_strongest_first_however_they_were_written():
    match = shown(f"{UNRELATED} / AS AH AD", f"KS KH KD / {FLUSH}", "5S 4H 2C")
    assert winners(match) == [0, 1]
    assert match.standings.totals == (50, 53, 47)


def test_the_dealers_right_leads_the_first_of_equals_wins_and_the_winner_leads():
    match = shown("AS KH QD / 9S 7S 4S", "AH KD QS / 9H 7H 4H", "JC 8C 3C / 9C 7C 4C", dealer=0)
    assert order_of_round(match, 1) == [2, 1, 0]
    assert order_of_round(match, 2) == [1, 0, 2]
    assert winners(match) == [1, 1]


def test_the_lead_moves_on_counterclockwise_from_a_winner_with_nothing_left():
    match = shown("KS KH KD / 9S 7S 4S", "AS AH AD", "QS QH QD / 9C 7C 4C", dealer=0)
    assert order_of_round(match, 2) == [0, 2]
    assert winners(match) == [1, 0]


def test_the_winner_of_the_last_round_deals_next():
    match = shown("AS AH AD", f"{FLUSH} / {UNRELATED}", "KS KH KD", dealer=2, options=MANY_DEALS)
    assert second_dealer(match) == 1


def test_thrown_cards_stay_unseen():
    match = shown("AS AH AD", FLUSH, UNRELATED)
    told = {card for event in match.events if not event.private for card in event.cards}
    on_view = {c for area in GAME.view(match.state).seats for z in area.zones for c in z.cards}
    assert told - {Card.TWO_OF_DIAMONDS} == on_view == set(cards(f"AS AH AD {FLUSH} {UNRELATED}"))


def test_a_player_who_cannot_pay_in_full_pays_what_they_have_and_the_match_ends():
    match = shown(FIVE_STRONG, FLUSH, UNRELATED, totals=[50, 4, 50], options=MANY_DEALS)
    assert [event.amount for event in first_deal(match, "won_round")] == [2, 4, 4, 4, 5]
    assert match.standings.totals == (69, 0, 35)
    assert match.is_over
    assert match.events[-1].sentence("ABC") == "Deal 1 is over, and B has no chips left."


def test_a_player_with_no_chips_plays_the_deal_out_and_can_win_some_back():
    three = f"{FLUSH} / {UNRELATED} / 5S 4H 2C"
    match = shown("AS AH AD / KS KH KD", three, "QS QH QD", totals=[9, 1, 9], options=MANY_DEALS)
    assert [event.amount for event in first_deal(match, "scored")] == [1, 5, -6]
    assert not match.is_over


@pytest.mark.parametrize(("stops", "ends"), [((0, 1, 2), True), ((0, 2), False), ((), False)])
def test_the_match_stops_only_when_all_three_offer(stops, ends):
    match = shown("AS AH AD", FLUSH, UNRELATED, stops=stops, options=MANY_DEALS)
    assert match.is_over == ends
    assert tuple(event.seat for event in first_deal(match, "offered_to_stop")) == stops


def test_an_offer_to_stop_lasts_for_one_deal():
    match = shown("AS AH AD", FLUSH, UNRELATED, stops=(0, 1), options=MANY_DEALS)
    while GAME.view(match.state).deal == 2:
        seat = match.asked[0]
        move = GAME.timeout_move(match.state, seat)
        match.play(seat, GAME.among_people(move) if seat == 2 else move)
    assert not match.is_over


def test_among_people_a_bot_offers_to_stop_with_its_arrangement():
    arrangement = Move("arrange", (cards("AS AH AD"),))
    assert str(GAME.among_people(arrangement)) == "arrange AS AH AD stop"
    assert GAME.among_people(Move("swap")) == Move("swap")


def test_a_match_ends_after_its_last_deal():
    match = Match.start(GAME, 3, Chance(b"three"), {"deals": 3, "chips": 1000})
    while not match.is_over:
        match.play(match.asked[0], GAME.timeout_move(match.state, match.asked[0]))
    assert [event.amount for event in match.events if event.kind == "deal_ended"] == [1, 2, 3]
    assert sum(match.standings.totals) == 3000


def test_most_chips_wins_and_equal_chips_share_a_place():
    assert shown(FLUSH, "AS AH AD", UNRELATED).standings.places == (2, 1, 2)


def test_out_of_time_a_player_keeps_2d_and_makes_the_strongest_combinations_in_turn():
    hand = "AS AH AD 2D 3D 5D KS QH JC 9S 7S 4S 10H 8C 6H 6C 4H"
    match = holding(hand, "", "", upcard="AC")
    assert str(GAME.timeout_move(match.state, 0)) == "pass"
    play(match, "0 pass", "1 pass", "2 pass")
    assert str(GAME.timeout_move(match.state, 0)) == (
        "arrange AD AH AS / 2D 3D 5D / JC QH KS / 8C 9S 10H / 4H 6C 7S"
    )


def test_a_made_up_deal_turns_up_the_card_that_is_left():
    hands = [spell(holding("", "", "", upcard="KC").hand(seat)) for seat in range(3)]
    assert spell(GAME.view(deal(GAME, *hands).state).middle.cards("upcard")) == "KC"


@pytest.mark.parametrize(
    ("keys", "cause"), [({"totals": [0, 50, 50]}, "at least 1 chip"), ({"round": 2}, "round 1")]
)
def test_a_deal_that_no_match_could_reach_is_refused(keys, cause):
    with pytest.raises(BadSetup, match=cause):
        holding("", "", "", upcard="KC", **keys)


def test_a_made_up_deal_needs_whole_hands():
    with pytest.raises(BadSetup, match="17 cards each, not 1, 1, 1"):
        deal(GAME, "AS", "AH", "AD")
