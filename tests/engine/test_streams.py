import weakref
from types import SimpleNamespace

import pytest

from cardhall.v1.play_pb2 import WatchRequest
from cardhall_engine.sessions.registry import SessionRegistry
from cardhall_engine.sessions.streams import ViewerStreams
from cardhall_engine.storage.tables import RequestResult, TableStore
from cardhall_engine.table import chat
from cardhall_runtime.store import shard_of
from cardhall_text.languages import ENGLISH
from tests.engine.driver import Listener, bearer, driving, play_out, refused, whose_turn
from tests.support.memory import no_collections


async def test_a_move_on_a_stream_is_answered_with_its_update_in_one_message(hall):
    player, view = await whose_turn(await hall.table())
    stream = await player.play()
    assert (await stream.message()).heartbeat.interval_ms == 60_000

    await stream.send(move={"request_id": "r", "move": view.prompt.suggestion})

    message = await stream.message()
    assert (message.reply.request_id, message.reply.receipt.step) == ("r", 1)
    assert message.update.sequence == view.sequence + 1


async def test_a_refusal_leaves_the_stream_open(hall):
    player, view = await whose_turn(await hall.table())
    stream = await player.play()
    for move in ({"request_id": "a", "move": {"text": "fly"}}, {"move": view.prompt.suggestion}):
        await stream.send(move=move)
    await stream.send(move={"request_id": "c", "move": view.prompt.suggestion})
    reasons = [(await stream.next("reply")).refusal.reason for _ in range(3)]
    assert reasons == ["UNREADABLE_MOVE", "BAD_REQUEST", ""]


async def test_a_stream_must_begin_with_open(hall):
    player, _ = await whose_turn(await hall.table())
    stream = Listener(hall.tables[0].Play(metadata=bearer(player.token)))
    await stream.send(heartbeat={})
    assert (await stream.message()).ending.reason == "BAD_REQUEST"
    with refused("BAD_REQUEST"):
        await stream.message()


async def test_a_stream_goes_on_after_its_client_has_finished_sending(hall):
    players = await hall.table()
    stream = await players[0].play()
    await stream.call.done_writing()
    await play_out(players)
    assert (await stream.until_the_end())[-1].HasField("result")


async def test_a_stream_resumes_from_its_cursor_on_another_engine(hall):
    players = await hall.table()
    steady = players[0].watch()
    start = await steady.next()
    await play_out(players, most=3)
    live = [await steady.next() for _ in range(3)]

    resumed = players[0].watch(engine=1, cursor=start.cursor)

    missed = [await resumed.next() for _ in range(3)]
    assert [(each.cursor, each.events, each.reset) for each in missed] == [
        (each.cursor, each.events, False) for each in live
    ]
    assert [each.HasField("view") for each in missed] == [False, False, True]


@pytest.mark.parametrize("cursor", ["", "nonsense", "2-00000000", "999-abcdef01", "0-"])
async def test_an_unknown_cursor_gets_a_reset_with_the_deal_so_far(hall, cursor):
    players = await hall.table()
    await play_out(players, most=1)
    update = await players[1].watch(cursor=cursor).next()
    assert update.reset
    assert [event.kind for event in update.events[:2]] == ["deal_started", "dealt"]
    assert [event.seat for event in update.events if event.secret] == [1]


async def test_a_spectator_sees_no_hand_and_no_chat(hall):
    players = await hall.table()
    await players[0].call("SendChat", text="hello")
    update = await (await hall.newcomer(players[0].table)).watch().next()
    assert not any(update.HasField(field) for field in ("seat", "private_view", "prompt"))
    assert not any(event.secret or event.kind == "chat" for event in update.events)
    assert [(each.zones[0].cards, each.zones[0].hidden) for each in update.view.seats] == [
        ([], 13)
    ] * 4


async def test_a_table_that_was_rolled_back_resets_its_streams(hall):
    players = await hall.table()
    table_id, redis = players[0].table.id, hall.store.redis
    key, log = (f"{shard_of(table_id)}:{name}:{table_id}" for name in ("table", "log"))
    stream = players[0].watch()
    start = await stream.next()
    backup = await redis.hgetall(key)
    await play_out(players, most=1)
    lost = await stream.next()

    await redis.hset(key, mapping=backup)
    await redis.ltrim(log, 0, start.sequence - 1)
    player, view = await whose_turn(players, engine=1)
    await player.move(view.prompt.legal_moves[-1], engine=1)

    update = await stream.next()
    assert (update.reset, update.sequence) == (True, lost.sequence)
    assert update.cursor != lost.cursor


async def test_news_sent_while_the_subscription_was_down_still_arrives(hall):
    players = await hall.table()
    stream = players[0].watch(engine=1)
    start = await stream.next()
    player, view = await whose_turn(players)
    await hall.store.redis.client_kill_filter(_type="pubsub")
    await player.move(view.prompt.suggestion)
    assert (await stream.next()).sequence == start.sequence + 1


async def test_chat_stays_text_and_is_limited(hall):
    player, other, *_ = await hall.table()
    await player.call("SendChat", text=" {0} {x!r} [bold]सलाम ")
    assert (await other.events())[-1].text == "{0} {x!r} [bold]सलाम"
    for text in ("", "x" * 201, "\x1b[2J", "a\nb", "\u202eevil"):
        with refused("BAD_CHAT"):
            await player.call("SendChat", text=text)
    with refused("RATE_LIMITED"):
        for _ in range(100):
            await player.call("SendChat", text="again")


async def test_sigterm_ends_streams_so_that_clients_move_on(deploy):
    deployment = deploy(matchmakers=0, workers=0)
    async with driving(deployment) as hall:
        stream = await (await hall.table())[0].play()
        await stream.next()
        assert deployment.engines[0].stop() == 0
        with refused("SHUTTING_DOWN"):
            await stream.until_the_end()


async def test_a_long_catch_up_is_not_taken_for_a_stalled_reader(hall):
    player = (await hall.table())[0]
    start, storage = await player.view(), TableStore(hall.store, record_days=1)
    table = (await storage.load(player.table.id, None, request=None, subscribe=False)).table
    for number in range(800):
        change = chat.say(table, number % 4, "🂡" * chat.LONGEST_MESSAGE, now=number * 1000)
        assert await storage.commit(table, change, None, RequestResult(b""))
        table = change.table
    await hall.internal("StopTable", table_id=player.table.id)

    missed = await player.watch(cursor=start.cursor).until_the_end()

    assert [each.sequence - start.sequence for each in missed] == list(range(1, 802))


async def test_an_engine_keeps_an_idle_table_only_until_it_ends(hall):
    table_id = (await hall.table())[0].table.id
    sessions = SessionRegistry(TableStore(hall.store, record_days=1), None)
    with no_collections():
        with sessions.open(table_id) as session:
            await session.current()
        kept = weakref.ref(session)
        del session
        assert kept()

        await hall.internal("StopTable", table_id=table_id)
        await sessions.current(table_id)
        assert not kept()


async def test_a_stream_that_has_ended_keeps_no_unread_updates(hall):
    player = (await hall.table())[0]
    streams = ViewerStreams(
        SessionRegistry(TableStore(hall.store, record_days=1), None),
        None,
        heartbeat_seconds=60,
        absent_ms=1,
    )
    request = WatchRequest(table_id=player.table.id)
    unread = SimpleNamespace(bearer=lambda: "t", language=lambda: ENGLISH)
    async with streams.viewing(request, unread, player.id) as (_, viewer):
        assert viewer._waiting
    assert not viewer._waiting
