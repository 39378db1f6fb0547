"""Tournaments from start to finish, on SQLite and on PostgreSQL."""

import asyncio
import itertools

import pytest

from cardhall.v1 import tournaments_pb2 as pb
from cardhall.v1.table_pb2 import TABLE_STATUS_STOPPED
from cardhall_engine.reasons import Reason as EngineReason
from cardhall_matchmaker.reasons import Reason
from cardhall_runtime.errors import AnyCall
from tests.matchmaker.club import BETWEEN_ROUNDS, FINISHED, Night, ids_at, next_view
from tests.matchmaker.raw_clients import outcome, refused
from tests.support.waiting import eventually

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_sixteen_players_meet_nobody_twice_and_rounds_follow_by_themselves(club):
    night = await Night.open(club, 16, rounds=3)
    best, pairs = night.players[0], []
    stream = best.WatchTournament(code=night.code.lower(), brief=True)
    await night.organiser.StartRound(code=night.code)
    for number in (1, 2, 3):
        tables = await night.tables(number)
        [own] = [table for table in tables if best.id in ids_at(table)]
        view = await next_view(stream, lambda it, own=own: it.entry.reservation.table_id == own.id)
        assert view.entry.reservation.commitment == own.commitment
        assert own.occupants[view.entry.reservation.seat].player_id == best.id
        assert not view.standings and not view.is_organiser
        pairs += [pair for t in tables for pair in itertools.combinations(sorted(ids_at(t)), 2)]
        night.report(tables)
    view = await next_view(stream, lambda view: view.tournament.status == FINISHED)
    assert len(pairs) == len(set(pairs)) == 72
    assert (view.entry.standing.rank, view.entry.standing.points) == (1, 3)
    assert not view.entry.HasField("reservation")
    standings = (await night.view()).standings
    assert round(sum(each.points for each in standings), 9) == 24
    assert {each.played for each in standings} == {3}


async def test_a_real_match_is_played_with_no_host_and_no_hints(club):
    table = {"game": "big2", "players": 2, "options": {"deals": "1"}, "listed": True}
    night = await Night.open(club, 2, table=table)
    [table] = await night.start()
    assert (table.tournament_code, table.host_id) == (night.code, "")
    assert table.settings.no_hints and not table.settings.listed and not table.rated
    with refused(EngineReason.NO_HOST):
        await night.players[0].EndMatch(table_id=table.id)
    await asyncio.gather(*(player.play_out(table) for player in night.players))
    view = await night.until_status(FINISHED)
    result = (await night.organiser.GetRecord(table_id=table.id)).record.result
    seats = view.rounds[0].tables[0].seats
    assert [(each.place, each.total) for each in seats] == [
        *zip(result.places, result.totals, strict=True)
    ]
    assert [each.points for each in view.standings] == [1, 0]
    assert view.standings[0].player_id == table.occupants[[*result.places].index(1)].player_id


async def test_tables_are_smaller_where_the_game_allows_and_else_have_unranked_bots(club):
    night = await Night.open(club, 5)
    assert [each.settings.players for each in await night.play_one_round()] == [3, 2]
    night = await Night.open(club, night.players, table={"game": "ramchi"}, bot_level="easy")
    tables = await night.play_one_round()
    levels = [each.bot_level for table in tables for each in table.occupants]
    assert sorted(levels) == [""] * 5 + ["easy"]
    assert len((await night.view()).standings) == 5


async def test_swiss_seats_by_standing_and_the_final_decides_the_top_ranks(club):
    night = await Night.open(
        club, 4, table={"game": "big-two", "players": 2}, rounds=2, seating="SEATING_SWISS",
        final_table=True, manual_rounds=True,
    )  # fmt: skip
    await night.play_one_round()
    winners = {each.player_id for each in (await night.view()).standings[:2]}
    assert ids_at((await night.play_one_round())[0]) == winners
    before = (await night.view()).standings
    [final] = await night.play_one_round(order=night.players[::-1])
    view = await night.view()
    assert ids_at(final) == {each.player_id for each in before[:2]}
    assert view.tournament.status == FINISHED and view.rounds[-1].final
    assert [(each.player_id, each.points, each.final_place) for each in view.standings[:2]] == [
        (before[1].player_id, 1, 1),
        (before[0].player_id, 2, 2),
    ]
    with refused(Reason.ROUND_STARTED, "final"):
        await night.update(rounds=3)


