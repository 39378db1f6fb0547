from random import Random

import pytest

from cardhall_bots.khanhoo import hard
from cardhall_bots.khanhoo.evaluator import evaluate
from cardhall_bots.strategy import Effort
from cardhall_games.cards import cards
from cardhall_games.moves import Move
from cardhall_games.testing import play
from tests.games.khanhoo.tables import GOES_OUT_FOR_13, against_four_triplets, table

DOUBLE_KHANHOO = "AH AH 2S 2S 3D 3D 4H 5H 6H 7S 8S 9S 9D 7H QC"


def estimates(match, seat, *given):
    situation = match.situation(seat)
    found = evaluate(situation, given or situation.moves, Random(0), Effort())
    assert found[0].move == hard.choose(situation, Random(0), Effort())
    return {str(each.move): each for each in found}


def test_breaking_up_a_double_khanhoo_costs_far_more_than_the_noise():
    found = estimates(table(f"{DOUBLE_KHANHOO} 5D", "", ""), 0)
    best, blunder = next(iter(found.values())), found["discard 2S"]
    assert best.chance - blunder.chance > 5 * blunder.noise > 0
    assert blunder.reason == "leaves 7 points and 5 loose cards"


def test_a_choice_between_two_loose_cards_is_within_the_noise():
    found = estimates(table(f"{DOUBLE_KHANHOO} 5D", "", ""), 0)
    assert abs(found["discard 9D"].chance - found["discard 5D"].chance) < 3 * max(
        found["discard 9D"].noise, found["discard 5D"].noise
    )


@pytest.mark.parametrize(("totals", "low", "high"), [([45, 20], 0.95, 1), ([5, 48], 0, 0.05)])
def test_the_chance_follows_the_standings(totals, low, high):
    out = estimates(against_four_triplets(f"{GOES_OUT_FOR_13} 4D", totals), 0)["out 4D"]
    assert low <= out.chance <= high
    assert out.reason == "lets you go out for 13 points"


def test_a_bump_is_valued_with_its_cards_in_either_order():
    match = table("2S", "", "AH 3D 2H 2D 4H 5H 6H 4S 5S 6S 4D 5D 6D 9H QC")
    play(match, "0 discard 2S")
    found = estimates(match, 2, Move("bump", (cards("3D AH"),)), Move("pass"))
    assert found["bump 3D AH"].chance == found["bump AH 3D"].chance > found["pass"].chance
    assert found["bump AH 3D"].reason.startswith("leaves 11 points and ")
