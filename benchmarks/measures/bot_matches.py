"""The CPU for whole matches of one person and three `medium` bots, beside the first release's."""

import asyncio
from dataclasses import dataclass
from functools import partial
from statistics import median

import uvloop

from benchmarks.measures.release import platform_of
from benchmarks.players import Style, new_guests, play_bots
from benchmarks.rounds import Figures, in_turns, median_ratio
from benchmarks.usage import cpu_ms, server_pids
from cardhall.v1.table_pb2 import TableSettings
from tests.compatibility.releases import RELEASES, TODAY, Version, install
from tests.support.deployment import Deployment
from tests.support.playing import SHORT_MATCHES
from tests.support.waiting import wait_until

_TABLES = 4
_MATCHES_AT_A_TABLE = {"big-two": 15, "khanhoo": 1}


@dataclass(frozen=True)
class Cost:
    ms_per_match: float
    ms_per_move: float  # matches differ in length by luck, and this doesn't


async def _play(address: str, settings: TableSettings, matches: int) -> None:
    async def at_one_table(token: str) -> None:
        for _ in range(matches):
            await play_bots(address, token, "medium", Style(settings, choose=None), lambda _: None)

    await asyncio.gather(*map(at_one_table, await new_guests(address, _TABLES)))


def _play_and_settle(deployment: Deployment, settings: TableSettings, matches: int, done: str):
    (hall,) = deployment.halls
    wanted = hall.metric(done) + _TABLES * matches
    uvloop.run(_play(deployment.address, settings, matches))
    wait_until(lambda: hall.metric(done) >= wanted, done)


def _cost(version: Version, game: str) -> Cost:
    done = f"cardhall_matches_{'archived' if version is TODAY else 'settled'}_total"
    short = {name: str(value) for name, value in SHORT_MATCHES[game].get("options", {}).items()}
    matches = _MATCHES_AT_A_TABLE[game]
    with platform_of(version) as deployment:
        _play_and_settle(deployment, TableSettings(game=game, players=4, options=short), 1, done)
        moves_so_far = partial(deployment.halls[0].metric, "cardhall_moves_total")
        pids = server_pids(deployment)
        moves, before = moves_so_far(), cpu_ms(pids)
        _play_and_settle(deployment, TableSettings(game=game, players=4), matches, done)
        spent = cpu_ms(pids) - before
        return Cost(spent / (_TABLES * matches), spent / (moves_so_far() - moves))


def measure(rounds: int) -> Figures:
    versions = {"today": TODAY, "release": install(RELEASES[0])}
    ratios, costs = {}, {}
    for game in _MATCHES_AT_A_TABLE:
        runs = in_turns({name: partial(_cost, of, game) for name, of in versions.items()}, rounds)
        ratios[game] = median_ratio(*([run.ms_per_move for run in runs[name]] for name in versions))
        costs[game] = {name: median(run.ms_per_match for run in runs[name]) for name in versions}
    return {
        "bot_match_vs_first_release": max(ratios.values()),
        "bot_match_by_game": ratios,
        "bot_match_cpu_ms": costs,
    }
