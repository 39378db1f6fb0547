"""The running score of a match and its rematches."""

from cardhall.v1.matches_pb2 import Series, SeriesScore
from cardhall.v1.table_pb2 import Result, Table, TableStatus

_MOST_LINES = 50


def series_after(before: Series, table: Table, result: Result) -> Series:
    if table.rated or table.status != TableStatus.TABLE_STATUS_FINISHED or not result.places:
        return before
    game = table.settings.game
    # One of the server's bots has no id, and goes by its name.
    scores = {(each.player_id or each.name): _copy_of(each) for each in before.scores}
    if game != before.game:
        for score in scores.values():
            score.total = 0
    totals = dict(enumerate(result.totals))
    for seat, occupant in enumerate(table.occupants):
        score = scores.setdefault(occupant.player_id or occupant.name, SeriesScore())
        score.player_id, score.name = occupant.player_id, occupant.name
        score.matches += 1
        score.wins += result.places[seat] == 1
        score.total += totals.get(seat, 0)
    best_first = sorted(scores.values(), key=lambda score: -score.wins)
    return Series(matches=before.matches + 1, scores=best_first[:_MOST_LINES], game=game)


def _copy_of(score: SeriesScore) -> SeriesScore:
    return SeriesScore.FromString(score.SerializeToString())
