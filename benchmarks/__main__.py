"""Run the benchmarks on an idle Linux machine, print a table, and write results.json."""

import argparse
import json
import platform
import sys
from pathlib import Path

from rich.console import Console
from rich.table import Table

from benchmarks.measures import (
    archive,
    big_two,
    bot_matches,
    bots,
    browser,
    browser_moves,
    capacity,
    fairness,
    memory,
    peer,
    playouts,
    release,
    scale,
    soak,
    tournaments,
)
from benchmarks.rounds import Figures

RESULTS = Path(__file__).with_name("results.json")
MEASURES = {
    "cpu": peer.cpu,
    "latency": peer.latency,
    "release": release.measure,
    "tables": scale.tables,
    "games": scale.games,
    "long-match": scale.long_match,
    "redis": memory.redis,
    "streams": memory.streams,
    "archive": archive.measure,
    "bot-turn": bots.turn,
    "bot-match": bot_matches.measure,
    "bot-pool": bots.pool,
    "big-two-cpu": big_two.cpu,
    "big-two-strength": big_two.strength,
    "big-two-tables": big_two.tables,
    "fairness": fairness.measure,
    "tournaments": tournaments.measure,
    "browser": browser.measure,
    "browser-move": browser_moves.measure,
    "playouts": playouts.measure,
}
# These are long, and one needs Docker, so they run only when they are named.
ON_REQUEST = {"capacity": capacity.measure, "soak": soak.measure}
AT_MOST = {
    "cpu_vs_boardgameio_memory": 1.0,
    "cpu_vs_boardgameio_file": 0.33,
    "p99_on_tmpfs_vs_boardgameio_memory": 1.0,
    "cpu_vs_first_release": 1.1,
    "redis_vs_first_release": 1.1,
    "cpu_at_10x_tables": 1.15,
    "slowest_game_vs_big_two": 2,
    "redis_kb_per_table": 24,
    "engine_kb_per_stream": 64,
    "archive_kb_per_match": 4,
    "history_page_at_100x_matches": 2,
    "bot_turn_vs_empty_task": 2,
    "bot_match_vs_first_release": 0.6,
    "big_two_hard_cpu_vs_first_release": 0.25,
    "round_beside_100_tables": 5,
    "seat_1000_entrants_s": 5,
    "browser_move_vs_grpc": 2.5,
    "browser_kb_before_table": 150,
    "browser_taps_from_invite": 2,
    "browser_first_page_s": 3,
    "browser_tap_p95_ms": 100,
    "overload_faults": 0,
    "soak_growth_percent": 2,
    "soak_errors": 0,
}


def _shown(value: object) -> str:
    match value:
        case dict():
            return "\n".join(f"{name}: {_shown(each)}" for name, each in value.items())
        case list():
            return " ".join(map(_shown, value))
        case float():
            return f"{value:.2f}" if value < 100 else f"{value:.0f}"
    return str(value)


def _print(figures: Figures) -> None:
    table = Table("Key", "Figure", "Target")
    for key, value in figures.items():
        most = AT_MOST.get(key)
        verdict = "" if most is None else f"at most {most}: {'met' if value <= most else 'MISSED'}"
        table.add_row(key, _shown(value), verdict)
    Console(width=110).print(table)


def main() -> None:
    known = MEASURES | ON_REQUEST
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("only", nargs="*", metavar="MEASURE", help=f"of {', '.join(known)}")
    parser.add_argument("--rounds", type=int, default=3, help="turns that each rival takes")
    args = parser.parse_args()
    if unknown := set(args.only) - set(known):
        parser.error(f"there is no measure {unknown.pop()!r}: choose from {', '.join(known)}")
    if args.rounds < 1:
        parser.error("--rounds must be at least 1")

    # A run of only some measures adds to the last results from the same Python.
    kept = json.loads(RESULTS.read_text()) if args.only and RESULTS.exists() else {}
    figures: Figures = {"python": platform.python_version()}
    if kept.get("python") != figures["python"]:
        kept = {}
    for name in args.only or MEASURES:
        print(f"Measuring {name}…", file=sys.stderr)
        figures |= known[name](args.rounds)
        RESULTS.write_text(json.dumps(kept | figures, indent=2) + "\n")
    _print(figures)


main()
