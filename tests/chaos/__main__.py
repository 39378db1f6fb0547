"""Hurt a real platform on loopback while it plays, and check that nothing was lost."""

import argparse
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from tests.chaos.summary import run_and_check

TOTALS = (
    "{faults} faults; {matches} matches, {rated} rated; {tournaments} tournaments; {moves} moves, "
    "{acknowledged} acknowledged to clients, {in_browsers} of them browsers"
)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tables", type=int, default=12, help="on each platform")
    parser.add_argument("--faults", type=int, default=1000, help="in all")
    parser.add_argument("--jobs", type=int, default=2, help="platforms at once, each with a seed")
    args = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="cardhall-chaos-"))
    print(f"The servers' logs are in {folder}", file=sys.stderr)
    with ProcessPoolExecutor(args.jobs, get_context("spawn")) as pool:
        runs = [
            pool.submit(
                run_and_check,
                args.seed + job,
                tables=args.tables,
                faults=len(range(job, args.faults, args.jobs)),
                folder=folder / f"seed-{args.seed + job}",
            )
            for job in range(args.jobs)
        ]
        summaries = [run.result() for run in runs]

    print(f"\n{'Fault':30} times  longest standstill: median, worst")
    for kind in sorted({kind for each in summaries for kind in each.waits}):
        waits = [wait for each in summaries for wait in each.waits.get(kind, ())]
        print(f"{kind:30} {len(waits):5}  {median(waits):4.1f} s, {max(waits):4.1f} s")
    print("\n" + TOTALS.format_map(sum((each.counts for each in summaries), Counter())))
    problems = [problem for each in summaries for problem in each.problems]
    print(*problems or ["Nothing was lost, doubled or stuck."], sep="\n")
    return bool(problems)


sys.exit(main())
