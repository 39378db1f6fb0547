"""The operator's list of players, and what happens to wrong tokens and secrets."""

import json
from collections import Counter

import pytest

from cardhall.v1.internal_pb2 import StopTableRequest
from cardhall.v1.internal_pb2_grpc import InternalServiceStub
from cardhall_matchmaker.reasons import Reason
from cardhall_runtime.errors import AnyCall
from tests.matchmaker.raw_clients import RawClient, outcome, refused
from tests.matchmaker.test_stored_data import FIXTURES, restore
from tests.support.ports import free_port


async def all_listed(servers, **fields):
    listed, token = [], ""
    while True:
        page = await servers.admin.ListPlayers(page_size=2, page_token=token, **fields)
        assert len(page.players) <= 2
        listed += page.players
        if not (token := page.next_page_token):
            return listed


async def test_the_list_of_players_follows_arrivals_bans_and_deletions(servers):
    assert await all_listed(servers) == []
    *staying, banned, pardoned, deleted = await servers.guests(7)
    for each in (banned, pardoned):
        await servers.admin.BanPlayer(player=each.id)
    await servers.admin.BanPlayer(player=pardoned.id, lift=True)
    await deleted.DeleteMe()

    listed = await all_listed(servers)
    expected = [(each.id, each is banned) for each in (*staying, banned, pardoned)]
    assert sorted((each.player.id, each.banned) for each in listed) == sorted(expected)
    times = [each.player.create_time.ToMilliseconds() for each in listed]
    assert times == sorted(times, reverse=True)
    assert [each.player.id for each in await all_listed(servers, only_banned=True)] == [banned.id]


async def test_a_page_token_belongs_to_one_list(servers):
    await servers.guests(2)
    token = (await servers.admin.ListPlayers(page_size=1)).next_page_token
    with refused(AnyCall.BAD_PAGE_TOKEN):
        await servers.admin.ListPlayers(page_token=token, only_banned=True)


async def test_accounts_that_the_first_release_stored_are_listed(serve, own_redis):
    restore(own_redis.client, json.loads(FIXTURES[0].read_text()))
    servers = await serve()
    [banned] = await all_listed(servers, only_banned=True)
    assert banned.player.name.lower() == "mallory"
    names = {each.player.name.lower() for each in await all_listed(servers)}
    assert names == {"zoë", "mallory", "brave-otter-14355"}


async def test_a_refused_admin_call_is_logged_without_its_token(servers, replicas):
    def logged():
        lines = [line for each in replicas.matchmakers for line in each.log().splitlines()]
        return [line for line in lines if "an admin call was refused" in line]

    before = set(logged())
    await servers.admin.ListTables()
    await outcome(servers.stranger.ListPlayers())
    await outcome(RawClient(servers, "nearly-the-secret").BanPlayer(player="ann"))
    lines = set(logged()) - before
    assert sorted((e["method"], e["reason"], e["address"]) for e in map(json.loads, lines)) == [
        ("BanPlayer", "BAD_TOKEN", "127.0.0.1"),
        ("ListPlayers", "NO_TOKEN", "127.0.0.1"),
    ]
    assert "nearly-the-secret" not in "".join(lines)


@pytest.mark.parametrize(
    ("method", "token"),
    [
        ("GetMe", "ch_wrong"),
        ("GetView", "ch_wrong"),
        ("GetView", "bot.forged"),
        ("GiveHint", "bot.forged"),
        ("ListPlayers", "not-the-admin-secret"),
    ],
)
async def test_wrong_tokens_are_limited_by_address_and_right_ones_are_not(
    serve, monkeypatch, method, token
):
    # An allowance of one wrong token, which takes hours to come back.
    monkeypatch.setattr("cardhall_runtime.authenticator._REQUESTS_FOR_A_WRONG_TOKEN", 10**9)
    servers = await serve(behind_gateway=True)
    ann, guess = await servers.guest(), getattr(RawClient(servers, token), method)

    assert Counter([await outcome(guess()) for _ in range(4)]) == {
        "BAD_TOKEN": 1,
        "RATE_LIMITED": 3,
    }
    with refused(AnyCall.RATE_LIMITED, "wrong tokens"):
        await guess()
    assert await outcome(guess(headers=[("x-forwarded-for", "192.0.2.1")])) == "BAD_TOKEN"
    assert (await ann.GetMe()).player.id == ann.id
    assert await outcome(ann.GetView(table_id="anytable")) == "TABLE_NOT_FOUND"
    assert (await servers.admin.ListPlayers()).players


async def test_a_wrong_internal_secret_is_limited_and_named(serve, monkeypatch):
    monkeypatch.setattr("cardhall_runtime.authenticator._REQUESTS_FOR_A_WRONG_TOKEN", 10**9)
    address = f"127.0.0.1:{free_port()}"
    right = await serve(address)
    wrong = await serve(engine_address=address, internal_secret="another-internal-secret")
    ann = await wrong.guest()
    for _ in range(2):
        with refused(Reason.ENGINE_AWAY, "internal secrets differ"):
            await ann.host()
    with refused(AnyCall.RATE_LIMITED, "wrong tokens"):
        await InternalServiceStub(right.engines[0]).StopTable(
            StopTableRequest(), metadata=[("authorization", "Bearer a-guess")]
        )
    assert await RawClient(right, ann.token).host()
