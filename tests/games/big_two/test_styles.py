"""The regional styles and their options. tests/vectors/big-two-styles.jsonl compares more hands."""

from itertools import pairwise

import pytest

from cardhall_games.big_two import GAME
from cardhall_games.big_two.dealing import deal_out, penalty
from cardhall_games.big_two.state import HouseRules
from cardhall_games.cards import PACK, cards, spell, without
from cardhall_games.chance import Chance
from cardhall_games.errors import BadSetup
from cardhall_games.game import Question
from cardhall_games.match import Match
from cardhall_games.testing import deal, play, refusal
from tests.games.big_two.tables import by_suit, holding, last_card_on_the_left, shed, suit

BOMBS = {"bombs": True}


def verdict(text, against=None, **given):
    options = GAME.settle_options(4, given)
    return GAME.judge(
        Question(cards=cards(text), options=options, against=against and cards(against))
    )


def asked(match):
    """The prompt's sentence, and each choice's verb and bounds."""
    prompt = GAME.prompt(match.state, match.asked[0])
    return prompt.text, [(each.verb, each.min_cards, each.max_cards) for each in prompt.choices]


@pytest.mark.parametrize(
    ("style", "choices", "turned_on"),
    [
        ("standard", "dchs wrap by_suit", ""),
        (
            "hong_kong",
            "dchs ace_high by_rank",
            "must_open_with_lowest heavy_penalties deal_all winner_leads",
        ),
        (
            "taiwan",
            "cdhs two_high none",
            "must_open_with_lowest pass_locks_out same_kind bombs deal_all",
        ),
        ("pusoy_dos", "cshd in_order by_suit", "must_open_with_lowest deal_all winner_leads"),
    ],
)
def test_a_style_sets_the_other_options(style, choices, turned_on):
    options = GAME.settle_options(4, {"style": style})
    assert [options[name] for name in ("suit_order", "runs", "flushes")] == choices.split()
    assert {name for name in options if options[name] is True} == {"triples", *turned_on.split()}


def test_an_option_that_is_set_wins_over_the_style_and_is_recorded():
    options = GAME.settle_options(4, {"bombs": "no", "style": "Taiwan", "pass_locks_out": "no"})
    assert GAME.recorded_options(4, options) == {
        "deals": 1,
        "packs": 1,
        "must_open_with_lowest": True,
        "pass_locks_out": False,
        "heavy_penalties": False,
        "style": "taiwan",
        "bombs": False,
    }


@pytest.mark.parametrize(
    ("given", "weakest_first"),
    [
        ({"suit_order": "dhsc"}, "3D, 3H, 3S, 3C, 4D, 2S, 2C"),
        ({"suit_order": "cshd"}, "9S 9H, 9C 9D, 9S 9D, 9H 9D"),
        ({"suit_order": "cshd"}, "2C AC KC QC 9C, 3S 4S 5S 6S 8S, 3D 4D 5D 6D 8D"),
        ({"runs": "in_order"}, "3S 4S 5S 6S 7D, 3D 4D 5D 6D 7C, 10S JS QS KS AH, JC QC KC AC 2D"),
        ({"runs": "poker"}, "AS 2S 3S 4S 5D, AD 2D 3D 4D 5C, 2S 3S 4S 5S 6D, 3C 4C 5C 6C 7D"),
        ({"runs": "two_high"}, "AS 2S 3S 4S 5D, AD 2D 3D 4D 5C, 3C 4C 5C 6C 7D"),
        ({"runs": "two_high"}, "10S JS QS KS AH, 2D 3S 4S 5S 6S, 2C 3D 4D 5D 6D"),
        ({"runs": "ace_high"}, "10S JS QS KS AH, 2S 3S 4S 5S 6H, AS 2D 3S 4S 5S, AD 2C 3D 4D 5D"),
        ({"flushes": "by_rank"}, "3S 4S 5S 9S AS, 3D 4D 6D 9D AD, 3C 4C 6C 9C AC, 3D 4D 5D 7D 2D"),
        (BOMBS, "2S, 3D 3C 3H 3S 4D, 2D 2C 2H 2S 3D, 3D 4D 5D 6D 7D, 3C 4C 5C 6C 7C"),
        ({"style": "taiwan"}, "2D 2C 2H AD AS, 3D 3C 3H 3S 4D, AS 2S 3S 4S 5S, 2C 3C 4C 5C 6C"),
    ],
)
def test_each_play_beats_the_one_before(given, weakest_first):
    for weaker, stronger in pairwise(weakest_first.split(",")):
        assert verdict(stronger, weaker, **given).facts["beats"]
        assert not verdict(weaker, stronger, **given).facts["beats"]


