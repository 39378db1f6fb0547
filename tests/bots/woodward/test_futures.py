from random import Random

import pytest

from cardhall_bots.woodward.futures import TURNS, Futures, deal_futures
from cardhall_games.cards import PACK, cards, spell, without
from cardhall_games.woodward.contracts import CONTRACTS, cards_missing


def one_deal(draws):
    """The future in which these cards come, one a turn."""
    return Futures(1, [(card, 0xFF << turn & 0xFF) for turn, card in enumerate(draws)])


@pytest.mark.parametrize("number", CONTRACTS)
def test_the_kernel_agrees_with_the_rules_on_when_a_hand_holds_the_contract(number):
    """It skips unlikely melds, and lets a card that comes serve two, so it may rarely differ."""
    contract, rng, by_rules, by_kernel = CONTRACTS[number], Random(number), [], []
    for _ in range(100):
        dealt = rng.sample(PACK * 2, 10 + TURNS)
        hand, draws = tuple(dealt[:10]), dealt[10:]
        rules = [not cards_missing((*hand, *draws[: turn + 1]), contract) for turn in range(TURNS)]
        kernel = one_deal(draws).chances(hand, contract)
        assert kernel == sorted(kernel), spell(dealt)
        by_rules += rules
        by_kernel += kernel
    differences = sum(rules != kernel for rules, kernel in zip(by_rules, by_kernel, strict=True))
    assert 0.1 < sum(by_rules) / len(by_rules) < 0.9
    assert differences / len(by_rules) < 0.04


@pytest.mark.parametrize("number", CONTRACTS)
def test_with_no_cards_to_come_the_kernel_is_exact(number):
    contract, rng, nothing = CONTRACTS[number], Random(number), one_deal(())
    close = [card for card in PACK * 2 if card.rank <= 6 and card.suit < 2]
    outcomes = set()
    for _ in range(150):
        hand = tuple(rng.sample(close, rng.randint(7, 11)))
        holds = not cards_missing(hand, contract)
        assert nothing.chances(hand, contract) == [holds] * TURNS, spell(hand)
        outcomes.add(holds)
    assert outcomes == {True, False}


def test_the_chance_of_the_next_draw_is_the_share_of_the_unseen_cards_that_help():
    hand = cards("5H 5S 5D 9S 9C AH 3C 4D 7S KH")
    unseen = without(PACK * 2, hand)
    futures = deal_futures(unseen, [0.0] * len(PACK), Random(0), range(500))
    six_nines_and_eight_wilds = pytest.approx(14 / len(unseen), abs=0.025)
    assert futures.chances(hand, CONTRACTS[1])[0] == six_nines_and_eight_wilds
    later = futures.without_a_draw_now().chances(hand, CONTRACTS[1])
    assert later[:2] == [0, six_nines_and_eight_wilds]
