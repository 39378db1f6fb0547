"""What holds for every game's evaluator."""

import math
from random import Random

import pytest

from cardhall_bots.catalog import choose_move
from cardhall_bots.evaluation import estimates_from, evaluate
from cardhall_bots.strategy import Effort
from cardhall_games.chance import Chance
from cardhall_games.match import Match
from cardhall_games.moves import Move
from cardhall_games.registry import find_game, game_ids

LITTLE_EFFORT = Effort(share=0.03, seconds=math.inf)
DECISIONS = 6


@pytest.mark.parametrize("game_id", game_ids())
def test_an_evaluator_values_legal_moves_and_the_one_that_it_is_given(game_id):
    game, rng, decisions = find_game(game_id), Random(1), 0
    match = Match.start(game, game.default_seats, Chance(b"evaluation"))
    while decisions < DECISIONS:
        situation = match.situation(match.asked[0])
        played = choose_move(situation, "random", rng, LITTLE_EFFORT)
        if len(situation.moves) > 1:
            decisions += 1
            estimates = evaluate(situation, [played], rng, LITTLE_EFFORT)
            assert [each.move for each in estimates].count(played) == 1
            assert estimates[0].noise == 0
            for each in estimates:
                assert 0 <= each.chance <= 1
                assert 0 <= each.noise <= 1
                game.apply(match.state, situation.seat, each.move, Chance(b"is it legal?"))
        match.play(situation.seat, played)


def test_noise_is_that_of_the_difference_and_not_of_the_deals():
    samples = {Move("a"): [0.9, 0.1], Move("b"): [0.8, 0.0], Move("c"): [0.1, 0.9]}
    _, steady, swinging = estimates_from(samples)
    assert (steady.chance, steady.noise) == pytest.approx((0.4, 0))
    assert (swinging.chance, swinging.noise) == pytest.approx((0.5, 0.8))
