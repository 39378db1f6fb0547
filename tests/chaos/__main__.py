"""Hurt a real platform on loopback while it plays, and check that nothing was lost."""

import argparse
import sys
import tempfile
from statistics import median

from tests.chaos.checker import problems_in
from tests.chaos.harness import run_chaos

MOST_SECONDS_STILL = 5
PROMISED = ("kill_an_engine", "kill_a_worker", "kill_a_workers_child")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--faults", type=int, default=200)
    args = parser.parse_args()
    folder = tempfile.mkdtemp(prefix="cardhall-chaos-")
    print(f"The servers' logs are in {folder}", file=sys.stderr)

    def progress(number, kind, wait):
        print(f"{number:4} {kind:26} {wait:4.1f} s", file=sys.stderr)

    report = run_chaos(**vars(args), folder=folder, on_fault=progress)
    evidence, records = report.evidence, report.evidence.records.values()
    print(f"\n{'Fault':26} times  longest standstill: median, worst")
    for kind, waits in sorted(report.waits.items()):
        print(f"{kind:26} {len(waits):5}  {median(waits):4.1f} s, {max(waits):4.1f} s")
    print(
        f"\n{args.faults} faults; {len(records)} matches, "
        f"{sum(each.rated for each in records)} rated; "
        f"{sum(len(each.moves) for each in records)} moves, "
        f"{sum(len(each.receipts) for each in evidence.testimonies)} acknowledged to clients"
    )
    problems = [*problems_in(evidence), *report.server_errors]
    problems += [
        f"a table stood still for {max(waits):.1f} s after {kind}"
        for kind, waits in report.waits.items()
        if kind in PROMISED and max(waits) > MOST_SECONDS_STILL
    ]
    print(*problems or ["Nothing was lost, doubled or stuck."], sep="\n")
    return bool(problems)


sys.exit(main())
