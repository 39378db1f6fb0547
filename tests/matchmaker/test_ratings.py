import itertools
import json

import pytest

from benchmarks.matching_simulation import first_come, simulate
from cardhall.v1.table_pb2 import Table
from cardhall_games.registry import game_ids
from cardhall_matchmaker.matches.ratings import (
    Skill,
    bot_skill,
    mu_that_beats_average,
    rate_table,
    skills_after,
)
from cardhall_matchmaker.queue.grouping import group
from scripts.rate_bots import RATINGS, rating_from, share_beaten

SAT = {"player_id": "someone", "seated": True}
NEVER_CAME = {"player_id": "someone", "away": True}


def ratings(occupants, places, status="FINISHED", rated=True, game="big-two"):
    table = Table(occupants=occupants, status=f"TABLE_STATUS_{status}", rated=rated)
    table.settings.game = game
    skills = {seat: Skill() for seat, each in enumerate(occupants) if "player_id" in each}
    return {seat: skill.rating for seat, skill in rate_table(table, places, skills).items()}


def test_among_equals_a_better_place_earns_more_and_a_shared_one_the_same():
    for scores in itertools.product(range(4), repeat=4):
        places = [1 + sum(other > score for other in scores) for score in scores]
        after = [skill.rating for skill in skills_after([Skill()] * 4, places)]
        assert [1 + sum(other > rating for other in after) for rating in after] == places


@pytest.mark.parametrize("lapse", ["left", "away"])
def test_a_player_who_left_is_last_whatever_their_bot_won(lapse):
    assert ratings([SAT | {lapse: True}, SAT, SAT], [1, 2, 3]) == ratings([SAT] * 3, [3, 1, 2])


def test_a_leaver_is_below_a_player_who_shared_last_place():
    after = ratings([SAT, SAT | {"left": True}, SAT], [1, 2, 2])
    assert after[0] > after[2] > after[1]


def test_a_seat_that_was_never_taken_is_left_out():
    assert ratings([SAT, SAT, NEVER_CAME], [2, 3, 1]) == ratings([SAT, SAT], [1, 2])
    assert ratings([SAT, NEVER_CAME], [1, 2]) == {}


def test_abandoning_a_match_against_bots_loses_it():
    table = [SAT, {"bot_level": "medium"}]
    assert ratings(table, [1, 2], "ABANDONED") == ratings(table, [2, 1])


def test_nobody_gains_when_everyone_goes():
    assert ratings([SAT, SAT], [1, 2], "ABANDONED") == {}


def test_stopped_undealt_and_unrated_tables_change_nothing():
    assert ratings([SAT, SAT], [1, 2], "STOPPED") == {}
    assert ratings([SAT, SAT], [], "ABANDONED") == {}
    assert ratings([SAT, SAT], [1, 2], rated=False) == {}


def test_beating_a_stronger_bot_earns_more():
    levels = ["random", "easy", "medium", "hard"]
    earned = [ratings([SAT, {"bot_level": level}], [1, 2], game="ramchi") for level in levels]
    assert all(each.keys() == {0} for each in earned)
    assert all(less[0] < more[0] for less, more in itertools.pairwise(earned))


@pytest.mark.parametrize("game", game_ids())
def test_each_level_is_measured_in_each_game(game):
    measured = json.loads(RATINGS.read_text())[game]
    assert measured.keys() == {"random", "easy", "hard"}
    assert all(bot_skill(game, level).mu == each["mu"] for level, each in measured.items())
    assert bot_skill(game, "medium").mu == bot_skill(game, "a plug-in").mu == Skill().mu


def test_a_win_is_worth_what_the_bot_is_rated_in_that_game():
    table = [SAT, {"bot_level": "easy"}]
    weaker, stronger = (ratings(table, [1, 2], game=game)[0] for game in ("end320", "woodward"))
    assert weaker < stronger


def test_a_measured_rating_is_the_one_that_the_same_results_would_not_move():
    shares = [share_beaten(places) for places in ([1, 2, 3], [1, 1, 3], [2, 1, 3])]
    assert shares == [1, 0.75, 0.5]
    measured = rating_from(shares * 1000)
    assert measured["low"] < measured["mu"] < measured["high"]
    assert measured["mu"] == round(mu_that_beats_average(0.75), 1)
    medium = bot_skill("big-two", "medium")
    bot = Skill(mu_that_beats_average(0.75), medium.sigma)
    won, lost = (skills_after([bot, medium], places)[0].mu for places in ([1, 2], [2, 1]))
    assert 0.75 * won + 0.25 * lost == pytest.approx(bot.mu)


def test_ratings_recover_known_skills_and_make_closer_tables():
    by_rating = simulate(group, seed=1, players=100)
    assert by_rating.rank_correlation > 0.9
    assert by_rating.skill_gap < 0.7 * simulate(first_come, seed=1, players=100).skill_gap
