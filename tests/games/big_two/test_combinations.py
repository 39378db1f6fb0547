from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise
from math import comb, prod
from random import Random

import pytest

from cardhall_games.big_two import GAME
from cardhall_games.big_two.combinations import identify
from cardhall_games.big_two.plays import all_plays, can_beat, largest_size, plays_beating
from cardhall_games.big_two.ranking import Kind
from cardhall_games.big_two.state import HouseRules
from cardhall_games.cards import PACK, RANKS, SUITS, Card, cards, spell
from cardhall_games.errors import BadSetup
from cardhall_games.game import Question
from tests.games.big_two.tables import STANDARD


def play(text):
    return identify(cards(text), STANDARD)


def judge(text, against=None):
    other = None if against is None else cards(against)
    return GAME.judge(Question(cards=cards(text), options={}, against=other))


@pytest.mark.parametrize(
    ("order", "runs", "flushes", "running_flushes"),
    [
        ("wrap", 13_260, 5_096, 52),
        ("in_order", 9_180, 5_112, 36),
        ("poker", 10_200, 5_108, 40),
        ("two_high", 10_200, 5_108, 40),
        ("ace_high", 10_200, 5_108, 40),
    ],
)
def test_the_five_card_hands_of_one_pack_are_counted_as_in_the_rule_book(
    order, runs, flushes, running_flushes
):
    # A hand's kind depends only on its ranks and on whether it has one suit. So every hand is
    # counted under those, and one hand of each such sort is judged.
    ranking, kinds = HouseRules(runs=order).ranking, Counter()
    for ranks in combinations_with_replacement(RANKS, 5):
        hands = prod(comb(4, copies) for copies in Counter(ranks).values())
        mixed = identify(tuple(Card.of(rank, n % 4) for n, rank in enumerate(ranks)), ranking)
        suited = [identify(tuple(Card.of(rank, suit) for rank in ranks), ranking) for suit in SUITS]
        suited = suited if len(set(ranks)) == 5 else []
        kinds[mixed and mixed.kind] += hands - len(suited)
        kinds.update(each.kind for each in suited)
    assert kinds.total() == 2_598_960
    del kinds[None]
    assert kinds == {
        Kind.RUN: runs,
        Kind.FLUSH: flushes,
        Kind.FULL_HOUSE: 3_744,
        Kind.FOUR_OF_A_KIND: 624,
        Kind.RUNNING_FLUSH: running_flushes,
    }


@pytest.mark.parametrize(
    "weakest_first",
    [
        "3D, 3C, 3H, 3S, 4D, KS, AD, AS, 2D, 2S",
        "3D 3D, 3D 3C, 3C 3C, 3D 3H, 3C 3H, 3D 3S, 3C 3S, 3H 3S, 3S 3S, 4D 4C, AH AS, 2D 2C",
        "5D 5C 5H, 5D 5C 5S, 5D 5H 5S, 5C 5H 5S, 5D 5S 5S, 6D 6C 6H",
        "3S 4S 5S 6S 7D, 3D 4D 5D 6D 7C, 10S JH QS KS AS, KD AD 2D 3H 4S, 2C 3D 4D 5D 6D",
        "JS QS KS AS 2H, 3D 4D 5D 6D 8D",
        "9D QD KD AD 2D, 3C 4C 5C 6C 8C, 3H 4H 5H 6H 8H, 3S 4S 5S 6S 8S",
        "3H 4H 5H 9H KH, 3H 4H 6H 9H KH, 3H 4H 5H 10H KH, 3H 4H 5H KH KH, 3H 4H 5H 7H 2H",
        "3H 6H 8H 9H KH, 4H 6H 8H 9H KH",
        "9S QS KS AS 2S, 3D 3C 3H 2H 2S, 10S 10H 10D AS AH, KS KH KD 8C 8D, KS KH KC 3C 3D",
        "2C 2H 2S AH AS, 3D 3C 3H 3S 2S, 4D 4C 4H 4S 3D, 2D 2C 2H 2S 3D, 3D 4D 5D 6D 7D",
        "9D 9D 9C 9C 2S, 9D 9C 9H 9S 2S, 9D 9C 9H 9S 9S, 9H 9H 9S 9S 3D",
        "3S 4S 5S 6S 7S, 4D 5D 6D 7D 8D, 10S JS QS KS AS, AD 2D 3D 4D 5D, JC QC KC AC 2C",
    ],
)
def test_each_play_beats_the_one_before(weakest_first):
    for weaker, stronger in pairwise(map(play, weakest_first.split(","))):
        assert stronger.beats(weaker)
        assert not weaker.beats(stronger)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("2S", "2S"),
        ("7D 7S", "7S 7D"),
        ("2H 3D 4D 5D 6C", "JS QS KS AS 2H"),
        ("2H 3H 4H 5H 6H", "JH QH KH AH 2H"),
        ("8D 8C 8H 3D 3C", "8D 8C 8H 2H 2S"),
        ("9C 9H 9S 9S 9D", "9C 9H 9S 9S 2S"),
        ("7D", "3D 3C"),
        ("2D 2C 2H", "3D 4D 5D 6D 7D"),
    ],
)
def test_neither_of_equal_plays_or_of_different_sizes_beats(one, other):
    assert not play(one).beats(play(other))
    assert not play(other).beats(play(one))


