from itertools import combinations_with_replacement, product
from random import Random

import pytest

from cardhall_games.cards import Card, Rank, cards
from cardhall_games.end320 import GAME
from cardhall_games.end320.end_hand import best_end_hand
from cardhall_games.end320.house_rules import HouseRules
from cardhall_games.errors import BadSetup
from cardhall_games.game import Question

COPIES = dict.fromkeys(range(1, 10), 4) | {10: 6, Rank.JOKER: 2}


def rules(**options):
    return HouseRules.of(GAME.settle_options(4, options))


def score(hand, add_on=None, **options):
    best = best_end_hand(cards(hand), rules(**options), add_on and cards(add_on)[0])
    return best.points, best.counted


def every_hand():
    """Six cards of every mix of values. Tens and pictures are one value."""
    tens = cards("10S JH QD KC KS JD")
    for values in combinations_with_replacement(COPIES, 6):
        if all(values.count(value) <= COPIES[value] for value in values):
            copies = [(value, values[:at].count(value)) for at, value in enumerate(values)]
            yield tuple(
                Card.JOKER if value > 10 else tens[copy] if value == 10 else Card.of(value, copy)
                for value, copy in copies
            )


def uses(card):
    """Each thing that a card may do: points, doublings, counted, scores, is attached."""
    yield 0, 0, 0, 0, 0
    if card.rank in (Rank.ACE, Rank.JOKER):
        yield 0, 1, 0, 0, 0
    if card.rank is Rank.JOKER:
        yield 10, 0, 0, 1, 0
    elif card.rank is not Rank.ACE:
        yield min(card.rank, 10), 0, 1, 1, 0
    if card.rank is Rank.EIGHT:
        yield 10, 0, 0, 0, 1


def every_end_hand(hand):
    ways = {tuple(map(sum, zip(*way, strict=True))) for way in product(*map(uses, hand))}
    return [
        (total, doublings, max(1, counted))
        for total, doublings, counted, scoring, attached in ways
        if scoring or not attached
    ]


def brute_force(end_hands, limit, before=0):
    points, fewest = max(
        ((total + before) * 2**doublings, -counted)
        for total, doublings, counted in end_hands
        if counted <= (limit or 6)
    )
    return points, -fewest


def test_the_scorer_agrees_with_trying_every_use_of_every_card():
    rng = Random(320)
    fixed = [rules(end_hand=limit) for limit in range(7)]
    doubling = [rules(end_hand=limit, aces_double_add_on=True) for limit in range(7)]
    add_ons = {"JK": 0, "AS": 1, "2D": 2, "8C": 8, "10H": 10, "QS": 10}
    for hand in every_hand():
        end_hands = every_end_hand(hand)
        limit, add_on = rng.randrange(1, 7), rng.choice(list(add_ons))
        for size in (0, limit):
            best = best_end_hand(hand, fixed[size])
            assert (best.points, best.counted) == brute_force(end_hands, size), (hand, size)
        best = best_end_hand(hand, doubling[limit], cards(add_on)[0])
        assert (best.points, best.counted) == brute_force(end_hands, limit, add_ons[add_on]), hand


def test_no_hand_scores_more_than_320():
    free = rules()
    assert score("AS AH AC AD 10S 8H") == (320, 1)
    assert max(best_end_hand(hand, free).points for hand in every_hand()) == 320


@pytest.mark.parametrize(
    ("add_on", "points"), [("10D", 70), ("QC", 70), ("8S", 68), ("2C", 62), ("AS", 61), ("JK", 60)]
)
def test_the_add_on_card_is_added_last(add_on, points):
    assert score("KS QH JC KD 10S 8H", add_on) == (points, 5)


def test_aces_double_the_add_on_card_only_by_option():
    assert score("AS AH KS KH KD KC", "7C") == (167, 4)
    assert score("AS AH KS KH KD KC", "7C", aces_double_add_on=True) == (188, 4)


def test_the_best_hand_is_picked_with_a_doubled_add_on_card_included():
    hand = "JK 2S 2H 2D 2C 3S"
    assert score(hand, "KS", end_hand=1) == (23, 1)  # the joker scores
    assert score(hand, "KS", end_hand=1, aces_double_add_on=True) == (26, 1)  # it doubles


@pytest.mark.parametrize(
    ("hand", "facts"),
    [("AS", (0, 1)), ("8S", (8, 1)), ("JK", (10, 1)), ("JK 8S", (20, 1)), ("8S 8H 2C", (22, 1))],
)
def test_a_few_cards_can_be_judged(hand, facts):
    verdict = GAME.judge(Question(cards=cards(hand), options=GAME.settle_options(4, {})))
    assert verdict.facts == dict(zip(("points", "counted"), facts, strict=True))


def test_the_whole_pack_can_be_judged():
    options = GAME.settle_options(4, {})
    verdict = GAME.judge(Question(cards=GAME.pack(options), options=options))
    assert verdict.facts == {"points": 4 * (2 + 3 + 4 + 5 + 6 + 7 + 9 + 50) * 64, "counted": 44}


def test_a_verdict_shows_its_arithmetic():
    question = Question(cards=cards("AD QC 7D 6C 4H 8S"), options=GAME.settle_options(4, {}))
    assert GAME.judge(question).text.startswith("74 points (37 x 2) as a 4-card hand")


def test_there_is_no_play_to_judge_against():
    options = GAME.settle_options(4, {})
    with pytest.raises(BadSetup, match="leave out against"):
        GAME.judge(Question(cards=cards("AS"), against=cards("KS"), options=options))
