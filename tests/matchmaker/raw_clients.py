"""Clients that call gRPC directly, so that no SDK retries a request or hides a refusal."""

import asyncio
import itertools
import uuid
from contextlib import contextmanager

import grpc
import pytest
from google.protobuf.message_factory import GetMessageClass
from google.rpc.error_details_pb2 import RetryInfo
from google.rpc.status_pb2 import Status

from cardhall.v1 import (
    admin_pb2,
    lobbies_pb2,
    matches_pb2,
    play_pb2,
    players_pb2,
    queue_pb2,
    seasons_pb2,
    tournaments_pb2,
)
from cardhall.v1.internal_pb2 import EndedMatch
from cardhall.v1.table_pb2 import TABLE_STATUS_FINISHED
from cardhall_runtime.ended import ended_item, ended_key
from tests.support.waiting import PATIENCE, eventually


def _methods(*protos):
    services = [each for proto in protos for each in proto.DESCRIPTOR.services_by_name.values()]
    return {method.name: method for service in services for method in service.methods}


MATCHMAKER_METHODS = _methods(
    players_pb2, lobbies_pb2, queue_pb2, matches_pb2, admin_pb2, tournaments_pb2, seasons_pb2
)
ENGINE_METHODS = _methods(play_pb2)
BIG_TWO = {"game": "big-two"}
FOR_TWO = {"game": "end320", "players": 2}


class Servers:
    """Each call goes to the next matchmaker, or the next engine, in turn."""

    def __init__(self, matchmakers, engines, admin_secret, redis):
        self.matchmakers = [grpc.aio.insecure_channel(each) for each in matchmakers]
        self.engines = [grpc.aio.insecure_channel(each) for each in engines]
        self.redis = redis
        self.turns = itertools.count()
        self.stranger = RawClient(self)
        self.admin = RawClient(self, admin_secret)

    @classmethod
    def of(cls, deployment):
        return cls(
            [each.address for each in deployment.matchmakers],
            [each.address for each in deployment.engines],
            deployment.admin_secret,
            deployment.redis.client,
        )

    async def guest(self, **fields):
        made = await self.stranger.CreateGuest(**fields)
        return RawClient(self, made.token, made.player)

    async def guests(self, count):
        return await asyncio.gather(*(self.guest() for _ in range(count)))

    async def member(self, password="correct horse"):
        player = await self.guest()
        await player.UpdateMe(password=password)
        return player

    async def log_in(self, name, password="correct horse"):
        made = await self.stranger.LogIn(name=name, password=password)
        return RawClient(self, made.token, made.player)

    async def seat_together(self, players, game="end320"):
        """Queue some players, with nobody else waiting, and return their table."""
        for player in players:
            await player.JoinQueue(game=game, players=len(players), no_bots=True, no_pauses=True)
        [seat, *_] = await asyncio.gather(*(player.matched() for player in players))
        return (await players[0].GetMatch(table_id=seat.table_id)).match.table

    def report_ended(self, table, places, totals=()):
        """Queue a result as the engine would, which is quicker than playing the match."""
        ended = EndedMatch(table=table, result={"places": places, "totals": totals})
        ended.table.status = TABLE_STATUS_FINISHED
        ended.end_time.GetCurrentTime()
        for occupant in ended.table.occupants:
            occupant.seated = True
        self.redis.zadd(ended_key(table.id), {ended_item(ended): 0})

    async def wait_for_all_results(self):
        await eventually(lambda: not self.redis.keys("*:ended"), "every result to be processed")

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await asyncio.gather(*(each.close() for each in (*self.matchmakers, *self.engines)))


class RawClient:
    """`client.JoinLobby(code=...)` makes that call, with a new request id unless given one."""

    def __init__(self, servers, token="", player=None):
        self.servers = servers
        self.token = token
        self.id, self.name = (player.id, player.name) if player else ("", "")

    def __getattr__(self, name):
        method = (MATCHMAKER_METHODS | ENGINE_METHODS).get(name)
        if not method:
            raise AttributeError(name)
        channels = self.servers.engines if name in ENGINE_METHODS else self.servers.matchmakers
        kind = GetMessageClass(method.input_type)

        def call(headers=(), **fields):
            channel = channels[next(self.servers.turns) % len(channels)]
            send = (channel.unary_stream if method.server_streaming else channel.unary_unary)(
                f"/{method.containing_service.full_name}/{name}",
                kind.SerializeToString,
                GetMessageClass(method.output_type).FromString,
            )
            if "request_id" in method.input_type.fields_by_name:
                fields.setdefault("request_id", uuid.uuid4().hex)
            token = [("authorization", f"Bearer {self.token}")] if self.token else []
            return send(kind(**fields), metadata=[*token, *headers], timeout=PATIENCE)

        return call

    async def host(self, settings=BIG_TWO, **fields):
        return (await self.CreateLobby(settings=settings, **fields)).lobby.code

    async def matched(self):
        return [each async for each in self.WatchTicket()][-1].ticket.reservation

    async def table_ids(self, which="UNFINISHED", **fields):
        listed = await self.ListMatches(filter=f"MATCH_FILTER_{which}", **fields)
        return [match.table.id for match in listed.matches]

    async def sit(self, table):
        await self.TakeSeat(table_id=table.id, commitment=table.commitment)

    async def play_out(self, table):
        await self.sit(table)
        async for message in self.Watch(table_id=table.id):
            if prompt_id := message.update.prompt.id:
                try:
                    await self.SubmitMove(table_id=table.id, prompt_id=prompt_id, out_of_time=True)
                except grpc.aio.AioRpcError as error:
                    assert reason_of(error) == "STALE_PROMPT"

    async def wait_for_result(self, table_id):
        async def ended():
            match = (await self.GetMatch(table_id=table_id)).match
            return match.HasField("end_time") and match

        return await eventually(ended, "the match's result")


def reason_of(error):
    return error.trailing_metadata().get("cardhall-reason")


async def outcome(call):
    """A call's response, or the reason why it was refused."""
    try:
        return await call
    except grpc.aio.AioRpcError as error:
        return reason_of(error) or error.code().name


async def retried(method, /, **fields):
    """Send a request again for as long as its status says to."""
    while True:
        try:
            return await method(**fields)
        except grpc.aio.AioRpcError as error:
            if error.code() != grpc.StatusCode.UNAVAILABLE:
                raise
        await asyncio.sleep(0.1)


@contextmanager
def refused(reason, saying=""):
    with pytest.raises(grpc.aio.AioRpcError) as caught:
        yield
    error = caught.value
    assert (reason_of(error), error.code()) == (reason.name, reason.code), error.details()
    assert saying in error.details()
    if reason.code == grpc.StatusCode.RESOURCE_EXHAUSTED:
        status = Status.FromString(error.trailing_metadata()["grpc-status-details-bin"])
        assert any(each.Is(RetryInfo.DESCRIPTOR) for each in status.details)
