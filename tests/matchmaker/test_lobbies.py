import asyncio
from collections import Counter

from cardhall_matchmaker.reasons import Reason
from cardhall_runtime.errors import AnyCall
from tests.matchmaker.raw_clients import BIG_TWO, FOR_TWO, outcome, refused


def participants(lobby):
    return [each.player_id or each.bot_level for each in lobby.occupants]


async def next_lobby(stream):
    while not (message := await stream.read()).HasField("lobby"):
        pass
    return message.lobby


async def test_a_host_sees_players_join_fills_the_table_and_starts(servers):
    ann, bob = await servers.guests(2)
    code = await ann.host({"game": "Big Two", "options": {"deals": "3"}, "turn_seconds": 45})
    watch = ann.WatchLobby(code=code)
    opened = await next_lobby(watch)
    assert participants(opened) == [ann.id, "", "", ""]
    await bob.JoinLobby(code=f"{code[:3].lower()} - {code[3:]}")
    assert participants(await next_lobby(watch)) == [ann.id, bob.id, "", ""]
    with refused(Reason.SEATS_FREE):
        await ann.StartLobby(code=code)
    await ann.AddBots(code=code, level="easy")
    assert participants(await next_lobby(watch)) == [ann.id, bob.id, "easy", "easy"]

    bobs_watch = bob.WatchLobby(code=code)
    await next_lobby(bobs_watch)
    seat = (await ann.StartLobby(code=code)).lobby.reservation
    bobs_seat = (await next_lobby(bobs_watch)).reservation
    assert (await next_lobby(watch)).reservation == seat
    assert (bobs_seat.table_id, bobs_seat.seat, seat.seat) == (seat.table_id, 1, 0)
    table = (await bob.GetView(table_id=opened.table_id)).update.table
    assert (table.commitment, table.rated) == (seat.commitment, False)
    assert (table.settings.options["deals"], table.settings.turn_seconds) == ("3", 45)


async def test_fifty_race_for_the_last_seat_and_one_gets_it(servers):
    host, *rivals = await servers.guests(51)
    for start_when_full in (False, True):
        code = await host.host(FOR_TWO, start_when_full=start_when_full)
        answers = await asyncio.gather(*(outcome(each.JoinLobby(code=code)) for each in rivals))
        assert answers.count("TABLE_FULL") == 49
        [winner] = [one for one, got in zip(rivals, answers, strict=True) if got != "TABLE_FULL"]
        assert participants(await next_lobby(host.WatchLobby(code=code))) == [host.id, winner.id]
    assert len(await host.table_ids()) == 1


async def test_each_request_takes_effect_once_however_often_it_is_sent(servers):
    ann, bob = await servers.guests(2)

    async def thrice(method, **fields):
        calls = (getattr(ann, method)(request_id="same", **fields) for _ in range(3))
        first, *others = await asyncio.gather(*calls)
        assert others == [first, first]
        return first.lobby

    code = (await thrice("CreateLobby", settings=BIG_TWO)).code
    assert await bob.host(request_id="same") != code
    assert participants(await thrice("AddBots", code=code, count=1)) == [ann.id, "medium", "", ""]
    await thrice("ClearSeat", code=code, seat=1)
    await bob.JoinLobby(code=code)
    assert participants(await thrice("ClearSeat", code=code, seat=1)) == [ann.id, bob.id, "", ""]
    await ann.AddBots(code=code)
    assert [(await thrice("StartLobby", code=code)).reservation.table_id] == await ann.table_ids()


async def test_a_member_who_joins_again_keeps_the_seat_and_one_who_leaves_frees_it(servers):
    ann, bob, cy = await servers.guests(3)
    code = await ann.host(FOR_TWO)
    for _ in range(2):
        assert participants((await bob.JoinLobby(code=code)).lobby) == [ann.id, bob.id]
    await bob.LeaveLobby(code=code)
    assert participants((await cy.JoinLobby(code=code)).lobby) == [ann.id, cy.id]
    await ann.StartLobby(code=code)
    with refused(Reason.LOBBY_STARTED):
        await cy.LeaveLobby(code=code)
    with refused(Reason.LOBBY_STARTED):
        await ann.ClearSeat(code=code, seat=1)


async def test_members_hear_that_they_were_removed_or_that_the_host_left(servers):
    ann, bob, cy = await servers.guests(3)
    code, watches = await ann.host(), []
    for guest in (bob, cy):
        await guest.JoinLobby(code=code)
    for guest in (bob, cy):
        watches.append(guest.WatchLobby(code=code))
        await next_lobby(watches[-1])
    await ann.ClearSeat(code=code, seat=1)
    with refused(Reason.REMOVED_BY_HOST):
        await next_lobby(watches[0])
    with refused(Reason.REMOVED_BY_HOST):
        await bob.JoinLobby(code=code)
    assert participants(await next_lobby(watches[1])) == [ann.id, "", cy.id, ""]
    await ann.LeaveLobby(code=code)
    with refused(Reason.LOBBY_CLOSED):
        await next_lobby(watches[1])


async def test_only_the_host_runs_a_lobby_and_only_members_watch(servers):
    ann, bob, cy = await servers.guests(3)
    code = await ann.host()
    await bob.JoinLobby(code=code)
    for method, fields in [
        ("UpdateLobby", {"settings": FOR_TWO}),
        ("AddBots", {}),
        ("ClearSeat", {"seat": 0}),
        ("StartLobby", {}),
    ]:
        with refused(Reason.NOT_HOST):
            await getattr(bob, method)(code=code, **fields)
    with refused(Reason.NOT_IN_LOBBY):
        await cy.WatchLobby(code=code).read()


