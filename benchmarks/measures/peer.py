"""Cardhall beside boardgame.io: CPU for a move, and latency."""

import json
import os
import socket
import subprocess
from dataclasses import fields
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import uvloop

from benchmarks.floor.disk import sync_times_ms
from benchmarks.floor.players import play_match as play_bare_match
from benchmarks.load import Stretch, percentiles, platform, stretch, timed
from benchmarks.players import Style
from benchmarks.rounds import Figures, in_turns, median_ratio
from tests.support.ports import free_port
from tests.support.processes import Service

_RUN_PEER = Path(__file__).parent.parent / "peers/boardgameio/run.sh"
_TMPFS = "/dev/shm"
_TABLES = 50
_PACED_MOVES_PER_S = 200
_THINK_MS = 1000 * _TABLES // _PACED_MOVES_PER_S


def ours(tables: int, seconds: int, think_ms: int = 0, under: str | None = None) -> Stretch:
    with TemporaryDirectory(dir=under) as folder, platform(folder) as deployment:
        style = Style(think_ms=think_ms)
        return uvloop.run(stretch(deployment, tables=tables, seconds=seconds, style=style))


def theirs(store: str, tables: int, seconds: int, think_ms: int = 0) -> Stretch:
    command = [_RUN_PEER, store, *map(str, (tables, seconds, think_ms))]
    printed = subprocess.check_output(command, env=os.environ | {"PORT": str(free_port())})
    figures = json.loads(printed)
    return Stretch(**{each.name: figures[each.name] for each in fields(Stretch)})


class _BareServer(Service):
    def healthy(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def grpc_alone(tables: int, seconds: int) -> Stretch:
    with (
        TemporaryDirectory() as folder,
        _BareServer("floor", Path(folder), "benchmarks.floor.server") as server,
    ):
        load = [partial(play_bare_match, server.address)] * tables
        return uvloop.run(timed(load, [server.pid], seconds))


def disk_alone(seconds: int) -> Stretch:
    waits = sync_times_ms(_PACED_MOVES_PER_S, seconds)
    return Stretch(len(waits) / seconds, 0, 0, *percentiles(waits))


def cpu(rounds: int) -> Figures:
    runs = in_turns(
        {
            "cardhall": lambda: ours(_TABLES, 10),
            "boardgameio_memory": lambda: theirs("memory", _TABLES, 10),
            "boardgameio_file": lambda: theirs("flatfile", _TABLES, 10),
            "grpc_alone": lambda: grpc_alone(_TABLES, 10),
        },
        rounds,
    )
    spent = {name: [run.cpu_ms_per_move for run in each] for name, each in runs.items()}
    return {
        "cpu_vs_boardgameio_memory": median_ratio(spent["cardhall"], spent["boardgameio_memory"]),
        "cpu_vs_boardgameio_file": median_ratio(spent["cardhall"], spent["boardgameio_file"]),
        "grpc_alone_vs_boardgameio_memory": median_ratio(
            spent["grpc_alone"], spent["boardgameio_memory"]
        ),
        "cpu_ms_per_move_by_round": spent,
        "cpu_ms_per_move": {name: median(each) for name, each in spent.items()},
        "driver_cpu_ms_per_move": _medians(runs, "driver_cpu_ms_per_move"),
        "moves_per_s": _medians(runs, "moves_per_s"),
    }


def latency(rounds: int) -> Figures:
    runs = in_turns(
        {
            "cardhall": lambda: ours(_TABLES, 20, _THINK_MS),
            "cardhall_on_tmpfs": lambda: ours(_TABLES, 20, _THINK_MS, under=_TMPFS),
            "boardgameio_memory": lambda: theirs("memory", _TABLES, 20, _THINK_MS),
            "disk_alone": lambda: disk_alone(20),
        },
        rounds,
    )
    alone = {"cardhall": [ours(1, 4)], "boardgameio_memory": [theirs("memory", 1, 4)]}
    disk = runs.pop("disk_alone")
    tails = {name: [run.p99_ms for run in each] for name, each in runs.items()}
    return {
        "p99_vs_boardgameio_memory": median_ratio(tails["cardhall"], tails["boardgameio_memory"]),
        "p99_on_tmpfs_vs_boardgameio_memory": median_ratio(
            tails["cardhall_on_tmpfs"], tails["boardgameio_memory"]
        ),
        "paced_p99_ms_by_round": tails | {"disk_alone": [run.p99_ms for run in disk]},
        "disk_alone_p50_ms": median(run.p50_ms for run in disk),
        "paced_p99_ms": _medians(runs, "p99_ms"),
        "paced_p50_ms": _medians(runs, "p50_ms"),
        "paced_moves_per_s": _medians(runs, "moves_per_s"),
        "paced_cpu_ms_per_move": _medians(runs, "cpu_ms_per_move"),
        "one_table_p50_ms": _medians(alone, "p50_ms"),
        "one_table_p99_ms": _medians(alone, "p99_ms"),
    }


def _medians(runs: dict[str, list[Stretch]], figure: str) -> dict[str, float]:
    return {name: median(getattr(run, figure) for run in each) for name, each in runs.items()}