def test_without_bombs_the_same_kind_binds_four_of_a_kind_too():
    assert not verdict("9D 9C 9H 9S 3D", "3C 4D 5D 6D 7D", same_kind=True).facts["beats"]


@pytest.mark.parametrize(
    ("given", "text", "name"),
    [
        ({"runs": "ace_high"}, "5D 4C 3C 2C AC", "run, ace to five"),
        ({"runs": "poker"}, "QH KH AH 2H 3H", "flush, hearts"),
        ({"flushes": "by_rank"}, "3H 5H 7H 9H KH", "flush, king high"),
        ({"style": "taiwan"}, "QH KH AH 2H 3H", "no combination"),
        ({"triples": False}, "9D 9C 9H 4D 4C", "full house, nines"),
    ],
)
def test_a_play_is_named_by_what_counts_at_the_table(given, text, name):
    assert verdict(text, **given).text == name


@pytest.mark.parametrize(
    ("given", "text", "advice"),
    [
        ({"triples": False}, "3D 3C 3H", "no play at this table: play 1, 2 or 5 cards"),
        ({"triples": False}, "pass", "may not pass: play 1, 2 or 5 cards"),
        ({"runs": "poker"}, "JD QD KD AC 2D", "no run at this table"),
        ({"flushes": "none"}, "3D JD QD KD 2D", "must be a run, a full house, or four of a kind"),
    ],
)
def test_a_refusal_follows_the_tables_rules(given, text, advice):
    match = holding("3D 3C 3H JD QD KD AC 2D", "", "", options=given)
    assert advice in refusal(match, f"0 {text}").message


def test_the_suit_order_decides_who_opens_and_how_a_hand_is_sorted():
    hands = "3D 4D 5D 6D 7D 8D 9D 10D JD QD KD AD 2D", "3S 3C 3H 4S 4C 4H 5S 5C 5H 6S 6C 6H 7C"
    match = deal(GAME, *hands, options={"suit_order": "cshd"})
    assert match.asked == [1]
    by_rank, suits = GAME.hand_orders(match.state, 1)
    assert spell(by_rank.groups[0][:4]) == "3C 3S 3H 4C"
    assert [str(group[0]) for group in suits.groups] == ["3C", "3S", "3H"]


def test_five_cards_of_another_kind_are_refused_where_the_kind_must_be_followed():
    match = holding("3D 4C 5D 6D 7D", "4D 5C 6C 7C 8D 9D 9C 9H 8C", "", options={"same_kind": True})
    play(match, "0 3D 4C 5D 6D 7D")
    assert asked(match)[0] == "Beat 3D 4C 5D 6D 7D with a higher run, or pass."
    assert refusal(match, "1 9D 9C 9H 8D 8C").reason == "WRONG_KIND"


def test_a_bomb_is_offered_on_a_single_and_only_a_higher_bomb_answers_it():
    match = by_suit(options=BOMBS)
    play(match, "0 3D")
    assert asked(match) == (
        "Beat 3D with 1 card or a bomb, or pass.",
        [("play", 1, 5), ("pass", 0, 0)],
    )
    assert "play 1 card or a bomb" in refusal(match, "1 3C 4C 5C 6C 8C").message
    play(match, "1 4C 5C 6C 7C 8C")
    assert asked(match)[0] == "Beat 4C 5C 6C 7C 8C with a higher bomb, or pass."
    assert refusal(match, "2 2H").reason == "WRONG_SIZE"
    assert refusal(match, "2 3H 4H 5H 6H 7H").reason == "TOO_LOW"
    play(match, "2 4H 5H 6H 7H 8H", "3 2S 3S 4S 5S 6S")


def test_a_player_whose_only_answer_is_a_bomb_is_told_so():
    match = holding("3D 2S", "4D 4C 4H 4S", "", options=BOMBS)
    play(match, "0 2S")
    assert asked(match) == ("Beat 2S with a bomb, or pass.", [("play", 5, 5), ("pass", 0, 0)])


