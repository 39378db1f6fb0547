from collections import Counter
from itertools import combinations, pairwise

import pytest

from cardhall_games.cards import PACK, cards, spell
from cardhall_games.errors import BadSetup
from cardhall_games.game import Question
from cardhall_games.ramchi import GAME
from cardhall_games.ramchi.combinations import Kind, combinations_in, identify


def made(text):
    return identify(cards(text))


def test_the_three_card_hands_are_counted_as_in_the_rule_book():
    kinds = Counter(each and each.kind for each in map(identify, combinations(PACK, 3)))
    assert kinds == {
        Kind.THREE_OF_A_KIND: 52,
        Kind.STRAIGHT_FLUSH: 52,
        Kind.STRAIGHT: 780,
        Kind.FLUSH: 1_092,
        Kind.UNRELATED: 6_552,
        None: 13_572,
    }


def test_each_combination_beats_the_next():
    strongest_first = (
        "AS AH AD, KS KH KD, 3S 3H 3D, 2S 2H 2D,"
        "AH 2H 3H, 2H 3H 5H, AH KH QH, KH QH JH, 5H 4H 3H, 4H 3H 2H,"
        "AH 2H 3S, 2H 3C 5S, AH KS QH, KH QS JS, 4H 3H 2S,"
        "AH KH JH, AH KH 2H, AH QH JH, AH 4H 2H, KH QH 10H, 6H 3H 2H, 5H 4H 2H,"
        "AH KS JD, AH KS 2D, AH QS JD, KH QS 10D, 6H 3S 2D, 5H 4S 2D"
    )
    for stronger, weaker in pairwise(map(made, strongest_first.split(","))):
        assert stronger.beats(weaker)
        assert not weaker.beats(stronger)


@pytest.mark.parametrize(
    ("one", "other"),
    [("AS KS QS", "AD KD QD"), ("9S 7S 4S", "9D 7D 4D"), ("9S 7H 4C", "9D 7C 4H")],
)
def test_suits_never_break_a_tie(one, other):
    assert made(one).strength == made(other).strength


def test_the_lowest_flush_is_five_four_two():
    flushes = [each for each in combinations_in(PACK[::4]) if each.kind is Kind.FLUSH]
    assert spell(flushes[-1].cards) == "2D 4D 5D"


@pytest.mark.parametrize(
    "text", ["", "AS", "AS AH", "AS AH KS", "KS AS 2D", "9S 7S 4D", "AS AH AD AC", spell(PACK)]
)
def test_other_cards_are_no_combination(text):
    assert GAME.judge(Question(cards=cards(text), options={})).facts == {"kind": None}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("6S 6H 6D", "three sixes"),
        ("5C 2C 3C", "straight flush, Ramchi"),
        ("3C AD 2C", "straight, ace two three"),
        ("KS AS 2S", "flush, ace high"),
        ("KS 9H 2D", "unrelated, king high"),
    ],
)
def test_a_combination_is_named(text, name):
    assert made(text).name == name


def test_nothing_can_be_judged_against_what_is_no_combination():
    with pytest.raises(BadSetup, match="AS AH KD is no combination"):
        GAME.judge(Question(cards=cards("2C 3C 5C"), options={}, against=cards("AS AH KD")))
