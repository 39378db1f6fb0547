"""People at a human pace, in every way of playing at once, most of them in browsers."""

import asyncio
import itertools
import random
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from dataclasses import dataclass, field

import grpc

from benchmarks.browser_players import EXTRAS, BrowserConnection, Refused
from benchmarks.players import Connection, Style, gather_table, new_guests
from cardhall._calls.games import table_settings
from cardhall.v1 import matches_pb2, play_pb2, queue_pb2, tournaments_pb2
from cardhall.v1.table_pb2 import TableSettings
from tests.support.playing import SHORT_MATCHES

THINK_SECONDS = 5  # on average, for a move and between matches

_BUSY_SECONDS = 60  # as the refusal asks
_ROUNDS = 10
_KINDS = (BrowserConnection, BrowserConnection, BrowserConnection, Connection)
_GAMES = ("big-two",) * 3 + tuple(SHORT_MATCHES)  # so half are Big Two
_GAMES_FOR_FOUR = tuple(game for game in _GAMES if game != "ramchi")

Party = list[Connection]
Pastime = Callable[[Party], Awaitable[None]]  # one match, or one tournament


@dataclass
class Tally:
    """What has happened since the crowd was last asked."""

    round_trips: list[float] = field(default_factory=list)
    refused: int = 0  # new tables, with SERVER_BUSY
    errors: Counter[str] = field(default_factory=Counter)
    tournament_seats: int = 0  # taken in a round after the first


class Crowd:
    def __init__(self, address: str, think_seconds: float = THINK_SECONDS) -> None:
        self.size = 0
        self.turned_away = 0  # those who now wait to try again
        self._address = address
        self._think_seconds = think_seconds
        self._tally = Tally()
        self._tables: Counter[str] = Counter()  # the players at each
        self._connections: list[Connection] = []
        self._tasks: list[asyncio.Task[None]] = []
        self._kinds = itertools.cycle(_KINDS)
        self._random = random.Random(1)
        # Of each 100 people: 40 play bots, 32 friends, 8 in the queue, 12 in a club, and 8 watch.
        eleven = [(self._play_bots, 1)] * 5 + [(self._play_friends, 4)]
        eleven += [(self._queue, 1), (self._watch, 1)]
        self._parties = itertools.cycle(eleven * 4 + [(self._play_tournament, 12)] + eleven * 4)

    def take_tally(self) -> Tally:
        tally, self._tally = self._tally, Tally()
        return tally

    async def grow(self, size: int, seconds: float) -> None:
        """People arrive evenly over that time."""
        gap = seconds / max(size - self.size, 1)
        while self.size < size:
            pastime, people = next(self._parties)
            self.size += people
            self._tasks.append(asyncio.create_task(self._keep_playing(pastime, people)))
            await asyncio.sleep(gap * people)

    async def aclose(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for connection in self._connections:
            await connection.close()

    async def _keep_playing(self, pastime: Pastime, people: int) -> None:
        party: Party = []
        while True:
            try:
                party = party or await self._log_in(people)
                await pastime(party)
            except* Exception as failures:
                if (reason := _reason(failures.exceptions[0])) == "SERVER_BUSY":
                    await self._come_back_later(people)
                else:
                    self._tally.errors[f"{pastime.__name__.lstrip('_')}: {reason}"] += 1
            await asyncio.sleep(self._random.uniform(0, 2 * self._think_seconds))

    async def _log_in(self, people: int) -> Party:
        tokens = await new_guests(self._address, people)
        party = [next(self._kinds)(self._address, token) for token in tokens]
        self._connections += party
        return party

    async def _come_back_later(self, people: int) -> None:
        self._tally.refused += 1
        self.turned_away += people
        await asyncio.sleep(_BUSY_SECONDS)
        self.turned_away -= people

    async def _play_bots(self, party: Party) -> None:
        request = matches_pb2.PlayBotsRequest(settings=self._any_of(_GAMES), bot_level="medium")
        answer = await party[0].call("MatchService/PlayBots", request, matches_pb2.PlayBotsResponse)
        await self._play(party[0], answer.reservation.table_id)

    async def _play_friends(self, party: Party) -> None:
        table_id = await gather_table(party, self._any_of(_GAMES_FOR_FOUR, players=4))
        async with asyncio.TaskGroup() as group:
            for player in party:
                group.create_task(self._play(player, table_id))

    async def _queue(self, party: Party) -> None:
        [player] = party
        request = queue_pb2.JoinQueueRequest(game="big-two")
        await player.call("QueueService/JoinQueue", request, queue_pb2.JoinQueueResponse)
        watch = queue_pb2.WatchTicketRequest(), queue_pb2.WatchTicketResponse
        *_, last = [each async for each in player.stream("QueueService/WatchTicket", *watch)]
        await self._play(player, last.ticket.reservation.table_id)

    async def _watch(self, party: Party) -> None:
        if self._tables:
            table_id = self._random.choice(list(self._tables))
            request = play_pb2.WatchRequest(table_id=table_id, extras=EXTRAS)
            async for _ in party[0].stream("TableService/Watch", request, play_pb2.WatchResponse):
                pass

    async def _play_tournament(self, party: Party) -> None:
        async def call(player: Connection, method: str, **fields: object):
            request = getattr(tournaments_pb2, f"{method}Request")(**fields)
            response_type = getattr(tournaments_pb2, f"{method}Response")
            return await player.call(f"TournamentService/{method}", request, response_type)

        table = table_settings("end320", SHORT_MATCHES["end320"])  # a round takes a minute or two
        made = await call(
            party[0], "CreateTournament", settings={"table": table, "rounds": _ROUNDS}
        )
        code = made.tournament.code
        for player in party:
            await call(player, "JoinTournament", code=code)
        await call(party[0], "StartRound", code=code)
        async with asyncio.TaskGroup() as group:
            for player in party:
                group.create_task(self._play_rounds(player, code))

    async def _play_rounds(self, player: Connection, code: str) -> None:
        request = tournaments_pb2.WatchTournamentRequest(code=code, brief=True)
        response_type, played = tournaments_pb2.WatchTournamentResponse, {""}
        stream = player.stream("TournamentService/WatchTournament", request, response_type)
        async with aclosing(stream), asyncio.TaskGroup() as group:
            async for message in stream:
                if (table_id := message.view.entry.reservation.table_id) not in played:
                    played.add(table_id)
                    self._tally.tournament_seats += message.view.tournament.round > 1
                    group.create_task(self._play(player, table_id))
                if message.view.tournament.status == tournaments_pb2.TOURNAMENT_STATUS_FINISHED:
                    break

    async def _play(self, player: Connection, table_id: str) -> None:
        extras = EXTRAS if isinstance(player, BrowserConnection) else None
        style = Style(choose=None, think_ms=1000 * self._think_seconds, extras=extras)
        self._tables[table_id] += 1
        try:
            await player.play(table_id, style, lambda ms: self._tally.round_trips.append(ms))
        finally:
            self._tables[table_id] -= 1
            if not self._tables[table_id]:
                del self._tables[table_id]

    def _any_of(self, games: tuple[str, ...], **changes: object) -> TableSettings:
        game = self._random.choice(games)
        return table_settings(game, SHORT_MATCHES[game] | changes)


def _reason(error: BaseException) -> str:
    if isinstance(error, BaseExceptionGroup):
        return _reason(error.exceptions[0])
    if isinstance(error, Refused):
        return error.reason or str(error)
    if isinstance(error, grpc.aio.AioRpcError):
        return str(error.trailing_metadata().get("cardhall-reason") or error.code().name)
    return repr(error)[:100]
