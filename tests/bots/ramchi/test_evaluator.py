from random import Random
from statistics import fmean

import pytest

from cardhall_bots.ramchi import evaluator, hard, medium
from cardhall_bots.strategy import Effort
from cardhall_games.chance import Chance
from cardhall_games.match import Match
from cardhall_games.moves import Move
from cardhall_games.registry import find_game
from tests.games.ramchi.tables import holding

WITH_2D = "2D AS AH AD KS KH QH JD 9S 7S 4S 10H 8D 6C 4H 7H 3C"


def test_neither_hard_nor_its_evaluator_draws_a_random_number():
    match, no_rng = holding(WITH_2D, "", "", upcard="5C"), None
    situation = match.situation(0)
    best, *_ = evaluator.evaluate(situation, [], no_rng, Effort())
    assert best.move == hard.choose(situation, no_rng, Effort())


def test_swapping_for_a_fourth_ace_is_sure_to_win_the_deal():
    situation = holding(WITH_2D, "", "", upcard="AC").situation(0)
    swap, keep = evaluator.evaluate(situation, [], Random(1), Effort())
    assert (swap.move, keep.move) == (Move("swap"), Move("pass"))
    assert swap.reason == "leaves you with four of a kind"
    assert swap.chance == pytest.approx(evaluator.chance_after_deal(situation, (54, 48, 48)))


def test_in_a_match_of_one_deal_the_chances_come_true():
    game, rng, said, won = find_game("ramchi"), Random(1), [], []
    for number in range(120):
        match = Match.start(game, 3, Chance(b"%d" % number), {"deals": 1, "four_of_a_kind": False})
        while match.asked:
            situation = match.situation(match.asked[0])
            move = medium.choose(situation, rng, Effort())
            if situation.seat == 0 and move.verb == "arrange":
                estimates = evaluator.evaluate(situation, [move], rng, Effort())
                said.append(next(each.chance for each in estimates if each.move == move))
            match.play(situation.seat, move)
        places = match.standings.places
        won.append((places[0] == 1) / places.count(1))
    ranked = sorted(zip(said, won, strict=True))
    for half in (ranked[:60], ranked[60:]):
        assert fmean(chance - outcome for chance, outcome in half) == pytest.approx(0, abs=0.13)
