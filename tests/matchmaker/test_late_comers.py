import pytest

from cardhall_matchmaker.engine_client import EngineClient
from cardhall_matchmaker.lobbies.stored import LOBBIES
from cardhall_matchmaker.matches.stored import tables_of
from cardhall_matchmaker.reasons import Reason
from cardhall_runtime.errors import AnyCall
from tests.matchmaker.raw_clients import BIG_TWO, FOR_TWO, refused
from tests.support.waiting import eventually


async def begin(host, settings=BIG_TWO, removing=None):
    """Starts a table of the host and bots, and gives its code and its id."""
    code = await host.host(settings)
    if removing:
        await removing.JoinLobby(code=code)
        await host.ClearSeat(code=code, seat=1)
    await host.AddBots(code=code)
    return code, (await host.StartLobby(code=code)).lobby.table_id


async def ask(player, code, **fields):
    return (await player.JoinLobby(code=code, ask_for_seat=True, **fields)).lobby


async def answer(host, table_id, player, *, allow):
    await host.AnswerJoin(table_id=table_id, player_id=player.id, allow=allow)


async def table_seen_by(player, table_id):
    return (await player.GetView(table_id=table_id)).update.table


async def test_a_late_comer_asks_waits_and_then_has_the_match_as_their_own(servers):
    ann, bob = await servers.guests(2)
    code, table_id = await begin(ann)
    with refused(Reason.ASK_FOR_SEAT, "you may ask the host"):
        await bob.JoinLobby(code=code)
    with refused(Reason.NOT_IN_LOBBY):
        await bob.WatchLobby(code=code).read()

    waiting, stream = await ask(bob, code), bob.WatchLobby(code=code)
    assert waiting.asked_for_seat and waiting.host_id == ann.id
    assert table_id not in str(waiting) and await bob.table_ids() == []
    assert (await stream.read()).lobby == waiting == await ask(bob, code)

    await answer(ann, table_id, bob, allow=True)
    place = (await stream.read()).lobby.reservation
    assert (place.table_id, place.seat) == (table_id, 1)
    assert (await bob.JoinLobby(code=code)).lobby.reservation == place
    with refused(Reason.LOBBY_STARTED, "let you in"):
        await bob.LeaveLobby(code=code)
    [match] = (await bob.ListMatches(filter="MATCH_FILTER_UNFINISHED", turns=True)).matches
    assert (match.seat, match.invite_code, match.HasField("turn")) == (1, code, True)
    assert (await ann.GetMatch(table_id=table_id)).match.table.occupants[1].name == bob.name

    await ann.EndMatch(table_id=table_id)
    await bob.wait_for_result(table_id)
    assert (await bob.table_ids(), await bob.table_ids("HISTORY")) == ([], [table_id])
    assert (await bob.JoinRematch(table_id=table_id)).lobby.occupants[1].player_id == bob.id


async def test_one_who_is_turned_away_or_withdraws_keeps_nothing(servers):
    ann, bob, cy = await servers.guests(3)
    code, table_id = await begin(ann)
    await ask(bob, code, request_id="1")
    await ask(cy, code)
    stream = bob.WatchLobby(code=code)
    await stream.read()
    await answer(ann, table_id, bob, allow=False)
    for call in (stream.read, lambda: ask(bob, code, request_id="1")):
        with refused(Reason.TURNED_AWAY):
            await call()
    for _ in range(2):
        await cy.LeaveLobby(code=code, request_id="1")
    assert not (await table_seen_by(ann, table_id)).join_requests

    await ann.EndMatch(table_id=table_id)
    await ann.wait_for_result(table_id)
    assert await bob.table_ids("HISTORY") == []
    assert not servers.redis.exists(tables_of(bob.id).key, tables_of(cy.id).key)
    with refused(Reason.LOBBY_CLOSED, "has ended"):
        await ask(bob, code)


async def test_the_last_bots_seat_goes_to_one_of_those_who_wait(servers):
    ann, bob, cy = await servers.guests(3)
    code, table_id = await begin(ann, FOR_TWO | {"watch_by_code": True})
    for player in (bob, cy):
        await ask(player, code)
    await answer(ann, table_id, bob, allow=True)
    with refused(Reason.TABLE_FULL, "you may watch"):
        await cy.WatchLobby(code=code).read()


async def test_a_ban_or_a_deletion_reaches_a_late_comer_seated_or_waiting(servers):
    ann, bob, cy = await servers.guests(3)
    code, table_id = await begin(ann)
    for player in (bob, cy):
        await ask(player, code)
    await answer(ann, table_id, bob, allow=True)
    await servers.admin.BanPlayer(player=bob.id)
    await cy.DeleteMe()
    table = await table_seen_by(ann, table_id)
    assert table.occupants[1].away and not table.join_requests


async def test_a_ban_that_overtakes_a_request_still_drops_it(serve, monkeypatch):
    servers = await serve()
    ann, bob = await servers.guests(2)
    code, table_id = await begin(ann)
    ask_to_join = EngineClient.ask_to_join

    async def ban_first(*arguments):
        await servers.admin.BanPlayer(player=bob.id)
        return await ask_to_join(*arguments)

    monkeypatch.setattr(EngineClient, "ask_to_join", ban_first)
    with refused(AnyCall.BAD_TOKEN):
        await ask(bob, code)
    assert not (await table_seen_by(ann, table_id)).join_requests


@pytest.mark.parametrize("listed", [False, True])
async def test_a_removed_player_can_neither_ask_nor_watch_by_the_code(servers, listed):
    ann, bob = await servers.guests(2)
    code, _ = await begin(ann, BIG_TWO | {"watch_by_code": True, "listed": listed}, removing=bob)
    for call in (ask(bob, code), bob.FindTable(code=code)):
        with refused(Reason.REMOVED_BY_HOST):
            await call


async def test_the_code_finds_the_table_only_while_the_host_allows_watching(servers):
    ann, bob = await servers.guests(2)
    with refused(Reason.MATCH_NOT_BEGUN):
        await bob.FindTable(code=await ann.host(BIG_TWO | {"watch_by_code": True}))
    code, table_id = await begin(ann)
    with refused(Reason.WATCHING_OFF, "ask the host"):
        await bob.FindTable(code=code)
    assert (await ann.FindTable(code=code)).table_id == table_id
    await ann.UpdateTable(table_id=table_id, watch_by_code=True)
    assert (await bob.FindTable(code=code.lower())).table_id == table_id
    assert not (await bob.GetMatch(table_id=table_id)).match.invite_code


async def test_the_code_lasts_as_long_as_its_table(serve):
    servers = await serve(lobby_minutes=2 / 60)
    ann, bob = await servers.guests(2)
    code, table_id = await begin(ann)
    unwatched = LOBBIES.key(await ann.host())
    await eventually(lambda: not servers.redis.exists(unwatched), "a later lobby to expire")
    assert servers.redis.ttl(LOBBIES.key(code)) == -1
    assert (await ask(bob, code)).asked_for_seat
    await ann.EndMatch(table_id=table_id)
    await eventually(lambda: servers.redis.ttl(LOBBIES.key(code)) > 0, "the code to be let go")
