from collections import Counter
from itertools import combinations_with_replacement
from random import Random

import pytest

from cardhall_games.cards import Card, cards, without
from cardhall_games.errors import BadSetup
from cardhall_games.game import Question
from cardhall_games.khanhoo import GAME
from cardhall_games.khanhoo.hands import best_arrangement, best_discards, full_arrangement, ways_out
from cardhall_games.khanhoo.large_hands import best_melds
from cardhall_games.khanhoo.melds import Kind, bumped_meld, natural_sets, sequences
from cardhall_games.khanhoo.pack import FACES, JOKER, PACK, holds, in_order, tally
from cardhall_games.khanhoo.solver import MOST_CARDS, MOST_POINTS
from tests.games.khanhoo import brute_force
from tests.games.khanhoo.tables import GOES_OUT_FOR_13, SCORES_15


def judge(hand, **more):
    return GAME.judge(Question(cards=tuple(hand), options={"target": 50}, **more))


def points_of(melds):
    return None if melds is None else sum(meld.points for meld in melds)


def rich_hand(rng, size):
    """Mostly melds, since a random hand almost never goes out or holds a double."""
    runs = [meld for meld in sequences().values() if JOKER not in meld.cards]
    hand = []
    while len(hand) < size:
        more = rng.choice(rng.choice([natural_sets(), runs])).cards
        if Counter([*hand, *more]) <= Counter(PACK):
            hand += more
        elif rng.random() < 0.05:
            hand.append(rng.choice(without(PACK[:-1], hand)))
    hand = hand[:size]
    if rng.random() < 0.5:
        hand[rng.randrange(size)] = JOKER
    return in_order(hand)


def test_the_pack_is_two_of_each_face_and_one_joker():
    assert len(PACK) == 61
    assert Counter(PACK) == Counter([*brute_force.FACES * 2, Card.JOKER])


@pytest.mark.parametrize(
    ("hand", "points", "out_points"),
    [
        (GOES_OUT_FOR_13, 8, 8),
        (SCORES_15, 15, None),
        ("", 0, 0),
        ("JK", 0, None),
        ("5H 5H JK", 0, None),
        ("5H 5H 5S", 0, None),
        ("5H 5S JK", 2, 2),
        ("5H 5S 5D 5D", 2, None),
        ("5H 5S 5D JK", 2, None),
        ("AH 2H 3H", 1, 1),
        ("8H 9H AH", 0, None),
        ("8H 9H JK", 1, 1),
        ("8H 9H JC", 0, None),
        ("2H 3H 4H 5H 6H", 1, 1),
        ("AS 2S 3S 4S 5S 6S", 2, 2),
        ("AD 2D 3D 4D 5D 6D 7D 8D 9D JK", 3, 3),
        ("3H 4H 5H 5H 6H 7H", 2, 2),
        ("3H 4H 5H 6H 7H JK", 2, 2),
        ("AH AH AS", 1, 1),
        ("AH AH JK", 1, 1),
        ("AH AS AD", 1, 1),
        ("AH AH AS AS AD", 1, 1),
        ("AH AH AS AS AD AD", 10, 10),
        ("AH AH AS AS AD JK", 10, 10),
        ("AH AH AS AS AD AD JK", 10, 2),
        ("JC QC KC", 3, 3),
        ("JC JC QC", 0, None),
        ("JC QC JK", 3, 3),
        ("JC QC KC JK", 3, None),
        ("JC JC QC QC KC JK", 10, 10),
        ("KC 9H 9H", 4, 4),
        ("QC 8S JK", 4, 4),
        ("7D 7D JK", 4, 4),
        ("KC 8S 8S", 0, None),
        ("JC QC KC 9H 9H 8S 8S 7D 7D", 12, 12),
        ("AH 2S 3D", 5, 5),
        ("AH 2S JK", 5, 5),
        ("AS 2H 3D", 0, None),
        ("AH 2S 3D AH 2S 3D", 15, 15),
        ("4H 4H 4S 4S 4D JK", 10, 10),
        ("AH 2S 3D 2H 3H 4S 5S 6S 3S 4D 5D 4H", 7, 3),
    ],
)
def test_a_hand_scores_as_the_table_of_melds_says(hand, points, out_points):
    assert judge(cards(hand)).facts == {"points": points, "out_points": out_points}


