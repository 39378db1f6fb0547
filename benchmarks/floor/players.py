"""Players for the bare server, who connect and call as those of a real match do."""

import asyncio
import secrets
import time
from collections.abc import Callable

import grpc

from benchmarks.floor.server import MOVES, SEATS
from benchmarks.players import Connection, connections
from cardhall_runtime.tokens import new_token

_REST_OF_A_MOVE = bytes(45)


async def play_match(address: str, on_move: Callable[[float], None]) -> None:
    table_id = secrets.token_bytes(8)

    async def play(player: Connection, seat: int) -> None:
        stream = player.channel.stream_stream("/Floor/Play")(metadata=player.headers)
        await stream.write(table_id)
        sent_at = 0.0
        while (update := await stream.read()) is not grpc.aio.EOF:
            made = update[0]
            if made and (made - 1) % SEATS == seat:
                on_move(1000 * (time.perf_counter() - sent_at))
            if made < MOVES and made % SEATS == seat:
                sent_at = time.perf_counter()
                await stream.write(bytes([made + 1]) + _REST_OF_A_MOVE)

    async with connections(address, [new_token() for _ in range(SEATS)]) as party:
        for player in party:
            await player.channel.unary_unary("/Floor/Join")(table_id, metadata=player.headers)
        await asyncio.gather(*map(play, party, range(SEATS)))
