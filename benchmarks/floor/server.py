"""Passes each move on to the four seats of its table: `python -m benchmarks.floor.server`.

A stream's first message names its table. In every other, the first byte counts the moves.
"""

import asyncio
import os
from collections import defaultdict

import grpc
import uvloop

from cardhall_runtime.server import SERVER_OPTIONS
from cardhall_runtime.tuning import tune_process

# As in a random match of Big Two.
SEATS, MOVES = 4, 88
_UPDATE, _LOBBY = bytes(750), bytes(200)

_gathering: defaultdict[bytes, list[asyncio.Queue[bytes]]] = defaultdict(list)


async def _join(_request: bytes, _context) -> bytes:
    return _LOBBY


async def _play(_requests, context) -> None:
    table_id, mine = await context.read(), asyncio.Queue()
    table = _gathering[table_id]
    table.append(mine)

    def show(move: bytes) -> None:
        for seat in table:
            seat.put_nowait(move[:1] + _UPDATE)

    async def read_moves() -> None:
        while isinstance(move := await context.read(), bytes):
            show(move)

    if len(table) == SEATS:
        del _gathering[table_id]
        show(bytes([0]))
    reading = asyncio.create_task(read_moves())
    for _ in range(MOVES + 1):
        await context.write(await mine.get())
    reading.cancel()


async def _serve() -> None:
    methods = {
        "Join": grpc.unary_unary_rpc_method_handler(_join),
        "Play": grpc.stream_stream_rpc_method_handler(_play),
    }
    handlers = [grpc.method_handlers_generic_handler("Floor", methods)]
    server = grpc.aio.server(handlers=handlers, options=SERVER_OPTIONS)
    server.add_insecure_port(os.environ["CARDHALL_LISTEN"])
    await server.start()
    tune_process()
    await server.wait_for_termination()


if __name__ == "__main__":
    uvloop.run(_serve())