async def test_late_comers_join_the_next_round_and_leavers_give_their_seat_to_a_bot(club):
    night = await Night.open(club, 4, rounds=2)
    leaver, removed, *stayers = night.players
    [table] = await night.start()
    late = await night.enter(await club.guest())
    assert not (await night.view(late)).entry.HasField("reservation")
    await leaver.LeaveTournament(code=night.code)
    await night.organiser.RemoveEntrant(code=night.code, entrant=2)
    with refused(Reason.REMOVED_BY_ORGANISER):
        await removed.JoinTournament(code=night.code)
    assert not (await night.view(removed)).entry.HasField("reservation")
    for player in stayers:
        await player.sit(table)
    await night.organiser.EndTournamentTable(code=night.code, table_id=table.id)

    [second] = await night.tables(2)
    assert ids_at(second) == {late.id, *(each.id for each in stayers)}
    first = (await night.view()).rounds[0].tables[0]
    assert first.status == TABLE_STATUS_STOPPED
    events = (await late.ListEvents(table_id=table.id)).events
    assert events[-1].text == "An organiser ended the match."
    scored = {each.entrant: (each.forfeited, round(each.points, 3)) for each in first.seats}
    assert scored == {1: (True, 0), 2: (True, 0), 3: (False, 0.833), 4: (False, 0.833)}
    await night.organiser.RemoveEntrant(code=night.code, entrant=2, undo=True)
    assert (await leaver.JoinTournament(code=night.code)).tournament.active_entrants == 5


async def test_an_organiser_pauses_renames_adds_a_round_and_ends_early(club):
    night = await Night.open(club, 2, break_seconds=3600)
    changed = await night.update(name="  Friday   night ", table={"game": "khanhoo"}, paused=True)
    assert (changed.settings.name, changed.settings.table.game) == ("Friday night", "khanhoo")
    await night.play_one_round()
    assert (await night.view()).tournament.HasField("end_time")

    reopened = await night.update(rounds=5)
    assert reopened.status == BETWEEN_ROUNDS and not reopened.HasField("end_time")
    assert 3_000_000 < reopened.next_round_in_ms <= 3_600_000
    assert not (await night.update(paused=True, break_seconds=0)).HasField("next_round_in_ms")
    await night.update(paused=False)
    tables = await night.tables(2)
    with refused(Reason.ROUND_IN_PLAY):
        await night.organiser.StartRound(code=night.code)
    for change in ({"rounds": 1}, {"table": {"game": "big-two"}}):
        with refused(Reason.ROUND_STARTED):
            await night.update(name="Not kept", **change)

    await night.organiser.EndTournament(code=night.code)
    night.report(tables)
    settings = (await night.until_status(FINISHED)).tournament.settings
    assert (settings.name, settings.rounds, await night.points()) == ("Friday night", 2, [2, 0])
    await night.players[0].JoinTournament(code=night.code)
    with refused(Reason.TOURNAMENT_OVER, "finished"):
        await night.organiser.JoinTournament(code=night.code)


async def test_a_correction_changes_the_standings_and_all_see_its_note(club):
    night = await Night.open(club, 4, season="Winter")
    [table] = await night.start()
    asked = {"code": night.code, "table_id": table.id, "note": "Seat 0 misdealt"}
    with refused(Reason.MATCH_UNFINISHED):
        await night.organiser.CorrectResult(**asked)
    night.report([table])
    before = (await night.until_status(FINISHED)).rounds[0].tables[0]
    assert await night.points() == [1, 0.667, 0.333, 0]
    for bad in (
        {"places": [1, 2]}, {"places": [0, 1, 2, 3]}, {"totals": [1]}, {"forfeited_seats": [4]},
        {"note": " "},
    ):  # fmt: skip
        with refused(Reason.BAD_RESULT):
            await night.organiser.CorrectResult(**asked | bad)

    stream = night.players[3].WatchTournament(code=night.code)
    await stream.read()
    for _ in range(2):
        await night.organiser.CorrectResult(**asked, places=[4, 1, 1, 2], request_id="once")
    after = (await stream.read()).view.rounds[0].tables[0]
    assert [(each.place, round(each.points * 6)) for each in after.seats] == [
        (4, 0), (1, 5), (1, 5), (3, 2),
    ]  # fmt: skip
    [correction] = (await night.view()).rounds[0].tables[0].corrections
    assert (correction.note, correction.organiser_name) == (asked["note"], night.organiser.name)
    assert correction.places_before == [each.place for each in before.seats]
    season = await night.organiser.GetSeason(name="Winter")
    assert [round(each.points * 6) for each in season.standings] == [5, 5, 2, 0]

    await night.organiser.CorrectResult(**asked)
    assert await night.points() == [0] * 4
    assert not (await night.organiser.GetSeason(name="Winter")).standings


