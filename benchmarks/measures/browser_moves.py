"""The CPU for a move from a browser, with the gateway and the bridge, and for one by gRPC."""

from functools import partial
from itertools import pairwise
from statistics import median
from time import perf_counter

import uvloop

from benchmarks.browser_players import EXTRAS, BrowserConnection
from benchmarks.load import platform, timed
from benchmarks.players import Connection, Style, new_guests, play_match
from benchmarks.rounds import Figures, in_turns, median_ratio
from benchmarks.usage import server_pids
from tests.support.gateway import gateway_for

_TABLES = 50
_SECONDS = 10
_AS_A_BROWSER = Style(choose=None, extras=EXTRAS)
_PLAIN = Style(choose=None)


async def _cpu_ms_per_move(
    address: str, kind: type[Connection], style: Style, pids: list[int]
) -> float:
    parties = [await new_guests(address, 4) for _ in range(_TABLES)]
    tables = [partial(play_match, address, tokens, style, kind=kind) for tokens in parties]
    return (await timed(tables, pids, _SECONDS)).cpu_ms_per_move


def _from_a_browser() -> float:
    with (
        platform(BEHIND_GATEWAY="true") as deployment,
        gateway_for(deployment) as (gateway, web),
    ):
        pids = [*server_pids(deployment), gateway.pid, web.pid]
        return uvloop.run(_cpu_ms_per_move(gateway.address, BrowserConnection, _AS_A_BROWSER, pids))


def _by_grpc(style: Style) -> float:
    with platform() as deployment:
        pids = server_pids(deployment)
        return uvloop.run(_cpu_ms_per_move(deployment.address, Connection, style, pids))


async def _ms_from_move_to_move(address: str) -> float:
    """At one table whose players answer at once. A round trip wouldn't show a late update."""
    times: list[float] = []
    tokens = await new_guests(address, 4)
    await play_match(
        address, tokens, _AS_A_BROWSER, lambda _: times.append(perf_counter()), BrowserConnection
    )
    return 1000 * median(later - earlier for earlier, later in pairwise(times))


def _at_one_table() -> float:
    with platform(BEHIND_GATEWAY="true") as deployment, gateway_for(deployment) as (gateway, _):
        return uvloop.run(_ms_from_move_to_move(gateway.address))


def measure(rounds: int) -> Figures:
    rivals = {
        "browser": _from_a_browser,
        "grpc": partial(_by_grpc, _AS_A_BROWSER),
        "grpc_without_extras": partial(_by_grpc, _PLAIN),
    }
    runs = in_turns(rivals, rounds)
    return {
        "browser_move_vs_grpc": median_ratio(runs["browser"], runs["grpc"]),
        "browser_move_vs_plain_grpc": median_ratio(runs["browser"], runs["grpc_without_extras"]),
        "browser_move_to_move_ms": _at_one_table(),
        "browser_move_cpu_ms": {name: median(each) for name, each in runs.items()},
    }
