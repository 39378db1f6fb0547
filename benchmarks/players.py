"""Players who drive the public API: real tokens, and a new connection for each match."""

import asyncio
import itertools
import random
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

import grpc

from cardhall._address import channel_options
from cardhall.v1 import lobbies_pb2, matches_pb2, play_pb2, players_pb2
from cardhall.v1.cards_pb2 import Extras, Move
from cardhall.v1.table_pb2 import TableSettings, Update
from cardhall_games.big_two.combinations import identify
from cardhall_games.big_two.plays import all_plays, plays_beating
from cardhall_games.big_two.state import HouseRules
from cardhall_games.cards import spell
from cardhall_wire.cards import cards_from_wire

_RANKING = HouseRules().ranking
REQUEST_IDS = map(str, itertools.count(time.time_ns()))


def random_big_two_move(update: Update) -> Move:
    """The peer's driver works its moves out from the view, so this one does too."""
    hand = cards_from_wire(update.private_view.zones[0].cards)
    middle = update.view.middle.zones
    to_beat = identify(cards_from_wire(middle[0].cards), _RANKING) if middle else None
    plays = list(plays_beating(hand, to_beat, _RANKING) if to_beat else all_plays(hand, _RANKING))
    choice = random.randrange(len(plays) + bool(to_beat))
    return Move(text=f"play {spell(plays[choice].cards)}" if choice < len(plays) else "pass")


@dataclass(frozen=True)
class Style:
    """What the players play, and how. With no `choose` they ask the server for a suggestion."""

    settings: TableSettings = field(default_factory=lambda: TableSettings(game="big-two"))
    choose: Callable[[Update], Move] | None = random_big_two_move
    think_ms: float = 0
    extras: Extras | None = None

    def watching(self, table_id: str) -> play_pb2.WatchRequest:
        return play_pb2.WatchRequest(
            table_id=table_id, suggestion=not self.choose, extras=self.extras
        )

    async def answer(self, update: Update) -> play_pb2.SubmitMoveRequest:
        move = self.choose(update) if self.choose else update.prompt.suggestion
        if self.think_ms:
            await asyncio.sleep(random.uniform(0, 2 * self.think_ms) / 1000)
        return play_pb2.SubmitMoveRequest(
            request_id=next(REQUEST_IDS), prompt_id=update.prompt.id, move=move
        )


class Connection:
    def __init__(self, address: str, token: str = "") -> None:
        self.channel = grpc.aio.insecure_channel(address, channel_options(address, {}))
        self.headers = [("authorization", f"Bearer {token}")]

    async def call(self, path: str, request, response_type):
        request.request_id = next(REQUEST_IDS)
        rpc = self.channel.unary_unary(f"/cardhall.v1.{path}")
        answer = await rpc(request.SerializeToString(), metadata=self.headers)
        return response_type.FromString(answer)

    async def stream(self, path: str, request, response_type) -> AsyncIterator:
        table = [("cardhall-table", request.table_id)] if hasattr(request, "table_id") else []
        rpc = self.channel.unary_stream(f"/cardhall.v1.{path}")
        call = rpc(request.SerializeToString(), metadata=[*self.headers, *table])
        try:
            async for message in call:
                yield response_type.FromString(message)
        finally:
            call.cancel()

    async def close(self) -> None:
        await self.channel.close()

    async def sit(self, table_id: str, style: Style | None = None):
        """Open a Play stream and take the seat."""
        stream = self.channel.stream_stream(
            "/cardhall.v1.TableService/Play",
            play_pb2.PlayRequest.SerializeToString,
            play_pb2.PlayResponse.FromString,
        )(metadata=[*self.headers, ("cardhall-table", table_id)])
        await stream.write(play_pb2.PlayRequest(open=(style or Style()).watching(table_id)))
        seating = play_pb2.TakeSeatRequest(
            request_id=next(REQUEST_IDS),
            commitment=(await stream.read()).update.table.commitment,
            randomness=random.randbytes(16).hex(),
        )
        await stream.write(play_pb2.PlayRequest(take_seat=seating))
        return stream

    async def play(self, table_id: str, style: Style, on_move: Callable[[float], None]) -> None:
        """A round trip runs from sending a move to its reply, which comes with the new view."""
        stream = await self.sit(table_id, style)
        answered, sent_at = "", 0.0
        while (message := await stream.read()) is not grpc.aio.EOF:
            if message.reply.HasField("refusal"):
                raise RuntimeError(f"a request was refused: {message.reply.refusal}")
            if message.reply.HasField("receipt"):
                on_move(1000 * (time.perf_counter() - sent_at))
            if message.update.HasField("result"):
                with suppress(grpc.aio.AioRpcError):  # a gateway resets a stream that is half open
                    await stream.read()
                return
            prompt = message.update.prompt
            if prompt.id and prompt.id != answered:
                answered = prompt.id
                request = await style.answer(message.update)
                sent_at = time.perf_counter()
                await stream.write(play_pb2.PlayRequest(move=request))


async def new_guests(address: str, count: int) -> list[str]:
    async with connections(address, [""]) as (connection,):
        request, response = players_pb2.CreateGuestRequest, players_pb2.CreateGuestResponse
        calls = (
            connection.call("PlayerService/CreateGuest", request(), response) for _ in range(count)
        )
        return [guest.token for guest in await asyncio.gather(*calls)]


@asynccontextmanager
async def connections(
    address: str, tokens: list[str], kind: type[Connection] = Connection
) -> AsyncIterator[list[Connection]]:
    opened = [kind(address, token) for token in tokens]
    try:
        yield opened
    finally:
        for connection in opened:
            await connection.close()


async def gather_table(party: list[Connection], settings: TableSettings) -> str:
    """The first hosts and the others join. Gives the table's id."""
    request = lobbies_pb2.CreateLobbyRequest(settings=settings, start_when_full=True)
    answer = await party[0].call(
        "LobbyService/CreateLobby", request, lobbies_pb2.CreateLobbyResponse
    )
    for guest in party[1:]:
        request = lobbies_pb2.JoinLobbyRequest(code=answer.lobby.code)
        answer = await guest.call("LobbyService/JoinLobby", request, lobbies_pb2.JoinLobbyResponse)
    return answer.lobby.reservation.table_id


async def play_match(
    address: str,
    tokens: list[str],
    style: Style,
    on_move: Callable[[float], None],
    kind: type[Connection] = Connection,
) -> None:
    async with connections(address, tokens, kind) as party:
        table_id = await gather_table(party, style.settings)
        await asyncio.gather(*(player.play(table_id, style, on_move) for player in party))


async def play_bots(
    address: str,
    token: str,
    level: str,
    style: Style,
    on_move: Callable[[float], None],
    kind: type[Connection] = Connection,
) -> None:
    """A match in which bots have every other seat."""
    async with connections(address, [token], kind) as (player,):
        request = matches_pb2.PlayBotsRequest(settings=style.settings, bot_level=level)
        answer = await player.call("MatchService/PlayBots", request, matches_pb2.PlayBotsResponse)
        await player.play(answer.reservation.table_id, style, on_move)
