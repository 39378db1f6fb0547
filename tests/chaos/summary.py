"""One run of the harness, checked and boiled down, so that several can be added up."""

import sys
from collections import Counter
from dataclasses import dataclass

from tests.chaos.checker import problems_in
from tests.chaos.harness import run_chaos

MOST_SECONDS_STILL = 5
PROMISED = ("kill_an_engine", "kill_a_worker", "kill_a_workers_child")


@dataclass
class Summary:
    waits: dict  # as in `Report`
    counts: Counter
    problems: list


def run_and_check(seed, **choices):
    def progress(number, kind, wait):
        print(f"seed {seed}: {number:4} {kind:30} {wait:4.1f} s", file=sys.stderr)

    report = run_chaos(seed=seed, on_fault=progress, **choices)
    records, testimonies = report.evidence.records.values(), report.evidence.testimonies
    counts = Counter(
        faults=sum(map(len, report.waits.values())),
        matches=len(records),
        rated=sum(each.rated for each in records),
        tournaments=len(report.evidence.club.nights) if report.evidence.club else 0,
        moves=sum(len(each.moves) for each in records),
        acknowledged=sum(len(each.receipts) for each in testimonies),
        in_browsers=sum(len(each.receipts) for each in testimonies if each.in_browser),
    )
    problems = [*problems_in(report.evidence), *report.server_errors]
    problems += [
        f"a table stood still for {max(waits):.1f} s after {kind}"
        for kind, waits in report.waits.items()
        if kind in PROMISED and max(waits) > MOST_SECONDS_STILL
    ]
    return Summary(report.waits, counts, [f"seed {seed}: {each}" for each in problems])
