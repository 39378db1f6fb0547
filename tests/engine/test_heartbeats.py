import grpc
import pytest

from cardhall.v1 import play_pb2
from cardhall_runtime.tokens import token_hash
from tests.engine.driver import driving, play_out, refused
from tests.support.deployment import Deployment
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def deployment(tmp_path_factory):
    settings = {"HEARTBEAT_SECONDS": 0.2, "STREAMS_PER_PLAYER": 2}
    folder = tmp_path_factory.mktemp("beating")
    with Deployment(folder, matchmakers=0, workers=0, settings=settings) as deployment:
        yield deployment


@pytest.fixture
async def hall(deployment):
    async with driving(deployment) as driver:
        yield driver


async def test_a_client_that_stops_answering_heartbeats_is_dropped(hall):
    stream = await (await hall.table())[0].play()
    await stream.send(heartbeat=play_pb2.Heartbeat())
    with refused("STREAM_STALLED"):
        await stream.until_the_end()


async def test_a_client_that_never_answers_them_is_kept(hall):
    stream = await (await hall.table())[0].play()
    assert [(await stream.next("heartbeat")).interval_ms for _ in range(7)] == [200] * 7


async def test_revoking_a_token_ends_its_streams(hall):
    player = (await hall.table())[0]
    stream = player.watch()
    await stream.next()
    await hall.tokens.revoke(token_hash(player.token))
    with refused("BAD_TOKEN"):
        await stream.until_the_end()


async def test_a_player_has_only_so_many_streams(hall):
    player = (await hall.table())[0]
    streams = [player.watch(), player.watch()]
    for stream in streams:
        await stream.next()
    with refused("TOO_MANY_STREAMS"):
        await player.watch().next()


async def test_a_reader_that_stalls_is_dropped(hall, deployment):
    players = await hall.table("woodward", players=2)
    tiny_window = [("grpc.http2.lookahead_bytes", 1024), ("grpc.http2.bdp_probe", 0)]
    async with grpc.aio.insecure_channel(deployment.engines[0].address, tiny_window) as channel:
        hall.tables.append(type(hall.tables[0])(channel))
        before = deployment.engines[0].metric("cardhall_refusals_total", reason="STREAM_STALLED")
        stalled = players[0].watch(engine=1)
        await stalled.next()
        await play_out(players, most=30)
        await eventually(
            lambda: (
                deployment.engines[0].metric("cardhall_refusals_total", reason="STREAM_STALLED")
                > before
            )
        )
        with refused("STREAM_STALLED"):
            await stalled.until_the_end()
