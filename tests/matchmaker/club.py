"""A tournament in a test: its organiser, its players, and quick ways to end its tables."""

import asyncio
from dataclasses import dataclass

from cardhall.v1 import tournaments_pb2 as pb
from cardhall.v1.table_pb2 import TABLE_STATUS_PLAYING
from tests.matchmaker.raw_clients import BIG_TWO, RawClient, Servers

BETWEEN_ROUNDS = pb.TOURNAMENT_STATUS_BETWEEN_ROUNDS
FINISHED = pb.TOURNAMENT_STATUS_FINISHED


@dataclass
class Night:
    servers: Servers
    organiser: RawClient
    code: str
    players: list

    @classmethod
    async def open(cls, servers, players, organiser=None, **settings):
        """`players` is a list, or how many to make. They join in order."""
        organiser = organiser or await servers.guest()
        made = await organiser.CreateTournament(settings={"table": BIG_TWO, "rounds": 1} | settings)
        night = cls(servers, organiser, made.tournament.code, [])
        for player in await servers.guests(players) if isinstance(players, int) else players:
            await night.enter(player)
        return night

    async def enter(self, player):
        await player.JoinTournament(code=self.code)
        self.players.append(player)
        return player

    async def view(self, player=None):
        return (await (player or self.organiser).GetTournament(code=self.code)).view

    async def until(self, condition):
        stream = self.organiser.WatchTournament(code=self.code)
        try:
            return await next_view(stream, condition)
        finally:
            stream.cancel()

    async def until_status(self, status):
        return await self.until(lambda view: view.tournament.status == status)

    async def update(self, **fields):
        return (await self.organiser.UpdateTournament(code=self.code, **fields)).tournament

    async def start(self):
        started = await self.organiser.StartRound(code=self.code)
        return await self.tables(started.tournament.round)

    async def tables(self, number):
        """That round's tables, as the engine made them."""
        view = await self.until(
            lambda view: (
                len(view.rounds) == number
                and all(each.status == TABLE_STATUS_PLAYING for each in view.rounds[-1].tables)
            )
        )
        matches = (self.organiser.GetMatch(table_id=t.table_id) for t in view.rounds[-1].tables)
        return [each.match.table for each in await asyncio.gather(*matches)]

    def report(self, tables, order=None):
        """Ends tables with the players in this order, or the order that they joined; bots last."""
        ids = [player.id for player in order or self.players] + [""]
        for table in tables:
            ranks = [ids.index(each.player_id) for each in table.occupants]
            places = [1 + sum(other < rank for other in ranks) for rank in ranks]
            self.servers.report_ended(table, places, totals=ranks)

    async def play_one_round(self, order=None):
        tables = await self.start()
        self.report(tables, order)
        await self.until(lambda view: not view.tournament.tables_in_play)
        return tables

    async def points(self):
        """Each player's, in the order that they joined."""
        points = {each.player_id: each.points for each in (await self.view()).standings}
        return [round(points[player.id], 3) for player in self.players]


def ids_at(table):
    return {each.player_id for each in table.occupants}


async def next_view(stream, condition):
    while not (message := await stream.read()).HasField("view") or not condition(message.view):
        pass
    return message.view
