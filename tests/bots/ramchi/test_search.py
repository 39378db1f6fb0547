from random import Random

import pytest

from cardhall_bots.ramchi.combination_index import combination_index
from cardhall_bots.ramchi.search import UNOPPOSED, Payoffs, grades_to_beat, usual_payoffs
from cardhall_games.cards import PACK
from cardhall_games.ramchi.combinations import combinations_in, in_order
from cardhall_games.ramchi.showing import collect, rounds


def hands(size, count):
    rng = Random(size)
    return [in_order(rng.sample(PACK, size)) for _ in range(count)]


def every_arrangement(possible):
    yield ()
    while possible:
        number = possible.bit_length() - 1
        for rest in every_arrangement(combination_index().after(possible, number)):
            yield (number, *rest)
        possible ^= 1 << number


def test_the_index_offers_a_hand_the_combinations_that_the_rules_do():
    for hand in hands(17, 5):
        possible = combination_index().within(hand)
        offered = [
            each for n, each in enumerate(combination_index().combinations) if possible >> n & 1
        ]
        assert offered[::-1] == combinations_in(hand)


def test_the_search_finds_what_trying_every_arrangement_finds():
    payoffs = usual_payoffs()
    for hand in hands(11, 6):
        possible = combination_index().within(hand)
        most = max(map(payoffs.value, every_arrangement(possible)))
        assert payoffs.value(payoffs.best_arrangement(possible)) == pytest.approx(most)


def test_against_known_opponents_an_arrangement_is_worth_what_the_showing_pays():
    index, rng, checked = combination_index(), Random(1), 0
    for _ in range(40):
        pile = rng.sample(PACK, 51)
        made = [index.greedy(index.within(pile[start : start + 17])) for start in (0, 17, 34)]
        mine, theirs = grades_to_beat(made[:1]), grades_to_beat(made[1:])
        # The payoffs split a tie, and expect all five rounds to be played.
        if any(a == b for a, b in zip(mine, theirs, strict=True)) or UNOPPOSED in theirs:
            continue
        chips = (50, 50, 50)
        for each in rounds([[index.combinations[n] for n in own] for own in made], dealer=0):
            chips = collect(chips, each.winner, each.number)
        assert Payoffs([theirs]).value(made[0]) == pytest.approx(chips[0] - 50)
        checked += 1
    assert checked >= 10
