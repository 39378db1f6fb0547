from random import Random

import pytest

from cardhall_games.cards import PACK, cards, spell, without
from cardhall_games.errors import BadSetup
from cardhall_games.game import Question
from cardhall_games.woodward import GAME
from cardhall_games.woodward.contracts import CONTRACTS, cards_missing, find_contract, lay_downs
from cardhall_games.woodward.rules import read_contract
from tests.games.woodward.brute_force import is_wild, plainly, ways_to_lay


def judge(text, **keys):
    return GAME.judge(Question(cards=cards(text), options=GAME.settle_options(4, {}), **keys))


def tangled_hands(seed, count):
    """From a few suits and neighbouring ranks, so that melds compete for cards."""
    rng = Random(seed)
    for _ in range(count):
        low, suits = rng.randint(1, 9), rng.sample(range(4), rng.randint(1, 3))
        close = [card for card in PACK if low <= card.rank < low + 5 and card.suit in suits]
        wilds = rng.sample([card for card in PACK * 2 if is_wild(card)], rng.choice([0, 1, 2, 3]))
        naturals = [card for card in close * 2 if not is_wild(card)]
        yield (*wilds, *rng.sample(naturals, min(len(naturals), rng.randint(8, 11) - len(wilds))))


@pytest.mark.parametrize("number", CONTRACTS)
def test_the_finder_lists_just_the_ways_that_brute_force_finds(number):
    contract, outcomes = CONTRACTS[number], set()
    for hand in tangled_hands(number, 70):
        expected = {plainly(way) for way in ways_to_lay(hand, contract.sizes[::-1])}
        found = list(lay_downs(hand, contract))
        assert sorted(map(plainly, found)) == sorted(expected), spell(hand)
        assert (cards_missing(hand, contract) == 0) == bool(expected), spell(hand)
        for way in found:
            without(hand, sum(way, ()))
            read_contract(way, contract, 0)
        outcomes.add(bool(expected))
    assert outcomes == {True, False}


@pytest.mark.parametrize("number", CONTRACTS)
def test_the_best_card_to_gain_leaves_exactly_one_fewer_missing(number):
    contract, rng = CONTRACTS[number], Random(number)
    wilds = tuple(card for card in PACK * 2 if is_wild(card))
    for _ in range(40):
        hand = (*rng.sample(PACK * 2, rng.randint(0, 11)), *wilds[: rng.choice([0, 0, 7])])
        gains = [card for card in PACK if hand.count(card) < 2]
        best = min(cards_missing((*hand, card), contract) for card in gains)
        assert best == max(0, cards_missing(hand, contract) - 1), spell(hand)


@pytest.mark.parametrize(
    ("hand", "number", "holds"),
    [
        ("9S 9S 9D 9D 9C 9H", 1, True),
        ("9S 9D 2C 2C 2H 2H", 1, True),
        ("9S 2D 2C 2C 2H 2H 2S 2S 2D", 1, False),
        ("9S 9D 9C 2C 2C 2H 2H 2S 2S", 4, True),
        ("9S 9D 2D 2C 2C 2H 2H 2S 2S 2D", 4, False),
        ("5H 6H 7H 8H 8S 8C", 2, False),
        ("5H 6H 7H 8H 8H 8S 8C", 2, True),
        ("4H 5H 6H 7H 8H 8S 8C", 2, True),
        ("AH 3H 4H 5H 9S 9C 9D", 2, False),
        ("QH KH AH 2H 9S 9C 9D", 2, False),
        ("5H 5H 6H 6H 7H 7H 8H 8H", 3, True),
        ("3H 4H 5H 6H 7H 8H 9H 10H", 3, True),
        ("3H 4H 5H 6H 7H 8H 9H", 3, False),
        ("KH AH 2D 2C 2C 2H 2H 2S", 3, True),
        ("JH QH KH 2D 2C 2C 2H 2H 2S 2S", 5, True),
        ("", 1, False),
    ],
)
def test_judge_says_whether_the_cards_hold_the_contract(hand, number, holds):
    assert judge(hand, round=number).facts["contract"] is holds


@pytest.mark.parametrize(
    ("hand", "points"),
    [("KS QH JD AC 10S 2H", 11), ("2C 2D", 0), ("AH 3C 4C 5C 6C 7C 8C 9C 10C", 9), ("KS KS", 8)],
)
def test_judge_scores_the_cards(hand, points):
    assert judge(hand).facts["points"] == points


@pytest.mark.parametrize("number", CONTRACTS)
def test_both_whole_packs_can_be_judged(number):
    assert judge(spell(PACK * 2), round=number).facts == {"points": 144, "contract": True}


def test_judge_shows_the_melds_or_how_far_off_they_are():
    assert judge("AH 2C 3H 4H 9S 9S 9D", round=2).text.endswith("9D 9S 9S / AH 2C 3H 4H")
    assert "2 cards short of round 1's contract, two sets" in judge("9S 9D 5C 5H KS").text


@pytest.mark.parametrize("keys", [{"round": 0}, {"round": 6}, {"against": cards("5H")}])
def test_judge_refuses_a_question_that_makes_no_sense(keys):
    with pytest.raises(BadSetup):
        judge("5H", **keys)


def test_the_first_way_to_lay_down_saves_wilds_and_sheds_dear_cards():
    hand = cards("4C 4D 4H 5C 5D 5H KC KD KH QS 2S")
    assert find_contract(hand, CONTRACTS[1]) == (cards("KD KC KH"), cards("4D 4C 4H"))
