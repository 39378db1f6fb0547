from math import inf
from random import Random

import pytest
from msgspec.structs import replace

from cardhall_bots.evaluation import Estimate
from cardhall_bots.hints import HintedMove, hint, outlook
from cardhall_bots.strategy import Effort
from cardhall_games.chance import Chance
from cardhall_games.match import Match
from cardhall_games.moves import Move
from cardhall_games.registry import find_game


@pytest.fixture
def situation():
    match = Match.start(find_game("end320"), 2, Chance(b"hints"))
    return match.situation(match.asked[0])


def test_a_hint_gives_three_moves_at_most_and_says_something_of_each(situation):
    moves = hint(situation, Random(0), Effort(0.1, inf))
    assert len({each.move for each in moves}) == len(moves) == 3
    assert all(each.outlook and each.reason for each in moves)


def test_a_forced_move_is_given_no_figure(situation):
    forced = replace(situation, moves=situation.moves[:1])
    assert hint(forced, Random(0), Effort()) == [HintedMove(forced.moves[0], "your only move")]


@pytest.mark.parametrize(
    ("chance", "noise", "words"),
    [
        (0.55, 0.01, "about 55% to win the match"),
        (0.55, 0.03, "not clearly better or worse"),
        (0.63, 0.03, "not clearly better or worse"),
        (0.595, 0.0, "not clearly better or worse"),
    ],
)
def test_another_move_has_its_own_figure_only_beyond_the_noise(chance, noise, words):
    first = Estimate(Move("call"), 0.6)
    assert outlook(first, first) == "about 60% to win the match"
    assert outlook(Estimate(Move("fold"), chance, noise), first) == words
