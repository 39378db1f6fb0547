"""Big Two's `hard` beside the search that it replaced, on the same deals against `medium`s."""

import json
import subprocess
from functools import partial
from math import ceil, sqrt
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

from benchmarks.rounds import Figures, in_turns, median_ratio
from tests.compatibility.releases import RELEASES, TODAY, Version, install

Result = dict[str, float]  # of one match

_PROGRAM = Path(__file__).parents[1] / "big_two_deals.py"
# The first release had no styles and no game for two. This commit has its search, with both.
_LAST_SEARCH = "b9cdf1b"


class Table(NamedTuple):
    players: int
    style: str = "standard"
    deals: int = 1
    seed: int = 5_100_000


_USUAL = Table(4, seed=5_000_000)
_OTHERS = [
    *(Table(players) for players in (2, 3, 5, 6, 7, 8)),
    *(Table(n, style) for style in ("hong_kong", "taiwan", "pusoy_dos") for n in (2, 3, 4)),
]
# The search is slow, so it plays more deals only where few left the result in doubt.
_FEW_DEALS = 60
_MORE_DEALS = {
    Table(3): 180,
    Table(6): 240,
    Table(8): 200,
    Table(4, "hong_kong"): 240,
    Table(2, "taiwan"): 120,
    Table(3, "pusoy_dos"): 120,
    Table(4, "pusoy_dos"): 120,
}


def play(version: Version, table: Table, count: int, first: int = 0) -> list[Result]:
    options = {"deals": table.deals} | ({} if table.style == "standard" else {"style": table.style})
    arguments = map(json.dumps, (table.players, options, table.seed, first, count))
    command = [version.python, "-P", _PROGRAM, *arguments]
    return [json.loads(line) for line in subprocess.check_output(command).splitlines()]


def play_once(commit: str, table: Table, count: int) -> list[Result]:
    """An old version always plays the same, so its results are kept beside its installation."""
    version = install(commit)
    path = version.source.with_name(f"big-two-{'-'.join(map(str, table))}.json")
    results = json.loads(path.read_text()) if path.exists() else []
    if len(results) < count:
        results += play(version, table, count, first=len(results))
        path.write_text(json.dumps(results))
    return results[:count]


def summary(results: list[Result], players: int) -> str:
    """With 95% intervals. The matches of one shuffle are not independent, so they count as one."""
    figures = []
    for key, scale in ("wins", 100), ("points", 1):
        values = [scale * result[key] for result in results]
        means = [fmean(values[at : at + players]) for at in range(0, len(values), players)]
        error = _students_t(len(means) - 1) * stdev(means) / sqrt(len(means))
        figures.append(f"{key} {fmean(values):.2f} ± {error:.2f}")
    return f"{', '.join(figures)}, of {len(results)}"


def _students_t(freedom: int) -> float:
    """The 97.5th percentile, within 1% from five degrees of freedom up."""
    return 1.96 + 2.37 / freedom + 2.82 / freedom**2


def compare(commit: str, table: Table, count: int, searched: int) -> dict[str, str]:
    """The search plays the first of today's matches, and the difference is taken on those."""
    today, search = play(TODAY, table, count), play_once(commit, table, searched)
    gains = [
        {key: ours[key] - theirs[key] for key in ours}
        for ours, theirs in zip(today, search, strict=False)
    ]
    rows = {"today": today, "search": search, "difference": gains}
    return {name: summary(results, table.players) for name, results in rows.items()}


def _ms_a_move(version: Version) -> float:
    results = play(version, _USUAL, 20)
    return 1000 * sum(each["seconds"] for each in results) / sum(each["moves"] for each in results)


def cpu(rounds: int) -> Figures:
    versions = {"today": TODAY, "release": install(RELEASES[0])}
    runs = in_turns({name: partial(_ms_a_move, each) for name, each in versions.items()}, rounds)
    return {
        "big_two_hard_cpu_vs_first_release": median_ratio(runs["today"], runs["release"]),
        "big_two_hard_ms_a_move": runs,
    }


def strength(_rounds: int) -> Figures:
    longer = _USUAL._replace(deals=4)
    return {
        "big_two_hard": compare(RELEASES[0], _USUAL, 2000, searched=300),
        "big_two_hard_in_4_deals": summary(play(TODAY, longer, 200), longer.players),
    }


def tables(_rounds: int) -> Figures:
    figures: Figures = {}
    for table in _OTHERS:
        count = table.players * ceil(_MORE_DEALS.get(table, _FEW_DEALS) / table.players)
        figures[f"big_two_{table.style}_{table.players}"] = compare(
            _LAST_SEARCH, table, count, count
        )
    return figures
