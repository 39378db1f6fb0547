from cardhall_matchmaker.reasons import Reason
from tests.matchmaker.raw_clients import FOR_TWO, refused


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


async def finish(servers, player, table_id, places, totals):
    table = (await player.GetMatch(table_id=table_id)).match.table
    servers.report_ended(table, places, totals)
    return await player.wait_for_result(table_id)


def score_in(series):
    return [(each.name, each.matches, each.wins, each.total) for each in series.scores]


async def test_a_rematch_with_changes_takes_new_rules_and_people_and_waits_for_its_host(servers):
    ann, bob, cy = await servers.guests(3)
    old = await ended_match(servers, ann, bob)
    code = (await rematch(bob, old)).code
    with refused(Reason.NOT_INVITED):
        await cy.JoinLobby(code=code)
    assert not (await rematch(bob, old, with_changes=True)).start_when_full

    await bob.UpdateLobby(code=code, settings={"game": "big-two", "players": 3, "no_hints": True})
    await cy.JoinLobby(code=code)
    full = await rematch(ann, old)
    assert [each.player_id for each in full.occupants] == [ann.id, bob.id, cy.id]
    assert not full.HasField("reservation")
    table_id = (await bob.StartLobby(code=code)).lobby.table_id
    table = (await cy.GetView(table_id=table_id)).update.table
    assert (table.host_id, table.settings.game, table.settings.no_hints) == (
        bob.id,
        "big-two",
        True,
    )


async def test_only_the_host_of_a_rematch_can_hold_it_up(servers):
    ann, bob = await servers.guests(2)
    old = await ended_match(servers, ann, bob)
    await rematch(ann, old)
    assert (await rematch(bob, old, with_changes=True)).HasField("reservation")


async def test_a_removed_player_stays_out_of_the_rematch(servers):
    ann, bob = await servers.guests(2)
    code = await ann.host()
    await bob.JoinLobby(code=code)
    await ann.ClearSeat(code=code, seat=1)
    await ann.AddBots(code=code)
    old = (await ann.StartLobby(code=code)).lobby.table_id
    await ann.EndMatch(table_id=old)
    code = (await rematch(ann, old, with_changes=True)).code
    await ann.ClearSeat(code=code, seat=1)
    with refused(Reason.REMOVED_BY_HOST):
        await bob.JoinLobby(code=code)


async def test_the_running_score_follows_rematches_for_their_players_alone(servers):
    ann, bob, cy, stranger = await servers.guests(4)
    code = await ann.host(FOR_TWO, start_when_full=True)
    first = (await bob.JoinLobby(code=code)).lobby.table_id
    await finish(servers, ann, first, [2, 1], [10, 30])

    lobby = await rematch(ann, first, with_changes=True)
    assert score_in(lobby.series) == [(bob.name, 1, 1, 30), (ann.name, 1, 0, 10)]
    await ann.UpdateLobby(code=lobby.code, settings=FOR_TWO | {"players": 3})
    for player in (bob, cy):
        await player.JoinLobby(code=lobby.code)
    second = (await ann.StartLobby(code=lobby.code)).lobby.table_id
    assert (await cy.GetMatch(table_id=second)).match.series == lobby.series
    series = (await finish(servers, cy, second, [1, 1, 3], [25, 25, -5])).series
    assert series.matches == 2
    assert score_in(series) == [(bob.name, 2, 2, 55), (ann.name, 2, 1, 35), (cy.name, 1, 0, -5)]
    assert not (await stranger.GetMatch(table_id=second)).match.HasField("series")

    # A match that is cut short doesn't count, and another game's totals start again.
    for player in (ann, bob, cy):
        third = (await rematch(player, second)).table_id
    await ann.EndMatch(table_id=third)
    lobby = await rematch(ann, second, with_changes=True)
    assert lobby.series == series
    await ann.UpdateLobby(code=lobby.code, settings={"game": "big-two", "players": 3})
    await ann.AddBots(code=lobby.code)
    fourth = (await ann.StartLobby(code=lobby.code)).lobby.table_id
    series = (await finish(servers, ann, fourth, [3, 1, 2], [9, 0, 4])).series
    assert score_in(series)[:3] == [(bob.name, 2, 2, 0), (ann.name, 3, 1, 9), ("Bot 1", 1, 1, 0)]


async def test_a_rated_match_starts_no_running_score(servers):
    ann, bob = await servers.guests(2)
    table = await servers.seat_together([ann, bob])
    assert not (await finish(servers, ann, table.id, [1, 2], [5, 3])).HasField("series")
    assert not (await rematch(ann, table.id)).HasField("series")
