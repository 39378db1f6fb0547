"""Seasons, on SQLite and on PostgreSQL."""

import pytest

from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.tournaments import seasons
from tests.matchmaker.club import Night
from tests.matchmaker.raw_clients import refused

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_season_adds_up_each_players_best_nights(club):
    owner, ann, bob, stranger = await club.guests(4)
    for order in ([ann, bob], [bob, ann], [ann, bob]):
        night = await Night.open(club, [ann, bob], owner, season="Winter 聯賽")
        await night.play_one_round(order)
    await owner.EndTournament(
        code=(await Night.open(club, [ann], owner, season="winter 聯賽")).code
    )

    async def lines():
        season = await stranger.GetSeason(name="WINTER  聯賽")
        return [(each.rank, each.name, each.points, each.played) for each in season.standings]

    assert await lines() == [(1, ann.name, 2, 3), (2, bob.name, 1, 3)]
    await owner.UpdateSeason(name="Winter 聯賽", best_nights=1)
    assert await lines() == [(1, ann.name, 1, 3), (1, bob.name, 1, 3)]
    season = await bob.GetSeason(name="Winter 聯賽")
    assert [each.counted for each in season.standings[1].scores] == [False, True, False]
    assert season.nights[2].code == night.code
    assert [each.code for each in (await stranger.GetSeason(name="Winter 聯賽")).nights] == [""] * 3
    assert [len((await it.ListSeasons()).seasons) for it in (owner, bob, stranger)] == [1, 1, 0]

    file = (await stranger.ExportSeason(name="Winter 聯賽")).file
    assert file.filename == "season-winter.csv"
    assert file.content.decode("utf-8-sig").splitlines()[:2] == [
        "rank,name,points,played,night_1,night_2,night_3",
        f"1,{ann.name},1,3,1,0,1",
    ]


async def test_only_a_seasons_organisers_add_to_it_or_change_it(club):
    owner, helper = await club.guests(2)
    await owner.CreateSeason(name="League", best_nights=5)
    night = await Night.open(club, 0, helper)
    with refused(Reason.SEASON_NAME_TAKEN):
        await helper.CreateSeason(name="ＬＥＡＧＵＥ")
    for call in (
        lambda: Night.open(club, 0, helper, season="league"),
        lambda: night.update(season="League"),
        lambda: helper.UpdateSeason(name="League", best_nights=1),
        lambda: helper.SetSeasonOrganiser(name="League", player=helper.id),
    ):
        with refused(Reason.NOT_ORGANISER, "'League'"):
            await call()

    await owner.SetSeasonOrganiser(name="League", player=helper.name)
    await night.update(season="League")
    stream = helper.WatchTournament(code=night.code)
    await stream.read()
    await owner.UpdateSeason(name="League", new_name="Cup")
    assert (await stream.read()).view.tournament.settings.season == "Cup"
    await owner.SetSeasonOrganiser(name="Cup", player=helper.id, dismiss=True)
    with refused(Reason.NOT_ORGANISER):
        await night.update(season="")


async def test_a_night_joins_a_season_that_was_made_just_after_it_looked(club, monkeypatch):
    owner = await club.guest()
    await owner.CreateSeason(name="Spring")
    answers, look = [None], seasons._named
    monkeypatch.setattr(
        seasons, "_named", lambda *args, **kw: answers.pop() if answers else look(*args, **kw)
    )
    night = await Night.open(club, 0, owner, season="Spring")
    assert not answers
    assert [each.code for each in (await owner.GetSeason(name="Spring")).nights] == [night.code]
