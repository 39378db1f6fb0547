from cardhall_matchmaker.reasons import Reason
from tests.matchmaker.raw_clients import refused


async def ended_match(servers, host, *others):
    settings = {"game": "end320", "players": 1 + len(others), "options": {"deals": "1"}}
    code = await host.host(settings, start_when_full=True)
    for player in others:
        lobby = (await player.JoinLobby(code=code)).lobby
    await servers.admin.EndTable(table_id=lobby.table_id)
    return lobby.table_id


async def rematch(player, table_id, **fields):
    return (await player.JoinRematch(table_id=table_id, **fields)).lobby


async def told(stream, *seated):
    """Reads until the one request has these players in it, or until there is none."""
    while True:
        lobbies = (await stream.read()).lobbies
        ids = [each.player_id for lobby in lobbies for each in lobby.occupants if each.player_id]
        if ids == [each.id for each in seated]:
            return lobbies


async def test_the_others_are_told_of_a_request_until_they_join_or_it_is_withdrawn(servers):
    ann, bob, cy, stranger = await servers.guests(4)
    old = await ended_match(servers, ann, bob, cy)
    to_bob, to_cy = bob.WatchRematches(), cy.WatchRematches()
    await told(to_bob)
    code = (await rematch(ann, old)).code
    [request] = await told(to_bob, ann)
    assert (request.rematch_of, request.table_id) == (old, "")
    for player in (ann, stranger):
        assert not (await player.WatchRematches().read()).lobbies

    await rematch(bob, request.rematch_of)
    await told(to_bob)
    await told(to_cy, ann, bob)
    await ann.LeaveLobby(code=code)
    await told(to_cy)
    assert not servers.redis.keys("{hall}:list:rematches:*")
    with refused(Reason.LOBBY_CLOSED, "ask for it again"):
        await bob.WatchLobby(code=code).read()
    assert (await rematch(bob, old)).host_id == bob.id


async def test_a_bot_takes_the_place_of_a_friend_who_is_invited_again_afterwards(servers):
    ann, bob = await servers.guests(2)
    old = await ended_match(servers, ann, bob)
    started = (await ann.AddBots(code=(await rematch(ann, old)).code, level="easy")).lobby
    assert started.reservation.table_id and started.occupants[1].bot_level == "easy"
    assert not (await bob.WatchRematches().read()).lobbies
    with refused(Reason.TABLE_FULL, "began without you: ask again once it has ended"):
        await rematch(bob, old)

    await servers.admin.EndTable(table_id=started.table_id)
    assert not (await rematch(bob, old)).HasField("reservation")
    assert (await rematch(ann, old)).reservation.table_id not in ("", started.table_id)


async def test_asking_again_gives_the_running_rematch_and_never_a_finished_one(servers):
    ann, bob = await servers.guests(2)
    played = [await ended_match(servers, ann, bob)]
    for number in range(3):
        # One names the first match each time, and the other the last.
        assert (await rematch(ann, played[0])).rematch_of == played[-1]
        table_id = (await rematch(bob, played[-1], request_id=str(number))).reservation.table_id
        assert table_id not in ("", *played)
        assert (await rematch(ann, played[0])).reservation.table_id == table_id
        await servers.admin.EndTable(table_id=table_id)
        assert (await rematch(bob, played[-1], request_id=str(number))).table_id == table_id
        played.append(table_id)


async def test_a_long_run_of_rematches_from_one_table_goes_on(serve, monkeypatch):
    monkeypatch.setattr("cardhall_matchmaker.lobbies.rematches._MOST_FOLLOWED", 1)
    servers = await serve()
    ann, bob = await servers.guests(2)
    played = [await ended_match(servers, ann, bob)]
    for _ in range(4):
        await rematch(ann, played[0])
        table_id = (await rematch(bob, played[0])).reservation.table_id
        assert table_id not in ("", *played)
        await servers.admin.EndTable(table_id=table_id)
        played.append(table_id)
