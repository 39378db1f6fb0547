import random

import grpc
import pytest
from google.protobuf.descriptor import FieldDescriptor

from cardhall_runtime.errors import AnyCall
from tests.matchmaker.callers import BIG_TWO, MATCHMAKER_METHODS, Caller, reason_of, refused

OPEN_TO_ALL = {"GetServer", "CreateGuest", "LogIn"}
NUMBERS = [0, 1, 2, 3, 4, -1, 2**31 - 1, -(2**31)]
TEXTS = ["", " ", "\0", "\x1b[2J\u202e", "{s1}:*", "a.b", "ǅ" * 300, "9" * 5000, "big-two", "easy"]


async def answer(caller, name, /, **fields):
    call = getattr(caller, name)(**fields)
    try:
        return await (call.read() if MATCHMAKER_METHODS[name].server_streaming else call)
    finally:
        call.cancel()


def odd_fields(message, chance, real):
    def value(field):
        if field.message_type and field.message_type.GetOptions().map_entry:
            return {chance.choice(["deals", *TEXTS]): chance.choice(["1", *TEXTS])}
        if field.message_type:
            return odd_fields(field.message_type, chance, real)
        if field.type == FieldDescriptor.TYPE_STRING:
            likely = field.name in real and chance.random() < 0.7
            return real[field.name] if likely else chance.choice(TEXTS)
        return chance.random() < 0.5 if field.type == field.TYPE_BOOL else chance.choice(NUMBERS)

    return {
        field.name: value(field)
        for field in message.fields
        if chance.random() < (0.1 if field.name == "request_id" else 0.7)
    }


@pytest.mark.parametrize("name", sorted(MATCHMAKER_METHODS.keys() - OPEN_TO_ALL))
async def test_a_call_needs_a_good_token(servers, name):
    gone = await servers.guest()
    await gone.LogOut()
    with refused(AnyCall.NO_TOKEN):
        await answer(servers.stranger, name)
    for caller in (gone, Caller(servers, "made-up")):
        with refused(AnyCall.BAD_TOKEN):
            await answer(caller, name)
    is_admins = MATCHMAKER_METHODS[name].containing_service.name == "AdminService"
    with refused(AnyCall.BAD_TOKEN):
        await answer(await servers.guest() if is_admins else servers.admin, name)


@pytest.mark.parametrize("name", MATCHMAKER_METHODS)
async def test_odd_requests_are_answered_or_refused_with_a_plain_sentence(servers, name):
    method, chance, player = MATCHMAKER_METHODS[name], random.Random(name), await servers.guest()
    table_id = (await player.PlayBots(settings=BIG_TWO)).reservation.table_id
    servers.report_ended((await player.GetMatch(table_id=table_id)).match.table, [1, 2, 3, 4])
    real = {"code": await player.host(), "table_id": table_id, "player": player.id} | BIG_TWO
    caller = servers.admin if method.containing_service.name == "AdminService" else player
    for _ in range(25):
        fields = odd_fields(method.input_type, chance, real)
        try:
            await answer(caller, name, **fields)
        except grpc.aio.AioRpcError as error:
            assert reason_of(error) not in (None, "SERVER_FAULT", "ENGINE_AWAY"), fields
            assert error.details().isprintable(), fields
            assert len(error.details()) < 400, fields