async def test_a_smaller_table_drops_free_seats_then_bots_and_never_a_player(servers):
    ann, bob, cy = await servers.guests(3)
    code = await ann.host(BIG_TWO | {"players": 5})
    await ann.AddBots(code=code, count=1)
    await bob.JoinLobby(code=code)
    await cy.JoinLobby(code=code)

    async def resized(players):
        changed = await ann.UpdateLobby(code=code, settings=FOR_TWO | {"players": players})
        return participants(changed.lobby)

    assert await resized(4) == [ann.id, "medium", bob.id, cy.id]
    with refused(Reason.TABLE_FULL, "3 players are here"):
        await resized(2)
    assert await resized(3) == [ann.id, bob.id, cy.id]
    assert await resized(4) == [ann.id, bob.id, cy.id, ""]


async def test_bad_input_is_named(servers):
    ann = await servers.guest()
    code = await ann.host()
    with refused(Reason.NO_SUCH_LOBBY, "'OOO-111' is wrong or has expired"):
        await ann.JoinLobby(code="OOO-111")
    with refused(Reason.TABLE_FULL):
        await ann.AddBots(code=code, count=4)
    for seat in (-1, 0, 4):
        with refused(AnyCall.BAD_REQUEST):
            await ann.ClearSeat(code=code, seat=seat)
    assert await outcome(ann.AddBots(code=code, level="genius")) == "UNKNOWN_BOT"
    assert await outcome(ann.host({"game": "snap"})) == "UNKNOWN_GAME"


async def test_only_public_lobbies_with_a_free_seat_are_listed(servers):
    ann, bob = await servers.guests(2)

    async def listed(**fields):
        lobbies = (await bob.ListLobbies(**fields)).lobbies
        assert not any(each.table_id for each in lobbies)
        return {each.code for each in lobbies}

    await ann.host()
    two = await ann.host(FOR_TWO | {"listed": True})
    ramchi = await ann.host({"game": "ramchi", "listed": True})
    assert await listed() == {two, ramchi}
    assert await listed(game="EnD320") == {two}
    await bob.JoinLobby(code=two)
    assert await listed() == {ramchi}
    await bob.LeaveLobby(code=two)
    await ann.LeaveLobby(code=ramchi)
    assert await listed() == {two}


async def test_a_rematch_seats_the_same_players_and_bots_under_the_same_rules(servers):
    ann, bob, cy = await servers.guests(3)
    code = await ann.host(BIG_TWO | {"options": {"deals": "2"}}, start_when_full=True)
    await bob.JoinLobby(code=code)
    old = (await ann.AddBots(code=code, level="easy")).lobby.reservation.table_id
    await servers.admin.EndTable(table_id=old)

    lobby = (await bob.JoinRematch(table_id=old)).lobby
    assert (lobby.host_id, participants(lobby)) == (bob.id, ["", bob.id, "easy", "easy"])
    with refused(Reason.NOT_INVITED):
        await cy.JoinRematch(table_id=old)
    with refused(Reason.NOT_INVITED):
        await cy.JoinLobby(code=lobby.code)
    await bob.LeaveLobby(code=lobby.code)

    await asyncio.gather(ann.JoinRematch(table_id=old), bob.JoinRematch(table_id=old))
    lobby = (await ann.JoinRematch(table_id=old)).lobby
    assert participants(lobby) == [ann.id, bob.id, "easy", "easy"]
    assert lobby.settings.options["deals"] == "2"
    assert await ann.table_ids() == await bob.table_ids() == [lobby.reservation.table_id]


async def test_a_player_hosts_only_so_many_lobbies_even_all_at_once(servers):
    ann = await servers.guest()
    codes = Counter(await asyncio.gather(*(outcome(ann.host()) for _ in range(13))))
    assert codes.pop("TOO_MANY_LOBBIES") == 3
    await ann.LeaveLobby(code=next(iter(codes)))
    assert await ann.host() not in codes


async def test_wrong_codes_are_limited(servers):
    ann, bob = await servers.guests(2)
    code = await ann.host()
    for _ in range(30):
        with refused(Reason.NO_SUCH_LOBBY):
            await bob.JoinLobby(code="OOOOOO")
    with refused(Reason.TOO_MANY_TRIES):
        await bob.JoinLobby(code=code)


async def test_a_name_that_is_chosen_in_a_lobby_replaces_the_made_up_one_at_the_table(servers):
    ann, bob = await servers.guests(2)
    assert (await bob.GetMe()).player.made_up_name
    code = await ann.host({"game": "end320", "players": 2})
    await bob.JoinLobby(code=code)
    stream = ann.WatchLobby(code=code)
    await stream.read()
    assert not (await bob.UpdateMe(name="Bob")).player.made_up_name
    assert (await stream.read()).lobby.occupants[1].name == "Bob"
    await ann.UpdateMe(name="Ann")
    table_id = (await ann.StartLobby(code=code)).lobby.table_id
    table = (await ann.GetMatch(table_id=table_id)).match.table
    assert [each.name for each in table.occupants] == ["Ann", "Bob"]
