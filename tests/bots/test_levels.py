"""A short, seeded check of the levels' order. docs/bots.md has the real measurements."""

import math

import pytest

from cardhall_bots.arena.contest import Contest, play_match
from cardhall_bots.arena.report import summarize
from cardhall_bots.strategy import Effort
from cardhall_games.registry import find_game

# Seats, options that keep a match short, and the matches for a quick bot and for a searching one.
SHORT_CONTESTS = {
    "big-two": (4, {}, 80, 16),
    "khanhoo": (2, {"target": 1}, 40, 12),
    "ramchi": (3, {"deals": 3}, 30, 24),
    "end320": (4, {"deals": 3}, 32, 24),
    "woodward": (2, {}, 20, 8),
}


@pytest.mark.parametrize(
    ("stronger", "weaker"), [("easy", "random"), ("medium", "easy"), ("hard", "easy")]
)
@pytest.mark.parametrize("game_id", SHORT_CONTESTS)
def test_a_stronger_level_wins_more_than_its_fair_share(game_id, stronger, weaker):
    seats, given, quick, searching = SHORT_CONTESTS[game_id]
    options = dict(find_game(game_id).settle_options(seats, given))
    bots = (stronger, *[weaker] * (seats - 1))
    contest = Contest(game_id, options, bots, seed=0, effort=Effort(share=0.05, seconds=math.inf))
    matches = quick if stronger == "medium" else searching
    report = summarize(contest, [play_match(contest, number) for number in range(matches)])
    assert report.win_share[0] > 1 / seats
