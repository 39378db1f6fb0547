import asyncio
from collections import Counter

import pytest

from cardhall_matchmaker.reasons import Reason
from cardhall_runtime.errors import AnyCall
from tests.matchmaker.raw_clients import BIG_TWO, outcome, refused


async def assert_revoked(player):
    with refused(AnyCall.BAD_TOKEN):
        await player.GetMe()
    with refused(AnyCall.BAD_TOKEN):
        await player.GetView(table_id="anytable")


async def test_every_replica_gives_the_same_server_id(servers):
    answers = await asyncio.gather(*(servers.stranger.GetServer() for _ in range(6)))
    assert len({each.server_id for each in answers}) == 1
    assert not answers[0].needs_join_password


async def test_a_guest_takes_a_name_and_password_and_logs_in_elsewhere(servers):
    ann = await servers.guest(bot=True)
    me = (await ann.GetMe()).player
    assert (me.id, me.guest, me.bot) == (ann.id, True, True)
    me = (await ann.UpdateMe(name=" Zoe\u0308 ", password="crème brûlée", bot=False)).player
    assert (me.name, me.guest, me.bot) == ("Zoë", False, False)
    elsewhere = await servers.log_in("ZOË", "cre\u0300me bru\u0302le\u0301e")
    assert (await elsewhere.GetMe()).player == me


async def test_redis_holds_no_token_and_no_password(servers):
    ann = await servers.member("correct horse")
    await ann.LogOut()
    again = await servers.log_in(ann.name)
    keys = servers.redis.keys()
    stored = b" ".join([*keys, *filter(None, servers.redis.mget(keys))])
    assert b"$argon2id$" in stored
    assert not any(each.encode() in stored for each in (ann.token, again.token, "correct horse"))


async def test_of_many_who_want_a_name_one_gets_it(servers):
    spellings = ["Straße", "STRASSE", "ｓｔｒａｓｓｅ"] * 4
    rivals = zip(await servers.guests(len(spellings)), spellings, strict=True)
    answers = await asyncio.gather(*(outcome(each.UpdateMe(name=name)) for each, name in rivals))
    assert answers.count("NAME_TAKEN") == len(spellings) - 1


async def test_a_name_may_be_respelled_and_is_freed_when_given_up(servers):
    ann, bob = await servers.guests(2)
    await ann.UpdateMe(name="ace")
    await ann.UpdateMe(name="ACE")
    with refused(Reason.NAME_TAKEN, "'Ace' is taken"):
        await bob.UpdateMe(name="Ace")
    await ann.UpdateMe(name="king")
    assert (await bob.UpdateMe(name="Ace")).player.name == "Ace"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"name": "\x1b[31mann", "password": "long enough"}, Reason.BAD_NAME),
        ({"name": "ann", "password": "short"}, Reason.BAD_PASSWORD),
        ({"name": "ann", "request_id": ""}, AnyCall.BAD_REQUEST),
    ],
)
async def test_a_refused_change_changes_nothing(servers, change, reason):
    ann = await servers.guest()
    before = await ann.GetMe()
    with refused(reason):
        await ann.UpdateMe(**change)
    assert await ann.GetMe() == before


async def test_each_failed_login_says_why(servers):
    ann, guest = await servers.member(), await servers.guest()
    with refused(Reason.WRONG_PASSWORD):
        await servers.log_in(ann.name, "wrong horse")
    with refused(Reason.WRONG_PASSWORD, "has no password"):
        await servers.log_in(guest.name, "")
    with refused(Reason.NO_SUCH_PLAYER, r"'\x1b[2J'"):
        await servers.log_in("\x1b[2J")


async def test_password_tries_are_limited_across_replicas_even_all_at_once(servers):
    ann, bob = await servers.member(), await servers.member()
    tries = (outcome(servers.log_in(ann.name, f"guess {number}")) for number in range(25))
    assert Counter(await asyncio.gather(*tries)) == {"WRONG_PASSWORD": 10, "TOO_MANY_TRIES": 15}
    with refused(Reason.TOO_MANY_TRIES):
        await servers.log_in(ann.name)
    assert (await servers.log_in(bob.name)).id == bob.id


