"""Standings as CSV."""

import csv
import io

import pytest

from cardhall.v1.tournaments_pb2 import TournamentView
from cardhall_matchmaker.tournaments.spreadsheets import standings_file


def name_as_written(name, **dialect):
    content = standings_file(TournamentView(standings=[{"name": name}])).content
    return [*csv.reader(io.StringIO(content.decode("utf-8-sig")), **dialect)][1][1]


def test_the_file_has_a_byte_order_mark_and_a_column_for_each_round():
    seats = [{"entrant": 1, "place": 1, "points": 2 / 3}, {"entrant": 2}]
    view = TournamentView(
        tournament={"code": "CFHJKLMQ"},
        standings=[
            {
                "rank": 1,
                "entrant": 1,
                "name": "陳大文",
                "points": 10,
                "played": 1,
                "final_place": 1,
            },
            {"rank": 2, "entrant": 2, "name": 'Lee, "Al"', "total": -20, "opponents_points": 0.5},
        ],
        rounds=[{"number": 1, "tables": [{"seats": seats}]}, {"number": 2, "final": True}],
    )
    file = standings_file(view)
    assert file.filename == "tournament-CFHJKLMQ.csv"
    assert file.content.decode() == (
        "\ufeffrank,name,points,played,total,opponents_points,round_1,final_place\r\n"
        "1,陳大文,10,1,0,0,0.6667,1\r\n"
        '2,"Lee, ""Al""",0,0,-20,0.5,,\r\n'
    )


@pytest.mark.parametrize(
    "name",
    [
        "=1+1",
        "+A1",
        "-A1",
        "@SUM(1)",
        "＝1+1",
        "#N/A",
        "007",
        "1/2",
        "1e5",
        "Mar 3",
        "5 pm",
        "true",
    ],
)
def test_a_name_that_a_spreadsheet_would_interpret_is_marked_as_text(name):
    assert name_as_written(name) == f"'{name}"


@pytest.mark.parametrize(
    "name", ["陳大文", "May", "Agent 007", "keen-otter-12", "a=b", "O'Neil", "a;b"]
)
def test_any_other_name_is_written_as_it_is(name):
    assert name_as_written(name) == name


def test_no_formula_appears_where_cells_are_split_at_semicolons():
    assert name_as_written("a;=1+1;", delimiter=";") == "'=1+1"
