import asyncio
import threading
import time
from itertools import pairwise

import pytest
from grpc import StatusCode

import cardhall
from cardhall.v1 import play_pb2 as pb
from cardhall.v1.cards_pb2 import Prompt
from cardhall.v1.table_pb2 import Occupant, Result, Table, Update
from cardhall_runtime.errors import AnyCall
from tests.sdk.test_playing import small_table
from tests.support.deployment import Deployment
from tests.support.ports import free_port
from tests.support.stand_in import header, refuse, stand_in
from tests.support.waiting import eventually, wait_until


@pytest.fixture(scope="module")
def brisk(tmp_path_factory):
    """No gateway and no bots; quick heartbeats, and little waiting for a seat."""
    settings = {"HEARTBEAT_SECONDS": 0.3, "SEAT_SECONDS": 1}
    with Deployment(tmp_path_factory.mktemp("brisk"), workers=0, settings=settings) as servers:
        yield servers


@pytest.fixture
def pair(brisk):
    """Two players with a table made for them, and all that the first is told of its connection."""
    told = []
    address, engine = brisk.matchmakers[0].address, brisk.engines[0].address
    with (
        cardhall.Client(address, engine=engine, on_connection=told.append) as first,
        cardhall.Client(address, engine=engine) as second,
    ):
        first.log_in_as_guest()
        second.log_in_as_guest()
        lobby = first.create_lobby("khanhoo", players=2, turn_seconds=0)
        second.join_lobby(lobby.code)
        yield first, second, first.start_lobby(lobby.code).table_id, told


