"""The browser client's size and speed, as clients/web/e2e/bench measures them in Chromium."""

import json
import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median, quantiles
from tempfile import NamedTemporaryFile

from benchmarks.rounds import Figures

_CLIENT = Path(__file__).parents[2] / "clients/web"


def _samples(rounds: int) -> dict[str, list[float]]:
    command = ["npx", "playwright", "test", "--config=e2e/bench/bench.config.ts"]
    samples: dict[str, list[float]] = defaultdict(list)
    with NamedTemporaryFile("r") as figures:
        environment = os.environ | {"FIGURES": figures.name}
        for _ in range(rounds):
            subprocess.run(command, cwd=_CLIENT, env=environment, stdout=sys.stderr, check=True)
        for line in figures:
            for name, value in json.loads(line).items():
                samples[name] += value if isinstance(value, list) else [value]
    return samples


def measure(rounds: int) -> Figures:
    samples = _samples(rounds)
    kb = {way: max(samples[f"kb_from_{way}"]) for way in ("front_page", "invite")}
    seconds = {page: median(samples[f"{page}_ms"]) / 1000 for page in ("front_page", "invite")}
    taps = samples["tap_ms"]
    return {
        "browser_kb_before_table": max(kb.values()),
        "browser_kb_by_way_in": kb,
        "browser_taps_from_invite": max(samples["taps_from_invite"]),
        "browser_first_page_s": max(seconds.values()),
        "browser_first_page_s_by_page": seconds,
        "browser_tap_p95_ms": quantiles(taps, n=20, method="inclusive")[-1],
        "browser_tap_ms": {"taps": len(taps), "median": median(taps), "slowest": max(taps)},
    }
