from copy import deepcopy

import pytest

from tests.chaos.checker import problems_in
from tests.chaos.harness import run_chaos


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """One of each fault."""
    folder = tmp_path_factory.mktemp("chaos")
    return run_chaos(seed=1, tables=6, faults=16, rated_games=["big-two"], folder=folder)


def test_a_short_run_loses_nothing(report):
    assert len(report.waits) == 16
    assert any(record.rated for record in report.evidence.records.values())
    assert any(seen.in_browser and seen.receipts for seen in report.evidence.testimonies)
    actions = {kind for seen in report.evidence.testimonies for kind in seen.actions}
    assert actions >= {"paused", "took_over", "took_back"}
    assert problems_in(report.evidence) == report.server_errors == []


def test_the_checker_catches_an_engine_that_forgets_moves(tmp_path):
    broken = "tests.chaos.forgetful_engine"
    report = run_chaos(
        seed=1, tables=1, faults=0, replicas=1, engine_module=broken, folder=tmp_path
    )
    assert any("is lost" in problem for problem in problems_in(report.evidence))


def _drop_an_update(evidence, seen):
    seen.updates = [each for each in seen.updates if each.sequence != seen.updates[-1].sequence - 2]


def _store_a_move_twice(evidence, seen):
    record, receipt = evidence.records[seen.table_id], seen.receipts[0]
    record.moves.append(f"{seen.seat} {receipt.move}")
    record.steps.append(receipt.step)


def _change_the_result(evidence, seen):
    evidence.records[seen.table_id].result.totals[0] += 1


def _lose_a_pause(evidence, seen):
    seen.actions.append("paused")


def _lose_a_match(evidence, seen):
    evidence.histories[seen.player_id].remove(seen.table_id)


def _rate_once_more(evidence, seen):
    evidence.rated_counts[seen.player_id] += 1


def _make_a_table_twice(evidence, seen):
    evidence.club.nights[0].tables_made.add("another")


def _count_a_result_twice(evidence, seen):
    evidence.club.nights[0].view.standings[0].points += 1


def _lose_a_seasons_points(evidence, seen):
    evidence.club.season_points.popitem()


@pytest.mark.parametrize(
    ("tamper", "words"),
    [
        (_drop_an_update, "the stream went from"),
        (_store_a_move_twice, "stored more often"),
        (_change_the_result, "does not replay"),
        (_lose_a_pause, "was acknowledged"),
        (_lose_a_match, "history 0 times"),
        (_rate_once_more, "was rated"),
        (_make_a_table_twice, "not those of its rounds"),
        (_count_a_result_twice, "its points are not"),
        (_lose_a_seasons_points, "the season's points are not"),
    ],
)
def test_the_checker_catches_each_kind_of_harm(report, tamper, words):
    evidence = deepcopy(report.evidence)
    seen = max(evidence.testimonies, key=lambda each: len(each.receipts))
    evidence.testimonies = [seen]
    evidence.rated_counts = {seen.player_id: int(evidence.records[seen.table_id].rated)}
    assert problems_in(evidence) == []
    tamper(evidence, seen)
    assert any(words in problem for problem in problems_in(evidence))