def test_cut_connections_lose_no_update_and_are_reported(relay):
    told, sequences = [], []
    with cardhall.Client(relay.address, on_connection=told.append) as client:
        client.log_in_as_guest()
        with client.sit(small_table(client)) as seat:
            for update in seat.updates():
                sequences.append(update.sequence)
                if prompt := seat.prompt:
                    relay.cut()
                    seat.move(prompt.suggestion)
    assert seat.result.places
    assert {later - earlier for earlier, later in pairwise(sequences)} <= {0, 1}
    assert told and told == [False, True] * (len(told) // 2)


async def test_a_move_whose_reply_is_lost_is_made_once_even_if_it_ends_the_match(relay, guest):
    client, direct = await guest(relay.address), await guest()
    direct.token, steps = client.token, []
    async with await client.sit(await small_table(client)) as seat:
        async for prompt in seat.prompts():
            relay.losing_replies = True
            moving = asyncio.create_task(seat.move(prompt.suggestion))

            async def is_stored(asked=prompt.id):
                return (await direct.view(seat.table_id)).prompt.id != asked

            await eventually(is_stored)
            relay.cut()
            steps.append((await moving).step)
    record = await direct.record(seat.table_id)
    made = zip(record.steps, record.moves, strict=True)
    assert steps == [step for step, move in made if move.startswith(f"{seat.update.seat} ")]


async def test_a_call_whose_reply_is_lost_takes_effect_once(relay, guest):
    client, direct = await guest(relay.address), await guest()
    direct.token, relay.losing_replies = client.token, True

    async def tables():
        return [match.table.id async for match in direct.unfinished_matches()]

    starting = asyncio.create_task(small_table(client))
    await eventually(tables)
    relay.cut()
    assert [(await starting).table_id] == await tables()


def test_a_killed_engine_is_waited_for(brisk, pair):
    first, second, table_id, told = pair
    with first.sit(table_id) as seat:
        brisk.engines[0].restart(wait=False)
        second.chat(table_id, "back again")
        assert any(event.text == "back again" for each in seat.updates() for event in each.events)
    assert told[0] is False and told[-1] is True


def test_a_silent_stream_is_noticed(brisk, pair):
    first, second, table_id, told = pair

    def wake_once_noticed():
        try:
            wait_until(lambda: told)
        finally:
            brisk.engines[0].resume()
        second.chat(table_id, "awake")

    with first.sit(table_id) as seat:
        told.clear()
        brisk.engines[0].pause()
        waking = threading.Thread(target=wake_once_noticed)
        waking.start()
        assert any(event.text == "awake" for each in seat.updates() for event in each.events)
        waking.join()
    assert told[0] is False and told[-1] is True


def test_randomness_that_comes_after_the_deal_is_not_claimed(pair):
    first, second, table_id, _ = pair
    with first.sit(table_id) as early:
        next(update for update in early.updates() if update.HasField("view"))
        with second.sit(table_id, randomness="toolate") as late:
            assert late.randomness is None


def test_an_unreachable_server_is_given_up_on():
    with cardhall.Client(f"127.0.0.1:{free_port()}", patience=0.2, token="any") as client:
        for call in (client.server, lambda: client.sit("table"), lambda: next(client.watch("t"))):
            with pytest.raises(cardhall.Unavailable) as error:
                call()
            assert error.value.reason == "UNREACHABLE"


def test_a_short_wait_is_honoured_with_the_same_request_and_the_table_header():
    calls = []

    def chat(request, context):
        calls.append((time.monotonic(), request, header(context, "cardhall-table")))
        if len(calls) == 1:
            refuse(context, AnyCall.RATE_LIMITED("slow down", retry_after=0.3))
        return pb.SendChatResponse()

    with stand_in(SendChat=chat) as address, cardhall.Client(address) as client:
        client.chat("table7", "hello")
    (refused_at, request, table), (retried_at, again, _) = calls
    assert retried_at - refused_at >= 0.3
    assert again == request and pb.SendChatRequest.FromString(request).request_id
    assert table == "table7"


def test_a_long_wait_is_left_to_the_caller():
    def limited(_, context):
        refuse(context, AnyCall.RATE_LIMITED("slow down", retry_after=40))

    with (
        stand_in(GetServer=limited) as address,
        cardhall.Client(address) as client,
        pytest.raises(cardhall.LimitReached) as raised,
    ):
        client.server()
    error = raised.value
    assert (error.reason, error.retry_after, str(error)) == ("RATE_LIMITED", 40, "slow down")


def test_a_refusal_outlasts_a_gateway_that_resets_the_stream():
    refusals = [AnyCall.SHUTTING_DOWN("try another"), AnyCall.BAD_TOKEN("log in again")]

    def play(_, context):
        context.set_trailing_metadata(refusals.pop(0).trailers())
        context.abort(StatusCode.CANCELLED, "reset")

    with (
        stand_in(Play=play) as address,
        cardhall.Client(address) as client,
        pytest.raises(cardhall.Unauthenticated, match="log in again"),
    ):
        client.sit("table")


def test_a_stream_s_last_message_may_say_why_it_ends():
    def play(_, context):
        yield pb.PlayResponse(ending=pb.Refusal(code=5, reason="TABLE_NOT_FOUND", message="gone"))
        list(context.requests)  # as an engine behind a gateway waits for the client to finish

    with (
        stand_in(Play=play) as address,
        cardhall.Client(address) as client,
        pytest.raises(cardhall.NotFound, match="gone"),
    ):
        client.sit("table")


@pytest.mark.parametrize("sealed", [False, True])
def test_a_prompt_is_offered_again_if_the_server_has_lost_the_answer(sealed):
    table = Table(occupants=[Occupant(seated=True)])
    asking = Update(reset=not sealed, table=table, seat=0, prompt=Prompt(id="p1", sealed=sealed))

    def play(_, context):
        yield pb.PlayResponse(update=asking)
        for request in map(pb.PlayRequest.FromString, context.requests):
            request_id = request.move.request_id or request.take_seat.request_id
            receipt = pb.Receipt(step=1) if request.HasField("move") else None
            yield pb.PlayResponse(reply=pb.Reply(request_id=request_id, receipt=receipt))
            if request.move.move.text == "first":
                yield pb.PlayResponse(update=asking)
            elif request.move.move.text == "second":
                yield pb.PlayResponse(update=Update(table=table, seat=0, result=Result()))

    answers = ["first", "second"]
    with stand_in(Play=play) as address, cardhall.Client(address) as client:
        seat = client.sit("table")
        for _ in seat.prompts():
            seat.move(answers.pop(0))
    assert not answers


def test_heartbeats_are_answered_while_the_player_thinks():
    answered = threading.Event()

    def play(_, context):
        table = Table(occupants=[Occupant(seated=True)])
        yield pb.PlayResponse(update=Update(table=table, seat=0))
        seating = pb.PlayRequest.FromString(next(context.requests)).take_seat
        yield pb.PlayResponse(reply=pb.Reply(request_id=seating.request_id))
        yield pb.PlayResponse(heartbeat=pb.Heartbeat(interval_ms=1000))
        if pb.PlayRequest.FromString(next(context.requests)).HasField("heartbeat"):
            answered.set()

    with stand_in(Play=play) as address, cardhall.Client(address) as client, client.sit("table"):
        wait_until(answered.is_set)
