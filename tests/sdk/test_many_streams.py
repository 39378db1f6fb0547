import asyncio
from contextlib import AsyncExitStack, aclosing

import grpc

import cardhall
from cardhall.v1.play_pb2 import WatchResponse
from cardhall.v1.players_pb2 import GetServerResponse


async def test_streams_past_a_proxys_limit_get_another_connection():
    peers = set()

    async def watch(request, context):
        peers.add(context.peer())
        await context.write(WatchResponse(update={}).SerializeToString())
        await asyncio.Event().wait()

    async def about(request, context):
        return GetServerResponse(server_id="here").SerializeToString()

    server = grpc.aio.server(options=[("grpc.max_concurrent_streams", 100)])
    server.add_generic_rpc_handlers(
        [
            grpc.method_handlers_generic_handler(f"cardhall.v1.{service}", handlers)
            for service, handlers in {
                "TableService": {"Watch": grpc.unary_stream_rpc_method_handler(watch)},
                "PlayerService": {"GetServer": grpc.unary_unary_rpc_method_handler(about)},
            }.items()
        ]
    )
    port = server.add_insecure_port("127.0.0.1:0")
    await server.start()
    async with AsyncExitStack() as stack:
        stack.push_async_callback(server.stop, None)
        client = await stack.enter_async_context(
            cardhall.AsyncClient(f"127.0.0.1:{port}", patience=0)
        )
        for _ in range(3):
            async with AsyncExitStack() as streams:
                for number in range(120):
                    updates = client.with_token(f"player-{number}").watch("table")
                    await anext(await streams.enter_async_context(aclosing(updates)))
                assert (await client.server()).server_id == "here"
            await client.server()
    assert len(peers) == 2  # a closed stream makes room for another
