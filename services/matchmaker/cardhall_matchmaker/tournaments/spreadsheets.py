"""Standings as CSV files that a spreadsheet opens as they were meant."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence

from cardhall.v1.seasons_pb2 import GetSeasonResponse
from cardhall.v1.tournaments_pb2 import CsvFile, TournamentView

Cell = str | int | float

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NOT_READ_AS_TEXT = re.compile(
    rf"""
    [=+\-@#'].*  # a formula or an error; and an apostrophe, so that ours can be told from a name's
    | true | false
    | (?=.*\d) ([\d\s.,:/%$£€¥()+\-年月日] | e | [ap]m? | {_MONTH})+  # a number, a date or a time
    """,
    re.VERBOSE | re.IGNORECASE,
)
# Where Excel splits lines at semicolons, what follows one in a name starts a cell.
_FORMULA_AFTER_SEMICOLON = re.compile(r"(?<=;)(?=[\s\"]*[=+\-@])")


def standings_file(view: TournamentView) -> CsvFile:
    rounds = [each for each in view.rounds if not each.final]
    has_final = len(rounds) < len(view.rounds)
    points_by_round = [
        {seat.entrant: seat.points for table in each.tables for seat in table.seats if seat.place}
        for each in rounds
    ]
    heads = ["rank", "name", "points", "played", "total", "opponents_points"]
    heads += [f"round_{each.number}" for each in rounds] + ["final_place"] * has_final
    rows: list[list[Cell]] = [
        [
            *(line.rank, line.name, line.points, line.played, line.total, line.opponents_points),
            *(points.get(line.entrant, "") for points in points_by_round),
            *([line.final_place or ""] if has_final else []),
        ]
        for line in view.standings
    ]
    return _file(f"tournament-{view.tournament.code}", heads, rows)


def season_file(season: GetSeasonResponse) -> CsvFile:
    nights = range(len(season.nights))
    heads = ["rank", "name", "points", "played", *(f"night_{night + 1}" for night in nights)]
    rows: list[list[Cell]] = []
    for line in season.standings:
        points = {score.night: score.points for score in line.scores}
        by_night = (points.get(night, "") for night in nights)
        rows.append([line.rank, line.name, line.points, line.played, *by_night])
    words = re.findall("[a-z0-9]+", season.season.name.lower())
    return _file("-".join(["season", *words]), heads, rows)


def _file(name: str, heads: Sequence[str], rows: Iterable[Sequence[Cell]]) -> CsvFile:
    text = io.StringIO()
    csv.writer(text).writerows([heads, *(map(_written, row) for row in rows)])
    return CsvFile(filename=f"{name}.csv", content=text.getvalue().encode("utf-8-sig"))


def _written(cell: Cell) -> str:
    if not isinstance(cell, str):
        return f"{cell:.4f}".rstrip("0").rstrip(".")
    cell = _FORMULA_AFTER_SEMICOLON.sub("'", cell)
    # Excel reads full-width signs and digits as the plain ones.
    return f"'{cell}" if _NOT_READ_AS_TEXT.fullmatch(unicodedata.normalize("NFKC", cell)) else cell