@pytest.mark.parametrize(
    "text",
    ["", "3D 4D", "3D 3C 4D", "3D 4D 5D", "9D 9C 9H 9S", "3D 3C 4D 4C", "3D 3C 4D 4C 5D",
     "3D 3C 3H 4C 5D", "3D 4D 5D 6D 8C", "3D 4C 5D 6D 6H", "3D 4D 5D 6D 7D 8D", spell(PACK)],
)  # fmt: skip
def test_other_cards_are_no_play(text):
    assert judge(text).facts == {"kind": None}


@pytest.mark.parametrize(
    ("text", "laid_out", "name"),
    [
        ("10H", "10H", "single, ten"),
        ("6S 6D", "6D 6S", "pair, sixes"),
        ("3H 2C AD KD 4S", "KD AD 2C 3H 4S", "run, two high"),
        ("8C KS 8D KH KD", "KD KH KS 8D 8C", "full house, kings"),
        ("8C KS 8D KH 8H", "8D 8C 8H KH KS", "full house, eights"),
        ("9S 9S 9H 9C 9D", "9C 9H 9S 9S 9D", "four of a kind, nines"),
        ("5H 5H 9H 9H KH", "5H 5H 9H 9H KH", "flush, hearts"),
    ],
)
def test_a_play_is_named_and_laid_out_as_players_do(text, laid_out, name):
    assert (spell(play(text).cards), play(text).name) == (laid_out, name)


def test_a_verdict_says_what_is_beaten():
    assert judge("3C 3S", "3D 3H").text == "pair, threes: beats 3D 3H (pair, threes)"


@pytest.mark.parametrize("against", ["3D 4D", ""])
def test_nothing_can_be_judged_against_what_is_no_play(against):
    with pytest.raises(BadSetup, match="nothing to beat"):
        judge("3C 3S", against)


@pytest.mark.parametrize("pool", [PACK, PACK * 2, PACK[:16] * 2, PACK[::4] * 2, PACK[:8] * 2])
@pytest.mark.parametrize(
    "house",
    [
        HouseRules(),
        HouseRules(suit_order="cdhs", runs="two_high", flushes="none", same_kind=True, bombs=True),
        HouseRules(suit_order="cshd", runs="in_order", flushes="by_rank", triples=False),
    ],
)
def test_the_plays_found_in_a_hand_are_those_that_trying_every_subset_finds(pool, house):
    rng, ranking = Random(len(pool)), house.ranking
    for _ in range(6):
        hand = ranking.in_order(rng.sample(pool, 13))
        subsets = (some for size in (1, 2, 3, 5) for some in combinations(hand, size))
        every = {identify(some, ranking) for some in subsets} - {None}
        found = list(all_plays(hand, ranking))
        assert Counter(found) == Counter(every)
        assert [each.strength for each in found] == sorted(each.strength for each in every)
        assert largest_size(hand, ranking) == len(found[-1].cards)
        for table in [*rng.sample(found, 5), found[-1]]:
            beating = [each for each in found if each.beats(table)]
            assert list(plays_beating(hand, table, ranking)) == beating
            assert can_beat(hand, table, table.beaten_by, ranking) == bool(beating)
