"""A ban, a deletion or a revoked token takes effect at every replica at once."""

import asyncio

import grpc
import pytest

from cardhall.v1.play_pb2 import PlayRequest
from cardhall.v1.play_pb2_grpc import TableServiceStub
from cardhall.v1.table_pb2 import TABLE_STATUS_PLAYING
from cardhall_matchmaker.engine_client import EngineClient
from cardhall_matchmaker.reasons import Reason
from cardhall_runtime.errors import AnyCall
from cardhall_runtime.token_streams import TokenStreams
from cardhall_runtime.tokens import Tokens, token_hash
from tests.matchmaker.raw_clients import BIG_TWO, FOR_TWO, RawClient, reason_of, refused
from tests.support.waiting import PATIENCE, eventually

PASSWORD = "correct horse"
# Each is given the servers, the player, and the same player logged in elsewhere.
REVOCATIONS = {
    "ban": lambda servers, ann, _: servers.admin.BanPlayer(player=ann.id),
    "deletion": lambda _, ann, other: other.DeleteMe(password=PASSWORD),
    "logout": lambda _, ann, other: ann.LogOut(),
    "new password": lambda _, ann, other: other.UpdateMe(
        password="battery staple", current_password=PASSWORD
    ),
    "reset": lambda servers, ann, _: servers.admin.ResetPassword(
        player=ann.id, password="battery staple"
    ),
}


async def dealt_table(servers, *players):
    table = await servers.seat_together(players)
    for player in players:
        await player.sit(table)
    return table


async def view(player, table):
    return (await player.GetView(table_id=table.id)).update


async def give_turn_to(player, other, table):
    while not (await view(player, table)).HasField("prompt"):
        await other.SubmitMove(table_id=table.id, out_of_time=True)


async def open_play(channel, player, table):
    metadata = [("authorization", f"Bearer {player.token}")]
    stream = TableServiceStub(channel).Play(metadata=metadata, timeout=PATIENCE)
    await stream.write(PlayRequest(open={"table_id": table.id}))
    assert (await stream.read()).HasField("update")
    return stream


async def move_on(stream):
    await stream.write(PlayRequest(move={"request_id": "1", "out_of_time": True}))


async def ending_of(stream):
    """The reason that a stream ends with. It must come before any heartbeat of its own."""
    with pytest.raises(grpc.aio.AioRpcError) as caught:
        while message := await stream.read():
            assert [field.name for field, _ in message.ListFields()] != ["heartbeat"]
    return reason_of(caught.value)


async def occupant(asker, table, player):
    occupants = (await view(asker, table)).table.occupants
    return next(each for each in occupants if each.player_id == player.id)


@pytest.mark.parametrize("how", REVOCATIONS)
async def test_every_stream_of_the_token_ends_at_every_replica(serve, how):
    servers, second = await serve(heartbeat_seconds=60), await serve(heartbeat_seconds=60)
    ann, bob = await servers.member(), await servers.guest()
    table = await dealt_table(servers, ann, bob)
    code = await bob.host()
    await ann.JoinLobby(code=code)
    await ann.JoinQueue(**BIG_TWO, no_bots=True)
    streams = []
    for caller in (ann, RawClient(second, ann.token)):
        streams += caller.Watch(table_id=table.id), caller.WatchLobby(code=code)
        streams.append(caller.WatchTicket())
    bobs = bob.Watch(table_id=table.id)
    for stream in (*streams, bobs):
        await stream.read()
    streams += [await open_play(each.engines[0], ann, table) for each in (servers, second)]

    await REVOCATIONS[how](servers, ann, await servers.log_in(ann.name))

    endings = set(await asyncio.gather(*map(ending_of, streams)))
    is_gone = how in ("ban", "deletion")
    assert endings - ({"NOT_IN_LOBBY", "NO_TICKET"} if is_gone else set()) == {"BAD_TOKEN"}
    assert (await occupant(bob, table, ann)).away == is_gone
    await bob.SendChat(table_id=table.id, text="still here")
    while "still here" not in str(await bobs.read()):
        pass


@pytest.mark.parametrize("how", REVOCATIONS)
async def test_an_engine_that_misses_the_notice_takes_no_move(serve, monkeypatch, how):
    monkeypatch.setattr(TokenStreams, "_cut_off", lambda *_: None)
    servers, unaware = await serve(), await serve(heartbeat_seconds=60)
    ann, bob = await servers.member(), await servers.guest()
    table = await dealt_table(servers, ann, bob)
    await give_turn_to(ann, bob, table)
    stream = await open_play(unaware.engines[0], ann, table)

    await REVOCATIONS[how](servers, ann, await servers.log_in(ann.name))
    before = await view(bob, table)
    await move_on(stream)

    assert await ending_of(stream) == "BAD_TOKEN"
    assert (await view(bob, table)).cursor == before.cursor


