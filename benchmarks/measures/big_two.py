"""Big Two's `hard` beside the search that it replaced, on the same deals against `medium`s."""

import json
import subprocess
from functools import partial
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

from benchmarks.rounds import Figures, in_turns, median_ratio
from tests.compatibility.releases import RELEASES, TODAY, Version, install

Deals = list[dict[str, float]]

_PROGRAM = Path(__file__).parents[1] / "big_two_deals.py"
_SEED = 5_000_000
# The first release had no styles and no game for two. This commit has its search, with both.
_LAST_SEARCH = "b9cdf1b"
_TABLES = [
    *((players, "standard") for players in range(2, 9)),
    *((players, style) for style in ("hong_kong", "taiwan", "pusoy_dos") for players in (2, 3, 4)),
]


def play(version: Version, players: int, style: str, deals: int, seed: int = _SEED) -> Deals:
    command = [version.python, "-P", _PROGRAM, *map(str, (players, style, deals, seed))]
    return [json.loads(line) for line in subprocess.check_output(command).splitlines()]


def summary(deals: Deals, players: int) -> str:
    """With 95% intervals. The deals of one shuffle are not independent, so they count as one."""
    figures = []
    for key, scale in ("out", 100), ("points", 1):
        values = [scale * deal[key] for deal in deals]
        means = [fmean(values[at : at + players]) for at in range(0, len(values), players)]
        figures.append(f"{key} {fmean(values):.2f} ± {1.96 * stdev(means) / sqrt(len(means)):.2f}")
    return ", ".join(figures)


def _ms_a_move(version: Version) -> float:
    deals = play(version, 4, "standard", 20)
    return 1000 * sum(deal["seconds"] for deal in deals) / sum(deal["moves"] for deal in deals)


def cpu(rounds: int) -> Figures:
    versions = {"today": TODAY, "release": install(RELEASES[0])}
    runs = in_turns({name: partial(_ms_a_move, each) for name, each in versions.items()}, rounds)
    return {
        "big_two_hard_cpu_vs_first_release": median_ratio(runs["today"], runs["release"]),
        "big_two_hard_ms_a_move": runs,
    }


def strength(_rounds: int) -> Figures:
    today, release = (
        play(TODAY, 4, "standard", 2000),
        play(install(RELEASES[0]), 4, "standard", 300),
    )
    return {"big_two_hard": {"today": summary(today, 4), "release": summary(release, 4)}}


def tables(rounds: int) -> Figures:
    """Each round adds 20 shuffles at every table."""
    versions = {"today": TODAY, "search": install(_LAST_SEARCH)}
    return {
        f"big_two_{style}_{players}": {
            name: summary(play(version, players, style, 20 * rounds * players), players)
            for name, version in versions.items()
        }
        for players, style in _TABLES
    }