async def test_only_organisers_run_it_and_only_the_owner_names_them(club):
    night = await Night.open(club, 2)
    owner, (helper, player), code = night.organiser, night.players, night.code
    for name in [
        "StartRound",
        "UpdateTournament",
        "RemoveEntrant",
        "EndTournamentTable",
        "CorrectResult",
    ]:
        with refused(Reason.NOT_ORGANISER):
            await getattr(helper, name)(code=code)
    with refused(Reason.LAST_ORGANISER):
        await owner.SetOrganiser(code=code, player=owner.id, dismiss=True)
    await owner.SetOrganiser(code=code, player=helper.name.upper())
    assert (await night.view(helper)).is_organiser
    for fields in ({"player": player.id}, {"player": owner.id, "dismiss": True}):
        with refused(Reason.NOT_ORGANISER, "only the owner"):
            await helper.SetOrganiser(code=code, **fields)
    await owner.SetOrganiser(code=code, player=owner.id, dismiss=True)
    named = await helper.SetOrganiser(code=code, player=player.id)
    assert [each.name for each in named.tournament.organisers] == [helper.name, player.name]
    with refused(Reason.NOT_ORGANISER):
        await owner.EndTournament(code=code)
    ended = await player.EndTournament(code=code)
    assert ended.tournament.status == pb.TOURNAMENT_STATUS_CANCELLED
    with refused(Reason.TOURNAMENT_OVER, "cancelled"):
        await player.StartRound(code=code)


async def test_simultaneous_requests_and_their_retries_each_take_effect_once(club, monkeypatch):
    monkeypatch.setattr("cardhall_matchmaker.tournaments.joins._LARGEST_BATCH", 3)
    organiser, *players = await club.guests(9)
    asked = {"settings": {"table": {"game": "big-two"}, "rounds": 2, "season": "New"}}
    made = await asyncio.gather(
        *(organiser.CreateTournament(request_id=id_, **asked) for id_ in "aabb")
    )
    first, again, other, _ = (each.tournament.code for each in made)
    assert first == again != other
    assert len((await organiser.GetSeason(name="new")).nights) == 2
    await asyncio.gather(*(each.JoinTournament(code=first) for each in players * 2))
    starts = (outcome(organiser.StartRound(code=first, request_id=id_)) for id_ in "aabb")
    assert sum(each == "ROUND_IN_PLAY" for each in await asyncio.gather(*starts)) == 2
    view = (await organiser.GetTournament(code=first)).view
    assert sorted(each.entrant for each in view.standings) == [*range(1, 9)]
    assert [len(each.tables) for each in view.rounds] == [2]

    await players[0].JoinTournament(code=other, request_id="join")
    await players[0].LeaveTournament(code=other)
    retry = await players[0].JoinTournament(code=other, request_id="join")
    assert retry.tournament.active_entrants == 0


async def test_players_list_their_own_tournaments_a_page_at_a_time(club):
    player = await club.guest()
    owned = await Night.open(club, 0, organiser=player)
    entered, left, _ = [await Night.open(club, each) for each in ([player], [player], [])]
    await player.LeaveTournament(code=left.code)
    await player.EndTournament(code=owned.code)
    first = await player.ListTournaments(page_size=1)
    second = await player.ListTournaments(page_size=1, page_token=first.next_page_token)
    assert [it.code for it in (*first.tournaments, *second.tournaments)] == [
        entered.code,
        owned.code,
    ]
    assert not second.next_page_token
    assert len((await player.ListTournaments(unfinished=True)).tournaments) == 1
    with refused(AnyCall.BAD_PAGE_TOKEN):
        await player.ListTournaments(page_token="9" * 30)


async def test_a_new_name_a_ban_and_a_deletion_reach_tournaments_and_seasons(club):
    night = await Night.open(club, 4, rounds=2, manual_rounds=True, season="Spring")
    owner, (renamed, deleted, banned, _) = night.organiser, night.players
    [table] = await night.play_one_round()
    await owner.CorrectResult(
        code=night.code, table_id=table.id, note="As it was",
        places=[each.place for each in (await night.view()).rounds[0].tables[0].seats],
    )  # fmt: skip
    night.organiser, stream = renamed, renamed.WatchTournament(code=night.code)
    await renamed.UpdateMe(name="陳大文")
    await next_view(stream, lambda view: view.standings[0].name == "陳大文")
    await deleted.DeleteMe()
    await club.admin.BanPlayer(player=banned.id)
    await night.until(lambda view: view.tournament.active_entrants == 2)
    await owner.DeleteMe()  # so nobody is left to start the round

    [second] = await night.tables(2)
    assert len(second.occupants) == 2
    await eventually(lambda: not club.redis.keys("*:erasure:*"), "the erasures")
    view = await night.view()
    season = await renamed.GetSeason(name="Spring")
    for line in (view.standings[1], season.standings[1]):
        assert (line.player_id, line.name, round(line.points, 3)) == ("", "", 0.667)
    assert season.standings[0].name == "陳大文"
    for gone in (owner, deleted):
        assert gone.id not in f"{view}{season}" and gone.name not in f"{view}{season}"
