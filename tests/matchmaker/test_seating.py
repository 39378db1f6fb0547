import random
from collections import Counter
from itertools import combinations

import pytest

from cardhall_matchmaker.tournaments.seating import Sizes, final, mixed, people_per_table, swiss

FOURS = Sizes(4, frozenset({2, 3, 4}))
ONLY_FOURS = Sizes(4, frozenset({4}))
PAIRS = Sizes(2, frozenset({2, 3, 4}))


def names(count):
    return [f"p{number:04}" for number in range(count)]


def night(count, rounds, sizes=FOURS, seed=0, seating=mixed):
    earlier = []
    for _ in range(rounds):
        earlier.append(seating(names(count), earlier, sizes, seed))
    return earlier


def people(table):
    return sorted(filter(None, table))


def repeats(rounds):
    tables = (table for each in rounds for table in each)
    met = Counter(pair for table in tables for pair in combinations(people(table), 2))
    return met.total() - len(met)


@pytest.mark.parametrize(
    ("turnout", "sizes", "expected"),
    [
        (0, FOURS, []),
        (1, FOURS, [1]),
        (5, FOURS, [3, 2]),
        (12, FOURS, [4, 4, 4]),
        (13, FOURS, [4, 3, 3, 3]),
        (5, ONLY_FOURS, [3, 2]),
        (5, PAIRS, [2, 2, 1]),
        (6, Sizes(4, frozenset({2, 4})), [4, 2]),
    ],
)
def test_tables_are_as_full_and_even_as_the_turnout_allows(turnout, sizes, expected):
    assert people_per_table(turnout, sizes) == expected


def test_bots_sit_only_where_the_game_allows_no_smaller_table():
    def bots(turnout, sizes):
        return [table.count(None) for table in night(turnout, 1, sizes)[0]]

    assert bots(7, FOURS) == [0, 0]
    assert bots(7, ONLY_FOURS) == [0, 1]
    assert bots(1, FOURS) == [1]
    assert bots(5, Sizes(4, frozenset({3, 4}))) == [0, 1]


@pytest.mark.parametrize("seating", [mixed, swiss])
def test_everyone_present_has_one_seat_whoever_comes_and_goes(seating):
    rng = random.Random(1)
    for _ in range(4):
        size = rng.randint(2, 8)
        sizes, earlier = Sizes(size, frozenset(range(rng.randint(2, size), 9))), []
        for turnout in (rng.randint(2, 30), 0, 1, rng.randint(2, 30), 2 * size):
            present = rng.sample(names(30), turnout)
            earlier.append(tables := seating(present, earlier, sizes, 1))
            assert sorted(each for table in tables for each in people(table)) == sorted(present)
            assert all(len(table) in sizes.allowed and len(table) <= size for table in tables)


def test_sixteen_at_fours_meet_everyone_once_in_five_rounds():
    assert [repeats(night(16, 5, seed=seed)) for seed in range(30)] == [0] * 30


@pytest.mark.parametrize(
    ("turnout", "rounds", "sizes"),
    [(6, 5, PAIRS), (7, 7, PAIRS), (15, 3, FOURS), (17, 4, FOURS), (20, 5, FOURS), (24, 4, FOURS)],
)
def test_other_turnouts_meet_nobody_twice(turnout, rounds, sizes):
    assert repeats(night(turnout, rounds, sizes)) == 0


def test_twelve_at_fours_repeat_only_what_they_must():
    # Each table of the second round takes four people from three tables.
    assert repeats(night(12, 2)) == 3


def test_a_thousand_meet_nobody_twice():
    assert repeats(night(1001, 2)) == repeats(night(1000, 2, seating=swiss)) == 0


def test_a_seed_gives_one_draw_whatever_the_order_of_entry():
    assert mixed(names(16)[::-1], [], FOURS, "a") == mixed(names(16), [], FOURS, "a")
    assert mixed(names(16), [], FOURS, "a") != mixed(names(16), [], FOURS, "b")


def test_sixteen_have_each_seat_once_in_four_rounds():
    seats = {seat for tables in night(16, 4) for table in tables for seat in enumerate(table)}
    assert len(seats) == 16 * 4


def test_one_table_changes_its_seats_each_round():
    rounds = night(3, 3)
    assert len({seat for (table,) in rounds for seat in enumerate(table)}) == 9


@pytest.mark.parametrize(
    ("turnout", "sizes", "seating"),
    [(19, FOURS, mixed), (19, ONLY_FOURS, mixed), (9, PAIRS, mixed), (9, PAIRS, swiss)],
)
def test_nobody_has_the_short_table_twice(turnout, sizes, seating):
    short = [each for tables in night(turnout, 4, sizes, 2, seating) for each in people(tables[-1])]
    assert len(short) == len(set(short))


def test_swiss_seats_the_winners_together():
    first = swiss(names(16), [], FOURS, 0)
    ranked = [table[place] for place in range(4) for table in first]
    second = swiss(ranked, [first], FOURS, 0)
    assert [people(table) for table in second] == [sorted(ranked[i : i + 4]) for i in (0, 4, 8, 12)]


def test_swiss_moves_players_no_further_than_avoids_a_repeat():
    first = [("a", "b"), ("c", "e"), ("d", "g"), ("f", "h")]
    second = ["".join(people(table)) for table in swiss("abcdefgh", [first], PAIRS, 0)]
    assert repeats([first, second]) == 0
    assert second[2:] == ["ef", "gh"]


def test_the_final_is_one_table_of_the_best():
    assert [people(table) for table in final("fedcba", [], FOURS, 0)] == [list("cdef")]
    assert final("ab", [], ONLY_FOURS, 0) == [("a", "b", None, None)]
    assert final("", [], FOURS, 0) == []
