"""Drives engines through their raw stubs, with no matchmaker and no SDK in between."""

import asyncio
import base64
import json
import secrets
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass

import grpc
import pytest

from cardhall.v1 import (
    hosting_pb2,
    internal_pb2,
    internal_pb2_grpc,
    play_pb2,
    play_pb2_grpc,
    table_pb2,
)
from cardhall.v1.cards_pb2 import Move
from cardhall_engine.settings import EngineSettings
from cardhall_runtime.bot_tasks import unpack_task
from cardhall_runtime.store import Store
from cardhall_runtime.tokens import Tokens, new_token, token_hash
from tests.support.playing import SHORT_MATCHES
from tests.support.waiting import PATIENCE, eventually

SETTINGS = EngineSettings(redis_url="redis://x", broker_url="redis://x", internal_secret="s" * 16)


def fresh_id():
    return secrets.token_hex(8)


def bearer(token):
    return [("authorization", f"Bearer {token}")]


def task_in(message):
    """The task that a message in the broker's queue carries."""
    (packed,), *_ = json.loads(base64.b64decode(json.loads(message)["body"]))
    return unpack_task(packed)


@contextmanager
def refused(reason):
    with pytest.raises(grpc.aio.AioRpcError) as caught:
        yield caught
    assert caught.value.trailing_metadata().get("cardhall-reason") == reason, caught.value


@dataclass
class Player:
    driver: "Driver"
    id: str
    token: str
    table: table_pb2.Table
    language: str = ""

    @property
    def metadata(self):
        return bearer(self.token) + ([("accept-language", self.language)] if self.language else [])

    async def call(self, method, engine=0, **fields):
        module = hosting_pb2 if hasattr(hosting_pb2, f"{method}Request") else play_pb2
        request = getattr(module, f"{method}Request")(table_id=self.table.id, **fields)
        if "request_id" in request.DESCRIPTOR.fields_by_name and "request_id" not in fields:
            request.request_id = fresh_id()
        rpc = getattr(self.driver.tables[engine], method)
        return await rpc(request, metadata=self.metadata, timeout=PATIENCE, wait_for_ready=True)

    async def sit(self, **fields):
        fields = {"commitment": self.table.commitment, "randomness": fresh_id()} | fields
        return (await self.call("TakeSeat", **fields)).update

    async def view(self, engine=0):
        return (await self.call("GetView", engine, legal_moves=True, suggestion=True)).update

    async def view_once(self, condition, what="the table to change"):
        async def seen():
            update = await self.view()
            return condition(update) and update

        return await eventually(seen, what)

    async def move(self, move, engine=0, **fields):
        move = Move(text=move) if isinstance(move, str) else move
        return (await self.call("SubmitMove", engine, move=move, **fields)).receipt

    async def events(self):
        return list((await self.call("ListEvents", page_size=200)).events)

    async def record(self):
        return (await self.call("GetRecord")).record

    def watch(self, engine=0, **fields):
        request = play_pb2.WatchRequest(table_id=self.table.id, **fields)
        call = self.driver.tables[engine].Watch(request, metadata=self.metadata)
        return Listener(call)

    async def play(self, engine=0, **fields):
        listener = Listener(self.driver.tables[engine].Play(metadata=self.metadata))
        await listener.send(open=play_pb2.WatchRequest(table_id=self.table.id, **fields))
        return listener


class Listener:
    def __init__(self, call):
        self.call = call

    async def send(self, **action):
        await self.call.write(play_pb2.PlayRequest(**action))

    async def message(self):
        return await asyncio.wait_for(self.call.read(), PATIENCE)

    async def next(self, field="update"):
        while not (message := await self.message()).HasField(field):
            pass
        return getattr(message, field)

    async def until_the_end(self):
        updates = []
        while (message := await self.message()) is not grpc.aio.EOF:
            if message.HasField("update"):
                updates.append(message.update)
        return updates


class Driver:
    def __init__(self, deployment, store, channels):
        self.deployment = deployment
        self.store = store
        self.channels = channels
        self.tokens = Tokens(store, idle_days=1)
        self.tables = [play_pb2_grpc.TableServiceStub(channel) for channel in channels]

    async def internal(self, method, **fields):
        rpc = getattr(internal_pb2_grpc.InternalServiceStub(self.channels[0]), method)
        request = getattr(internal_pb2, f"{method}Request")(**fields)
        return await rpc(
            request, metadata=bearer(self.deployment.internal_secret), timeout=PATIENCE
        )

    async def newcomer(self, table, player_id=None):
        player = Player(self, player_id or fresh_id(), new_token(), table)
        await self.tokens.grant(token_hash(player.token), player.id)
        return player

    async def ask_to_join(self, table, name="Late", player=None, **fields):
        player = player or await self.newcomer(table)
        fields = {
            "request_id": fresh_id(),
            "player": {"player_id": player.id, "name": name},
        } | fields
        await self.internal("AskToJoin", table_id=table.id, **fields)
        return player

    async def table(
        self, game="big-two", players=4, bots=(), options=None, seated=True, rated=False, **settings
    ):
        """A new table's players. Its bots sit after them."""
        ids = [fresh_id() for _ in range(players)]
        occupants = [{"player_id": each, "name": f"P{seat}"} for seat, each in enumerate(ids)]
        occupants += [{"bot_level": level} for level in bots]
        options = SHORT_MATCHES[game].get("options", {}) | (options or {})
        settings |= {"game": game, "players": len(occupants)}
        settings["options"] = {name: str(value) for name, value in options.items()}
        made = await self.internal(
            "CreateTable", table_id=fresh_id(), settings=settings, occupants=occupants, rated=rated
        )
        people = [await self.newcomer(made.table, each) for each in ids]
        for player in people if seated else ():
            await player.sit()
        return people


@asynccontextmanager
async def driving(deployment):
    store = Store(deployment.redis_url)
    quick_reconnect = [("grpc.initial_reconnect_backoff_ms", 100)]
    channels = [
        grpc.aio.insecure_channel(each.address, quick_reconnect)
        for each in (*deployment.engines, *deployment.halls)
    ]
    try:
        yield Driver(deployment, store, channels)
    finally:
        await asyncio.gather(store.close(), *(channel.close() for channel in channels))


async def whose_turn(players, engine=0, likely=None):
    """A player who owes a move, and their view; or no player, once the match is over."""
    view = await (likely or players[0]).view(engine)
    if likely and view.HasField("prompt"):
        return likely, view
    for seat in view.asked:
        if (view := await players[seat].view(engine)).HasField("prompt"):
            return players[seat], view
    return None, view


async def play_out(players, engines=1, most=10_000):
    """Make the suggested moves, each through the next engine. Gives the receipts."""
    receipts, player = [], None
    while len(receipts) < most:
        engine = len(receipts) % engines
        player, view = await whose_turn(players, engine, likely=player)
        if not player:
            break
        receipts.append(await player.move(view.prompt.suggestion, engine, prompt_id=view.prompt.id))
    return receipts