def test_every_three_cards_bump_for_what_the_table_says():
    for three in combinations_with_replacement(sorted(FACES), 3):
        if Counter(three) <= Counter(PACK):
            points = brute_force.meld_points(three)
            only_a_sequence = points == 1 and any(1 < card.rank <= 9 for card in three)
            meld = bumped_meld(three)
            assert (meld.points if meld else 0) == (0 if only_a_sequence else points), three


def test_the_solver_agrees_with_brute_force():
    rng = Random(1)
    hands = [rich_hand(rng, rng.randint(3, 18)) for _ in range(250)]
    hands += [in_order(rng.sample(PACK, 16)) for _ in range(50)]
    assert sum(full_arrangement(hand) is not None for hand in hands) > 50
    for hand in hands:
        assert judge(hand).facts == brute_force.facts(hand), hand


def test_the_best_arrangement_leaves_the_fewest_cards_loose():
    rng = Random(2)
    for hand in (rich_hand(rng, 15) for _ in range(40)):
        best = best_arrangement(hand)
        expected = max((points, -loose) for points, loose in brute_force.outcomes(hand))
        assert (best.points, -len(best.loose)) == expected, hand


def test_the_ways_out_are_the_discards_that_leave_only_melds():
    rng, found = Random(3), 0
    for hand in (rich_hand(rng, rng.choice([4, 7, 10, 13])) for _ in range(60)):
        left = {card: brute_force.facts(without(hand, [card]))["out_points"] for card in hand}
        ways = {card: rest.points for card, rest in ways_out(hand)}
        assert ways == {card: points for card, points in left.items() if points}, hand
        found += len(ways)
    assert found > 30


def test_the_search_for_large_hands_agrees_with_trying_every_choice_of_sets():
    rng, covered = Random(4), 0
    for hand in (tally(rich_hand(rng, rng.randint(17, 33))) for _ in range(60)):
        assert points_of(best_melds(hand, every_card=False)) == points_of(MOST_POINTS.melds(hand))
        fullest = MOST_CARDS.melds(hand)
        covers = tally(card for meld in fullest for card in meld.cards) == hand
        covered += covers
        assert points_of(best_melds(hand, every_card=True)) == points_of(
            fullest if covers else None
        )
    assert 10 < covered < 60


@pytest.mark.parametrize("size", [9, 16, 30, 45, 55, 61])
def test_an_arrangement_is_made_of_true_melds_from_the_hand(size):
    rng = Random(size)
    for hand in (in_order(rng.sample(PACK, size)) for _ in range(3)):
        for found in filter(None, (best_arrangement(hand), full_arrangement(hand))):
            melded = [card for meld in found.melds for card in meld.cards]
            assert in_order([*melded, *found.loose]) == hand
            for meld in found.melds:
                assert meld.points == brute_force.meld_points(tuple(sorted(meld.cards)))


def test_the_whole_pack_is_judged():
    assert judge(PACK[:-1]).facts == {"points": 100, "out_points": 100}
    assert judge(PACK).facts == {"points": 100, "out_points": 92}


def test_the_best_discards_keep_the_points_and_then_the_melded_cards():
    hand = cards("AH 2S 3D 4H 5H 6H 7H 9S 9D")
    assert best_discards(hand, hand) == cards("9S 9D")
    assert best_discards(hand, cards("AH 4H 5H 7H")) == cards("4H 7H")


def test_the_joker_is_shown_in_the_place_of_the_card_that_it_stands_for():
    (meld,) = best_arrangement(cards("4S 6S JK")).melds
    assert (meld.kind, meld.cards) == (Kind.SEQUENCE, cards("4S JK 6S"))


@pytest.mark.parametrize(
    ("hand", "part", "held"),
    [("5H 5H", "5H", True), ("5H", "5H 5H", False), ("6H 6H", "5H", False), ("6H", "5H 5H", False)],
)
def test_a_tally_holds_only_its_own_cards(hand, part, held):
    assert holds(tally(cards(hand)), tally(cards(part))) is held


def test_a_verdict_explains_both_arrangements():
    assert judge(cards("AH 2S 3D 9S")).text == "5 points: khanhoo AH 2S 3D (5). Loose: 9S."
    assert "With every card in a meld, 2 points" in judge(cards("AH AH AS AS AD AD JK")).text


def test_hands_are_not_judged_against_each_other():
    with pytest.raises(BadSetup, match="scored, not compared"):
        judge(cards("AH 2S 3D"), against=cards("JC QC KC"))