async def test_a_new_password_needs_the_old_and_revokes_other_tokens(servers):
    ann = await servers.member()
    elsewhere = await servers.log_in(ann.name)
    with refused(Reason.WRONG_PASSWORD, "current password"):
        await ann.UpdateMe(password="battery staple")
    for _ in range(2):
        await ann.UpdateMe(
            request_id="once", password="battery staple", current_password="correct horse"
        )
    await assert_revoked(elsewhere)
    assert (await servers.log_in(ann.name, "battery staple")).id == ann.id


async def test_logging_out_revokes_that_token_alone_and_may_be_retried(servers):
    ann = await servers.member()
    elsewhere = await servers.log_in(ann.name)
    for _ in range(2):
        await ann.LogOut(request_id="once")
    await assert_revoked(ann)
    with refused(AnyCall.BAD_TOKEN):
        await ann.LogOut(request_id="another")
    assert (await elsewhere.GetMe()).player.id == ann.id


async def test_deleting_an_account_leaves_nothing_of_it_in_use(servers):
    ann, bob = await servers.member(), await servers.guest()
    elsewhere = await servers.log_in(ann.name)
    servers.report_ended(await servers.seat_together([ann, bob]), [1, 2])
    await servers.wait_for_all_results()
    code = await ann.host()
    with refused(Reason.WRONG_PASSWORD):
        await ann.DeleteMe(password="wrong horse")
    for _ in range(2):
        await ann.DeleteMe(request_id="once", password="correct horse")

    await assert_revoked(ann)
    await assert_revoked(elsewhere)
    with refused(Reason.LOBBY_CLOSED):
        await bob.JoinLobby(code=code)
    leaders = (await bob.ListLeaders(game="end320")).leaders
    assert [(each.rank, each.player.id) for each in leaders] == [(1, bob.id)]
    await bob.UpdateMe(name=ann.name)
    assert all(servers.redis.ttl(key) > 0 for key in servers.redis.keys(f"*{ann.id}*"))


async def test_a_ban_shuts_a_player_out_until_it_is_lifted(servers):
    ann, bob = await servers.member(), await servers.guest()
    servers.report_ended(await servers.seat_together([ann, bob]), [1, 1])
    await servers.wait_for_all_results()
    await ann.JoinQueue(game="big-two", no_bots=True)
    await servers.admin.BanPlayer(request_id="ban", player=ann.name.upper())
    await assert_revoked(ann)
    with refused(Reason.BANNED):
        await servers.log_in(ann.name)
    assert (await bob.JoinQueue(game="big-two")).ticket.waiting == 1
    assert len((await bob.ListLeaders(game="end320")).leaders) == 1

    await servers.admin.BanPlayer(player=ann.id, lift=True)
    await servers.admin.BanPlayer(request_id="ban", player=ann.id)  # a late retry
    assert (await servers.log_in(ann.name)).id == ann.id
    assert [each.rank for each in (await bob.ListLeaders(game="end320")).leaders] == [1, 1]


async def test_the_operator_resets_a_password(servers):
    ann = await servers.member()
    await servers.admin.ResetPassword(player=ann.name, password="battery staple")
    await assert_revoked(ann)
    with refused(Reason.WRONG_PASSWORD):
        await servers.log_in(ann.name)
    assert (await servers.log_in(ann.name, "battery staple")).id == ann.id
    with refused(Reason.NO_SUCH_PLAYER):
        await servers.admin.ResetPassword(player="nobody", password="battery staple")


async def test_the_operator_lists_and_ends_a_table_which_is_then_unrated(servers):
    ann, bob = await servers.guests(2)
    solo = (await ann.PlayBots(settings=BIG_TWO)).reservation.table_id
    table = await servers.seat_together([ann, bob])
    await ann.sit(table)
    await bob.sit(table)
    listed = (await servers.admin.ListTables()).matches
    assert [each.table.id for each in listed] == [table.id, solo]
    for _ in range(2):
        await servers.admin.EndTable(table_id=table.id)
    assert not (await ann.wait_for_result(table.id)).rating_changes
    assert [each.table.id for each in (await servers.admin.ListTables()).matches] == [solo]
    with refused(Reason.NO_SUCH_MATCH):
        await servers.admin.EndTable(table_id="nosuchtable")
    with refused(AnyCall.BAD_TOKEN, "admin secret"):
        await ann.EndTable(table_id=solo)
