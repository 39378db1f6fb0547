from fractions import Fraction

import pytest

from cardhall_matchmaker.tournaments.scoring import (
    Seat,
    Standing,
    season_standings,
    standings,
    table_points,
)


def table(names, totals=None):
    """A table that finished in this order. A dash is a bot."""
    return [
        Seat(None if name == "-" else name, place, totals[place - 1] if totals else 0)
        for place, name in enumerate(names, 1)
    ]


def ranks(entrants, *tables, lowest_wins=False, final=()):
    rows = standings(entrants, tables, lowest_wins=lowest_wins, final=final)
    return " ".join(f"{row.rank}{row.entrant}" for row in rows)


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ((1, 2, 3, 4), "1 2/3 1/3 0"),
        ((3, 1, 2), "0 1 1/2"),
        ((1, 1, 3, 4), "5/6 5/6 1/3 0"),
        ((1, 1), "1/2 1/2"),
    ],
)
def test_a_seat_gets_the_share_of_the_others_that_it_beat(places, points):
    earned = table_points([Seat("a", place, 0) for place in places])
    assert " ".join(map(str, earned)) == points


def test_a_forfeit_gets_nothing_and_is_beaten_by_all_who_played():
    seats = [Seat("a", 1, 0, True), Seat("b", 2, 0, True), Seat("c", 3, 0), Seat("d", 4, 0)]
    assert table_points(seats) == [0, 0, 1, Fraction(2, 3)]
    rows = standings("abcd", [seats], lowest_wins=False)
    assert {row.entrant: row.played for row in rows} == {"a": 0, "b": 0, "c": 1, "d": 1}


def test_bots_are_opponents_but_are_not_ranked():
    rows = standings("ab", [table("-a-b")], lowest_wins=False)
    assert [(row.entrant, row.rank, row.points) for row in rows] == [
        ("a", 1, Fraction(2, 3)),
        ("b", 2, 0),
    ]


def test_thirds_add_up_exactly():
    assert ranks("ab", table("a---"), *[table("--b-")] * 3) == "1a 1b"


def test_ties_go_by_the_totals_in_the_direction_of_the_game():
    tables = table("ab", (5, 1)), table("cd", (7, 2))
    assert ranks("abcd", *tables) == "1c 2a 3d 4b"
    assert ranks("abcd", *tables, lowest_wins=True) == "1a 2c 3b 4d"


def test_then_by_the_points_of_opponents_even_of_those_who_are_not_listed():
    assert ranks("ac", table("ab"), table("cd"), table("d-")) == "1c 2a"


def test_coming_last_beats_not_playing():
    assert ranks("cba", table("ab", (9, -9))) == "1a 2b 3c"


def test_the_final_decides_the_top_ranks():
    earlier = [table("acb")] * 3
    assert ranks("abc", *earlier) == "1a 2c 3b"
    assert ranks("abc", *earlier, final=table("ca")) == "1c 2a 3b"


def test_the_final_gives_no_points_and_one_who_stays_away_is_last_in_it():
    final = [Seat("a", 1, 0, forfeited=True), Seat("b", 2, 0)]
    rows = standings("abc", [table("acb")], lowest_wins=False, final=final)
    assert [(row.entrant, row.final_place, row.points) for row in rows] == [
        ("b", 1, 0),
        ("a", 2, 1),
        ("c", 0, Fraction(1, 2)),
    ]


def night(**points):
    return [Standing(name, 1, Fraction(each), 3, 0, Fraction()) for name, each in points.items()]


def test_a_season_counts_the_best_nights_of_each():
    nights = [night(a=1, b=3), night(a=2), night(a=2, b=1, c=0)]

    def rows(best):
        return [
            (row.rank, row.entrant, row.points, [it.night for it in row.scores if it.counted])
            for row in season_standings(nights, best)
        ]

    assert rows(0) == [(1, "a", 5, [0, 1, 2]), (2, "b", 4, [0, 2]), (3, "c", 0, [2])]
    assert rows(2) == [(1, "a", 4, [1, 2]), (1, "b", 4, [0, 2]), (3, "c", 0, [2])]


def test_a_night_without_a_match_is_not_in_the_season():
    assert season_standings([standings("a", [], lowest_wins=False)]) == []
