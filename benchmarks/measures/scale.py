"""Whether a move's cost depends on the game, the other tables, or the length of the match."""

import asyncio
import secrets
from functools import partial
from statistics import median

import uvloop

from benchmarks.load import platform, stretch
from benchmarks.players import Style, new_guests, play_match
from benchmarks.rounds import Figures, in_turns, median_ratio
from benchmarks.usage import cpu_ms, server_pids
from cardhall.v1.internal_pb2 import CreateTableRequest
from cardhall.v1.table_pb2 import TableSettings
from cardhall_engine.settings import EngineSettings
from cardhall_engine.storage.tables import RequestResult, TableStore
from cardhall_engine.table.creation import new_table
from cardhall_engine.table.seats import take_seat
from cardhall_games.registry import all_games
from cardhall_runtime.leases import now_ms
from cardhall_runtime.store import Store
from tests.support.deployment import Deployment

_AT_ONCE = 250


def _cpu_for_a_move(deployment: Deployment, style: Style) -> float:
    return uvloop.run(stretch(deployment, seconds=5, warm_up=2, style=style)).cpu_ms_per_move


def games(rounds: int) -> Figures:
    """Here every game, Big Two included, is played by the server's suggestions."""
    styles = {
        game.id: Style(TableSettings(game=game.id, players=game.default_seats), choose=None)
        for game in all_games()
    }
    with platform(TURN_SECONDS=3600) as deployment:
        rivals = {game: partial(_cpu_for_a_move, deployment, each) for game, each in styles.items()}
        runs = in_turns(rivals, rounds)
    others = [
        median_ratio(each, runs["big-two"]) for game, each in runs.items() if game != "big-two"
    ]
    return {
        "slowest_game_vs_big_two": max(others),
        "cpu_ms_per_move_by_game": {game: median(each) for game, each in runs.items()},
    }


def tables(rounds: int) -> Figures:
    with platform(TURN_SECONDS=3600) as few, platform(TURN_SECONDS=3600) as many:
        uvloop.run(_deal_tables(few, 1_000))
        uvloop.run(_deal_tables(many, 10_000))
        rivals = {"few": few, "many": many}
        runs = in_turns(
            {name: partial(_cpu_for_a_move, each, Style()) for name, each in rivals.items()}, rounds
        )
    return {"cpu_at_10x_tables": median_ratio(runs["many"], runs["few"])}


async def _deal_tables(deployment: Deployment, count: int) -> None:
    """Dealt tables with running clocks, stored by the engine's own code, with nobody connected."""
    store = Store(deployment.redis_url)
    storage = TableStore(store, record_days=1)
    settings = EngineSettings(
        redis_url=deployment.redis_url,
        broker_url=deployment.broker.url,
        internal_secret=deployment.internal_secret,
        turn_seconds=3600,
    )

    async def deal_one() -> None:
        occupants = [{"player_id": secrets.token_hex(8), "name": "Idle"} for _ in range(4)]
        request = CreateTableRequest(
            table_id=secrets.token_hex(8), settings={"game": "big-two"}, occupants=occupants
        )
        table = await storage.create(new_table(request, settings, now_ms()))
        for seat in range(4):
            change = take_seat(table, seat, table.setup.commitment, "", now_ms())
            if not (change and await storage.commit(table, change, None, RequestResult(b""))):
                raise RuntimeError("a table could not be dealt")
            table = change.table

    for _ in range(count // _AT_ONCE):
        await asyncio.gather(*(deal_one() for _ in range(_AT_ONCE)))
    await store.close()


def long_match(_rounds: int) -> Figures:
    """Compare the last tenth of a 500-deal EnD320 match with its second; the first is warm-up."""
    options = {"deals": "500", "chips": "1000000", "ante": "1", "rounds": "2"}
    style = Style(TableSettings(game="end320", players=4, options=options), choose=None)
    with platform() as deployment:
        pids, spent, moves = server_pids(deployment), [], []

        def on_move(round_trip: float) -> None:
            moves.append(round_trip)
            if len(moves) % 100 == 0:
                spent.append(cpu_ms(pids))

        async def play() -> None:
            tokens = await new_guests(deployment.address, 4)
            await play_match(deployment.address, tokens, style, on_move)

        uvloop.run(play())
    tenth = len(spent) // 10
    early, late = spent[2 * tenth] - spent[tenth], spent[-1] - spent[-1 - tenth]
    return {"late_move_vs_early": late / early, "long_match_moves": len(moves)}
