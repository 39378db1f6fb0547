import asyncio

from cardhall_matchmaker.reasons import Reason
from cardhall_runtime.errors import AnyCall
from tests.matchmaker.raw_clients import BIG_TWO, outcome, refused


def coming_from(address):
    return [("x-forwarded-for", address)]


async def test_a_server_may_require_a_join_password(serve):
    servers = await serve(join_password="sésame", password_tries=2)
    assert (await servers.stranger.GetServer()).needs_join_password
    with refused(Reason.WRONG_JOIN_PASSWORD, "needs a join password"):
        await servers.guest()
    for _ in range(3):
        assert (await servers.guest(join_password="sésame")).token
    for _ in range(2):
        with refused(Reason.WRONG_JOIN_PASSWORD):
            await servers.guest(join_password="barley")
    with refused(Reason.TOO_MANY_TRIES):
        await servers.guest(join_password="sésame")


async def test_guests_are_limited_for_each_address_behind_the_gateway(serve):
    servers = await serve(guests_per_hour=2, behind_gateway=True)
    for _ in range(2):
        await servers.guest(headers=coming_from("192.0.2.1"))
    with refused(Reason.TOO_MANY_GUESTS):
        await servers.guest(headers=coming_from("192.0.2.1"))
    assert (await servers.guest(headers=coming_from("192.0.2.2"))).token


async def test_one_stranger_cannot_lock_a_player_out(serve):
    servers = await serve(password_tries=1, behind_gateway=True)
    ann = await servers.member()
    guess = {"name": ann.name, "password": "a guess", "headers": coming_from("192.0.2.1")}
    answers = [await outcome(servers.stranger.LogIn(**guess)) for _ in range(15)]
    assert answers == ["WRONG_PASSWORD"] + ["TOO_MANY_TRIES"] * 14
    assert (await servers.log_in(ann.name)).id == ann.id


async def test_the_limit_on_tables_applies_to_every_way_of_joining_one(serve):
    servers = await serve(tables_per_player=2)
    ann, bob = await servers.guests(2)
    answers = await asyncio.gather(*(outcome(ann.PlayBots(settings=BIG_TWO)) for _ in range(5)))
    assert answers.count("TOO_MANY_TABLES") == 3
    code = await bob.host()
    for call in (ann.host(), ann.JoinLobby(code=code), ann.JoinQueue(**BIG_TWO)):
        with refused(Reason.TOO_MANY_TABLES):
            await call
    [table_id, _] = await ann.table_ids()
    await servers.admin.EndTable(table_id=table_id)
    await ann.wait_for_result(table_id)
    assert (await ann.JoinLobby(code=code)).lobby.code == code


async def test_with_no_admin_secret_nobody_is_the_operator(serve):
    servers = await serve(admin_secret=None)
    with refused(AnyCall.BAD_TOKEN, "CARDHALL_ADMIN_SECRET"):
        await servers.admin.ListTables()


async def test_the_advice_at_each_limit_works(serve):
    servers = await serve(tables_per_player=2, lobbies_per_player=1)
    ann, bob = await servers.guests(2)
    settings = {"game": "end320", "players": 2, "options": {"deals": "1"}}
    code = await ann.host(settings)
    with refused(Reason.TOO_MANY_LOBBIES, f"join one ({code}), then start or leave it"):
        await ann.host()
    await bob.JoinLobby(code=code)
    table_id = (await ann.StartLobby(code=code)).lobby.table_id
    await ann.PlayBots(settings=settings)
    with refused(Reason.TOO_MANY_TABLES, "resume one and play it to the end"):
        await ann.host()
    table = (await ann.GetMatch(table_id=table_id)).match.table
    await asyncio.gather(ann.play_out(table), bob.play_out(table))
    await ann.wait_for_result(table_id)
    assert await ann.host()
