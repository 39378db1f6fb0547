import asyncio

import grpc
import pytest

from cardhall.v1 import play_pb2, play_pb2_grpc
from cardhall_runtime.errors import AnyCall
from cardhall_runtime.server import Service, serving
from tests.engine.driver import refused
from tests.support.waiting import PATIENCE


class CutOffAsItWrites:
    def __init__(self, whole_messages):
        self._whole_messages = whole_messages

    def __getattr__(self, method):
        return None

    async def watch(self, request, stream):
        for _ in range(self._whole_messages):
            await stream.send(play_pb2.WatchResponse())
        stream.cut_off(AnyCall.SHUTTING_DOWN("try another"))
        await stream.send(play_pb2.WatchResponse())
        await asyncio.Event().wait()


@pytest.mark.parametrize("whole_messages", [0, 1])
async def test_a_stream_that_is_cut_off_during_a_write_gets_its_status(store, whole_messages):
    tables = play_pb2.DESCRIPTOR.services_by_name["TableService"]
    service = Service({tables: CutOffAsItWrites(whole_messages)})
    async with (
        serving([service], store, "127.0.0.1:0") as port,
        grpc.aio.insecure_channel(f"127.0.0.1:{port}") as channel,
    ):
        stub = play_pb2_grpc.TableServiceStub(channel)
        with refused("SHUTTING_DOWN"):
            async for _ in stub.Watch(play_pb2.WatchRequest(), timeout=PATIENCE):
                pass
