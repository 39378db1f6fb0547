import itertools

import pytest

from benchmarks.matching_simulation import first_come, simulate
from cardhall.v1.table_pb2 import Table
from cardhall_matchmaker.matches.ratings import Skill, rate_table, skills_after
from cardhall_matchmaker.queue.grouping import group

SAT = {"player_id": "someone", "seated": True}
NEVER_CAME = {"player_id": "someone", "away": True}


def ratings(occupants, places, status="FINISHED", rated=True):
    table = Table(occupants=occupants, status=f"TABLE_STATUS_{status}", rated=rated)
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
    earned = [ratings([SAT, {"bot_level": level}], [1, 2]) for level in levels]
    assert all(each.keys() == {0} for each in earned)
    assert all(less[0] < more[0] for less, more in itertools.pairwise(earned))


def test_ratings_recover_known_skills_and_make_closer_tables():
    by_rating = simulate(group, seed=1, players=100)
    assert by_rating.rank_correlation > 0.9
    assert by_rating.skill_gap < 0.7 * simulate(first_come, seed=1, players=100).skill_gap
