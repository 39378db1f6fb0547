from math import inf
from random import Random
from statistics import fmean, stdev

import pytest

from cardhall_bots.evaluation import evaluate
from cardhall_bots.strategy import Effort
from cardhall_games.cards import cards
from cardhall_games.moves import Move
from cardhall_games.testing import play
from tests.games.end320.tables import check_round, table

JUNK, RIVAL, STRONG = "2H 3H 4H 6H 7H 9H", "2D 3D 4D 6D 7D 9D", "AS AH JK KS QS JS"


def estimates(match, *given, seed=0, share=1.0):
    situation = match.situation(match.asked[0])
    found = evaluate(situation, given, Random(seed), Effort(share, inf))
    return {str(each.move): each for each in found}


def test_a_certain_win_is_worth_one_and_risking_it_is_worth_less():
    match = table(RIVAL, "AS KS QS 6S 4S 2S", totals=[150, 250], deals=3)
    play(match, "0 allin")
    found = estimates(match)
    assert list(found) == ["fold", "call"]
    assert found["fold"].chance == 1
    assert "even if you fold every deal" in found["fold"].reason
    assert found["call"].chance < 1 - 3 * found["call"].noise


def test_in_the_last_deal_a_call_of_everything_wins_as_often_as_its_reason_says():
    match = table(RIVAL, JUNK, deals=1)
    play(match, "0 allin")
    found = estimates(match)
    assert (found["fold"].chance, found["fold"].reason) == (0, "keeps your 195 chips")
    assert found["call"].reason.arguments["percent"] / 100 == pytest.approx(
        found["call"].chance, abs=0.02
    )


def test_a_pot_too_small_to_win_the_match_is_hopeless_only_in_the_last_round():
    check = Move("check")
    last = table(STRONG, RIVAL, totals=[170, 230], deals=1, rounds=1)
    assert estimates(last, check)["check"].chance == 0

    earlier = table(STRONG, RIVAL, totals=[170, 230], deals=1)
    assert 0.2 < estimates(earlier, check)["check"].chance < 0.9  # the rival may yet fold
    check_round(earlier)
    blunder = Move.of("discard", *cards("JK AS AH"))
    found = estimates(earlier, blunder)
    assert next(iter(found.values())).chance > found[str(blunder)].chance > 0


def test_throwing_away_aces_costs_more_than_the_noise():
    match = table(STRONG, RIVAL, rounds=1, deals=1)
    check_round(match)
    blunder = Move.of("discard", *cards("JK AS AH"))
    found = estimates(match, blunder)
    best, worst = next(iter(found.values())), found[str(blunder)]
    assert best.chance - worst.chance > 3 * worst.noise > 0


def test_the_noise_is_as_large_as_the_spread_between_seeds():
    match = table(RIVAL, STRONG, rounds=1, deals=1)
    play(match, "0 check", "1 check", "0 discard 2D 3D 4D")
    blunder = Move.of("discard", *cards("JK AS"))
    runs = [estimates(match, blunder, seed=seed, share=0.4) for seed in range(30)]
    losses = [next(iter(run.values())).chance - run[str(blunder)].chance for run in runs]
    noise = fmean(run[str(blunder)].noise for run in runs)
    assert 0.7 < stdev(losses) / noise < 1.4