async def test_a_stream_of_another_token_plays_on_and_looks_it_up_once(serve, monkeypatch):
    servers = await serve()
    ann, bob = await servers.member(), await servers.guest()
    table = await dealt_table(servers, ann, bob)
    await give_turn_to(ann, bob, table)
    stream = await open_play(servers.engines[0], ann, table)
    await (await servers.log_in(ann.name)).LogOut()
    exists, asked = Tokens.exists, []
    monkeypatch.setattr(Tokens, "exists", lambda *args: asked.append(args[1]) or exists(*args))

    for _ in range(3):
        await move_on(stream)
        while not (message := await stream.read()).HasField("reply"):
            pass
        assert message.reply.HasField("receipt")
    assert asked == [token_hash(ann.token)]


async def test_a_notice_lost_with_the_subscription_is_made_up_for(serve):
    servers = await serve(heartbeat_seconds=60)
    ann = await servers.guest()
    stream = ann.WatchLobby(code=await ann.host())
    await stream.read()
    servers.redis.delete(*servers.redis.keys(f"*:token:{token_hash(ann.token)}"))
    servers.redis.client_kill_filter(_type="pubsub")
    assert await ending_of(stream) == "BAD_TOKEN"


async def test_a_bot_plays_a_banned_players_turn_until_they_come_back(servers):
    ann, bob = await servers.member(), await servers.guest()
    code = await bob.host(FOR_TWO | {"turn_seconds": 0}, start_when_full=True)
    table_id = (await ann.JoinLobby(code=code)).lobby.table_id
    table = (await bob.GetMatch(table_id=table_id)).match.table
    await asyncio.gather(ann.sit(table), bob.sit(table))
    await give_turn_to(ann, bob, table)
    await ann.LogOut()  # so there is no token to revoke
    await servers.admin.BanPlayer(player=ann.id)

    async def bob_is_asked():
        return (await view(bob, table)).HasField("prompt")

    await eventually(bob_is_asked)
    await servers.admin.BanPlayer(player=ann.id, lift=True)
    ann = await servers.log_in(ann.name)
    await ann.sit(table)
    seat = await occupant(bob, table, ann)
    assert (seat.away, seat.left) == (False, False)
    await ann.SendChat(table_id=table.id, text="back")


async def test_a_table_that_waits_for_a_deleted_player_is_dealt(servers):
    ann, bob = await servers.guests(2)
    table = await servers.seat_together([ann, bob])
    await bob.sit(table)
    await ann.DeleteMe()
    assert (await view(bob, table)).table.status == TABLE_STATUS_PLAYING


@pytest.mark.parametrize("lost", [ConnectionAbortedError(), Reason.ENGINE_AWAY("away")])
@pytest.mark.usefixtures("short_leases")
async def test_a_ban_that_stops_half_way_still_frees_the_seat(serve, monkeypatch, lost):
    servers = await serve()
    ann, bob = await servers.guests(2)
    table = await dealt_table(servers, ann, bob)
    real = EngineClient.revoke_access

    async def fail(*_, **__):
        monkeypatch.setattr(EngineClient, "revoke_access", real)
        raise lost

    monkeypatch.setattr(EngineClient, "revoke_access", fail)
    await asyncio.gather(servers.admin.BanPlayer(player=ann.id), return_exceptions=True)
    with refused(AnyCall.BAD_TOKEN):
        await view(ann, table)

    async def a_bot_has_the_seat():
        return (await occupant(bob, table, ann)).away

    await eventually(a_bot_has_the_seat)
    await eventually(lambda: not servers.redis.keys("{hall}:revoked:*"))


async def test_a_banned_player_leaves_the_lobbies_that_they_joined(servers):
    ann, bob, cy = await servers.member(), await servers.guest(), await servers.guest()
    codes = [await bob.host(FOR_TWO | {"listed": True}) for _ in range(2)]
    for code in codes:
        await ann.JoinLobby(code=code)
    await servers.admin.BanPlayer(player=ann.id)
    assert {each.code for each in (await cy.ListLobbies()).lobbies} == set(codes)
    await cy.JoinLobby(code=codes[0])
    await servers.admin.BanPlayer(player=ann.id, lift=True)
    assert (await (await servers.log_in(ann.name)).JoinLobby(code=codes[1])).lobby.table_id