@pytest.mark.parametrize(
    ("suit_order", "spare", "sizes"),
    [("dchs", "2S", [17, 17, 18]), ("cdhs", "2S", [18, 17, 17]), ("dchs", "3D", [18, 17, 17])],
)
def test_the_spare_goes_to_the_holder_of_the_lowest_of_the_other_cards(suit_order, spare, sizes):
    top, bottom = cards("3C"), cards(spare if spare == "3D" else f"3D {spare}")
    pile = top + without(PACK, top + bottom) + bottom
    hands, undealt = deal_out(HouseRules(suit_order=suit_order, deal_all=True), 3, pile)
    assert ([len(hand) for hand in hands], undealt) == (sizes, ())
    assert pile[-1] in max(hands, key=len)


@pytest.mark.parametrize(("players", "packs"), [(2, 1), (3, 2), (4, 1), (5, 2)])
def test_other_tables_are_dealt_as_usual(players, packs):
    match = Match.start(GAME, players, Chance(b"deal"), {"deal_all": True, "packs": packs})
    assert [len(match.hand(seat)) for seat in range(players)] == [13] * players


def test_a_made_up_deal_gives_the_spare_to_the_holder_of_the_lowest_card():
    spades = suit("S").split()
    hands = [" ".join([suit(each), *spades[n::3]]) for n, each in enumerate("DCH")]
    assert len(deal(GAME, *hands, options={"deal_all": True}).hand(0)) == 18
    with pytest.raises(BadSetup, match="holder of 3C one more, and seat 0 has 18"):
        deal(GAME, *hands, options={"style": "taiwan"})


def test_heavy_penalties_treble_more_than_thirteen_cards_too():
    house = HouseRules(heavy_penalties=True)
    assert [penalty(left, house) for left in (9, 12, 13, 17)] == [9, 24, 39, 51]


def test_the_winner_leads_the_next_deal_with_any_play():
    match = by_suit(options={"winner_leads": True, "must_open_with_lowest": True, "deals": 2})
    shed(match, 0, "3D 4D 5D 6D 7D", "8D 9D 10D JD QD", "KD", "AD")
    opens = play(match, "0 2D")[-1]
    assert opens.sentence("ABCD") == "A won the last deal, and leads."
    assert "3D" not in spell(match.hand(0))
    play(match, f"0 {match.hand(0)[-1]}")


def test_a_leader_who_guards_may_lead_only_the_highest_single_or_several_cards():
    match = last_card_on_the_left()
    play(match, "2 AH", "0 pass", "1 pass")
    assert asked(match)[0] == "Lead. The next player has one card, so a single must be KH."
    assert refusal(match, "2 3H").reason == "MUST_GUARD"
    assert str(GAME.timeout_move(match.state, 2)) == "play KH"
    play(match, "2 3H 4H 5H 6H 7H")


def test_a_player_who_guards_must_beat_a_single_with_their_highest_card():
    match = last_card_on_the_left()
    text = "The next player has one card, so you must beat 4D with AH."
    assert asked(match) == (text, [("play", 1, 1)])
    assert {refusal(match, move).reason for move in ("2 pass", "2 5H")} == {"MUST_GUARD"}
    assert str(GAME.timeout_move(match.state, 2)) == "play AH"


def test_a_player_who_guards_may_bomb_instead():
    match = last_card_on_the_left(bombs=True)
    assert asked(match)[1] == [("play", 1, 5)]
    play(match, "2 3H 4H 5H 6H 7H")


def test_a_player_who_guards_may_pass_on_a_single_that_they_cannot_beat():
    match = last_card_on_the_left(led="2D")
    assert str(GAME.timeout_move(match.state, 2)) == "pass"
    play(match, "2 pass")


def test_the_rules_in_play_are_the_tables_own():
    def told(seats, **given):
        return " ".join(GAME.rules_in_play(seats, GAME.settle_options(seats, given)))

    taiwanese = told(3, style="taiwan")
    for words in ("17 cards", "clubs, diamonds, hearts and spades", "A flush is no play", "bomb"):
        assert words in taiwanese
        assert words not in told(3)
    assert "17 cards" not in told(4, style="taiwan")
    assert "bomb" not in told(3, style="taiwan", bombs=False)
