"""How soon 1,000 entrants have their seats, and a whole tournament of 200 SDK players."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from statistics import median

import uvloop

from benchmarks.rounds import Figures
from cardhall import AsyncClient
from cardhall.v1.tournaments_pb2 import TOURNAMENT_STATUS_FINISHED, TournamentView
from tests.support.deployment import Deployment
from tests.support.waiting import eventually

_ROUNDS = 3
_AT_ONCE = 50
_TABLE = {"players": 4, "options": {"deals": 1}}


@asynccontextmanager
async def _entered(
    address: str, entrants: int, **choices: object
) -> AsyncIterator[tuple[AsyncClient, str, list[AsyncClient]]]:
    """A new tournament's organiser, its code, and its players."""
    async with AsyncClient(address) as organiser:
        await organiser.log_in_as_guest()
        code = (await organiser.create_tournament("big-two", **_TABLE, **choices)).code
        players = [organiser.with_token("") for _ in range(entrants)]
        turns = asyncio.Semaphore(_AT_ONCE)

        async def enter(player: AsyncClient) -> None:
            async with turns:
                await player.log_in_as_guest(bot=True)
                await player.join_tournament(code)

        await asyncio.gather(*map(enter, players))
        yield organiser, code, players


async def _seconds_to_seat(address: str, entrants: int) -> float:
    """From the call that starts the round until every entrant's stream has given their table."""
    async with _entered(address, entrants, rounds=1) as (organiser, code, players):
        watching = set()

        async def table_of(player: AsyncClient) -> str:
            async with aclosing(player.watch_tournament(code, brief=True)) as views:
                while not (view := await anext(views)).entry.HasField("reservation"):
                    watching.add(player)
            return view.entry.reservation.table_id

        seats = asyncio.gather(*map(table_of, players))
        await eventually(lambda: len(watching) == entrants, "every entrant to be watching")
        started = time.perf_counter()
        await organiser.start_round(code)
        tables = set(await seats)
        seconds = time.perf_counter() - started
        if len(tables) != entrants // 4:
            raise RuntimeError(f"{entrants} entrants were sent to {len(tables)} tables")
        return seconds


async def _play_every_round(player: AsyncClient, code: str) -> None:
    async for reservation in player.tournament_tables(code):
        async with await player.sit(reservation, legal_moves=False) as seat:
            async for prompt in seat.prompts():
                await seat.move(prompt.suggestion)


async def _seconds_to_play(address: str, entrants: int) -> float:
    choices = {"rounds": _ROUNDS, "seating": "swiss", "final_table": True}
    async with _entered(address, entrants, **choices) as (organiser, code, players):
        started = time.perf_counter()
        playing = (_play_every_round(player, code) for player in players)
        await asyncio.gather(organiser.start_round(code), *playing)
        seconds = time.perf_counter() - started
        _check_complete(await organiser.tournament(code), entrants)
        return seconds


def _check_complete(view: TournamentView, entrants: int) -> None:
    """Each seat is worth half a point on average, so a lost or doubled result changes the sum."""
    found = (
        view.tournament.status,
        [each.played for each in view.standings],
        round(sum(each.points for each in view.standings), 6),
    )
    if found != (TOURNAMENT_STATUS_FINISHED, [_ROUNDS] * entrants, _ROUNDS * entrants / 2):
        raise RuntimeError(f"the tournament was not played in full: {found}")


def measure(rounds: int, seated: int = 1000, playing: int = 200) -> Figures:
    """Each figure is the median of the rounds, on whichever database is the slower."""
    seating: dict[str, list[float]] = {"sqlite": [], "postgres": []}
    whole: dict[str, list[float]] = {"sqlite": [], "postgres": []}
    for _ in range(rounds):
        for database in seating:
            for runs, run, entrants in (
                (seating, _seconds_to_seat, seated),
                (whole, _seconds_to_play, playing),
            ):
                with Deployment.on_one_address(database=database) as deployment:
                    runs[database].append(uvloop.run(run(deployment.address, entrants)))
    return {
        "seat_1000_entrants_s": max(map(median, seating.values())),
        "seat_1000_entrants_runs_s": seating,
        "tournament_of_200_s": max(map(median, whole.values())),
        "tournament_of_200_runs_s": whole,
    }
