import asyncio

import pytest

from cardhall_matchmaker.reasons import Reason
from cardhall_runtime.errors import AnyCall
from cardhall_runtime.settings import DAY
from tests.matchmaker.raw_clients import BIG_TWO, outcome, refused
from tests.support.waiting import eventually


async def keep_reading(stream):
    async for _ in stream:
        pass


def lasting_keys(servers):
    return [key for key in servers.redis.keys("{hall}:*") if servers.redis.ttl(key) == -1]


async def test_a_lobby_expires_unless_its_host_is_watching(serve):
    servers = await serve(lobby_minutes=2 / 60)
    ann, bob, cy = await servers.guests(3)
    watched = await ann.host(BIG_TWO | {"listed": True})
    watching = asyncio.create_task(keep_reading(ann.WatchLobby(code=watched)))
    left = await bob.host(BIG_TWO | {"listed": True})
    await cy.JoinLobby(code=left)
    with refused(Reason.NO_SUCH_LOBBY, "expired"):
        await keep_reading(cy.WatchLobby(code=left))
    assert [each.code for each in (await cy.ListLobbies()).lobbies] == [watched]
    watching.cancel()


async def test_a_slow_games_lobby_outlasts_others_and_its_players_can_find_it_again(serve):
    servers = await serve(lobby_minutes=2 / 60)
    ann, bob, cy = await servers.guests(3)
    slow = await ann.host(BIG_TWO | {"turn_seconds": 3600})
    for player in (bob, cy):
        await player.JoinLobby(code=slow)
    await cy.LeaveLobby(code=slow)
    await ann.host(BIG_TWO | {"turn_seconds": 3599})

    async def codes_of(player):
        return [each.code for each in (await player.ListMyLobbies()).lobbies]

    async def only_the_slow_one_is_left():
        return await codes_of(ann) == [slow]

    await eventually(only_the_slow_one_is_left)
    assert (await codes_of(bob), await codes_of(cy)) == ([slow], [])


async def test_a_ticket_expires_unless_it_is_watched(serve):
    servers = await serve(ticket_seconds=2)
    ann, bob = await servers.guests(2)
    await ann.JoinQueue(**BIG_TWO, no_bots=True)
    watch = ann.WatchTicket()
    await bob.JoinQueue(**BIG_TWO, no_bots=True)
    for waiting in (2, 1):
        while (await watch.read()).ticket.waiting != waiting:
            pass
    with refused(Reason.NO_TICKET):
        await bob.matched()


async def test_a_stream_ends_when_its_token_is_revoked(serve):
    servers = await serve(heartbeat_seconds=0.1)
    ann = await servers.guest()
    await ann.JoinQueue(**BIG_TWO, no_bots=True)
    streams = ann.WatchLobby(code=await ann.host()), ann.WatchTicket()
    for stream in streams:
        assert (await stream.read()).heartbeat.interval_ms == 100
    await ann.LogOut()
    for stream in streams:
        with refused(AnyCall.BAD_TOKEN):
            while await stream.read():
                pass


@pytest.mark.usefixtures("short_leases")
async def test_only_a_guest_whose_token_is_unused_even_at_the_engine_is_forgotten(serve):
    servers = await serve(token_idle_days=2 / DAY)
    member, playing, idle = await servers.member(), await servers.guest(), await servers.guest()

    async def idle_is_forgotten():
        assert await outcome(playing.GetView(table_id="anytable")) == "TABLE_NOT_FOUND"
        return not servers.redis.keys(f"*{idle.id}*")

    await eventually(idle_is_forgotten)
    await playing.UpdateMe(name=idle.name)
    with refused(AnyCall.BAD_TOKEN):
        await member.GetMe()
    assert (await servers.log_in(member.name)).id == member.id


@pytest.mark.usefixtures("short_leases")
async def test_when_everyone_has_gone_nothing_is_kept_for_ever(serve):
    brief = 3 / DAY
    servers = await serve(
        token_idle_days=brief,
        record_days=brief,
        abandon_days=brief / 3,
        lobby_minutes=0.01,
        ticket_seconds=2,
    )
    ann, bob = await servers.guests(2)
    servers.report_ended(await servers.seat_together([ann, bob]), [1, 2])
    await ann.PlayBots(settings=BIG_TWO | {"listed": True})
    await ann.host(BIG_TWO | {"listed": True})
    await bob.JoinQueue(game="ramchi", no_bots=True)
    assert lasting_keys(servers)
    await eventually(lambda: not lasting_keys(servers), "everything to expire")
    await eventually(lambda: not servers.redis.keys("{hall}:match:*"), "matches to be forgotten")
