from itertools import product

import pytest

from cardhall_games.cards import PACK, cards, spell
from cardhall_games.errors import IllegalMove
from cardhall_games.woodward.melds import as_run, as_set
from tests.games.woodward.brute_force import is_run, is_set


def accepts(read, group):
    try:
        read(group, 0)
    except IllegalMove:
        return False
    return True


@pytest.mark.parametrize(
    ("written", "stands_for"),
    [
        ("AH 2C 3H 4H", "AH 2H 3H 4H"),
        ("AH 2H 3H 4H", "AH 2H 3H 4H"),
        ("2H 3H 4H 5H", "2H 3H 4H 5H"),
        ("3H 4H 5H 2H", "3H 4H 5H 6H"),
        ("2S 2H 3H 4H", "AH 2H 3H 4H"),
        ("2H 2S 3H 4H", "AH 2H 3H 4H"),
        ("2S JH QH KH", "10H JH QH KH"),
        ("10H JH QH 2S", "10H JH QH KH"),
        ("AD 2S 2C 2H", "AD 2D 3D 4D"),
        ("2S 2C 2H KD", "10D JD QD KD"),
    ],
)
def test_the_order_of_a_run_fixes_what_its_wilds_stand_for(written, stands_for):
    assert spell(as_run(cards(written), 0).places) == stands_for


@pytest.mark.parametrize(
    ("written", "advice"),
    [
        ("JH QH KH AH", "the ace is low only"),
        ("KH AH 2H 3H", "nothing turns the corner"),
        ("8H 7H 6H 5H", "write it from low to high"),
        ("5H 7H 6H 8H", "write it from low to high"),
        ("5H 6H 8H 2S", "each wild in the place that it fills"),
        ("JH QH KH 2S", "put the wild at the low end"),
        ("2S AH 2H 3H", "put the wild at the high end"),
        ("2S 2D 2C 3H", "put the wild at the high end"),
        ("5H 6H 7H 8S", "one suit"),
        ("5H 6H 7H 9H", "in a row"),
        ("5H 5H 6H 7H", "in a row"),
        ("2H 2S 2D 2C", "one card that isn't a 2"),
    ],
)
def test_a_refused_run_says_how_to_mend_it(written, advice):
    with pytest.raises(IllegalMove, match=advice):
        as_run(cards(written), 0)


def test_every_ordering_of_four_cards_is_judged_as_brute_force_judges_it():
    some = cards("AH 2H 2S 3H 4H 4S 10H JH QH KH")
    for group in product(some, repeat=4):
        assert accepts(as_run, group) == is_run(group), spell(group)


def test_every_ordering_of_three_cards_is_judged_as_brute_force_judges_it():
    for group in product(cards("AH AS 2H 2S 2D 3H KD KC"), repeat=3):
        assert accepts(as_set, group) == is_set(group), spell(group)


@pytest.mark.parametrize(
    ("meld", "taken"),
    [
        (as_set(cards("9S 2D 2C"), 0), "2D 2C 2H 2S 9D 9C 9H 9S"),
        (as_run(cards("5H 6H 2D 8H"), 0), "2D 2C 2H 2S 4H 9H"),
        (as_run(cards("3H 4H 5H 6H"), 0), "2D 2C 2H 2S 7H"),
        (as_run(cards("2S 3H 4H 5H"), 0), "AH 2D 2C 2H 2S 6H"),
        (as_run(cards("AH 2H 3H 4H"), 0), "2D 2C 2H 2S 5H"),
        (as_run(cards("10H JH QH KH"), 0), "2D 2C 2H 2S 9H"),
        (as_run(PACK[2::4], 0), ""),
    ],
    ids=str,
)
def test_a_meld_takes_these_cards_and_no_others(meld, taken):
    assert meld.takes() == set(cards(taken))
    assert {card for card in PACK if accepts(lambda one, _: meld.plus(one), card)} == meld.takes()
