"""Bad input to tournaments and seasons, and their stated limits."""

import pytest

from cardhall_matchmaker.reasons import Reason
from cardhall_runtime.errors import AnyCall
from tests.matchmaker.club import Night
from tests.matchmaker.raw_clients import outcome, refused

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture
def lower(monkeypatch):
    """Lowers a limit, which the module `user` enforces."""
    return lambda user, name, value: monkeypatch.setattr(
        f"cardhall_matchmaker.tournaments.{user}.{name}", value
    )


async def test_bad_input_is_refused_and_makes_nothing(club):
    me = await club.guest()
    for settings, reason, saying in (
        ({"rounds": 0}, Reason.BAD_ROUNDS, "1 to 30 rounds"),
        ({"rounds": 31}, Reason.BAD_ROUNDS, "not 31"),
        ({"name": "x" * 61}, Reason.BAD_TEXT, "60 characters"),
        ({"name": "a\x1b[2J"}, Reason.BAD_TEXT, "U+001B"),
        ({"season": "a\0b"}, Reason.BAD_TEXT, "U+0000"),
        ({"name": "x" + "\u0301" * 9}, Reason.BAD_TEXT, "accents"),
        ({"seating": 7}, AnyCall.BAD_REQUEST, "mixed or swiss"),
        ({"break_seconds": -1}, AnyCall.BAD_REQUEST, "24 hours"),
    ):
        with refused(reason, saying):
            await Night.open(club, 0, organiser=me, **settings)
    assert await outcome(Night.open(club, 0, me, table={"game": "snap"})) == "UNKNOWN_GAME"
    assert await outcome(Night.open(club, 0, me, bot_level="wizard")) == "UNKNOWN_BOT"
    assert not (await me.ListTournaments()).tournaments

    night = await Night.open(club, 0, me)
    with refused(Reason.NO_ENTRANTS, night.code):
        await night.start()
    with refused(Reason.NO_SUCH_PLAYER):
        await me.RemoveEntrant(code=night.code, entrant=2**31 - 1)
    with refused(Reason.NO_SUCH_MATCH):
        await me.EndTournamentTable(code=night.code, table_id="\0")
    with refused(Reason.NO_SUCH_TOURNAMENT):
        await me.GetTournament(code="\0' or 1=1")
    with refused(AnyCall.BAD_REQUEST, "100 nights"):
        await me.CreateSeason(name="Long", best_nights=101)
    with refused(Reason.NO_SUCH_SEASON):
        await me.GetSeason(name="%")


async def test_each_limit_has_a_refusal_that_names_it(club, lower):
    lower("joins", "MOST_ENTRANTS", 2)
    lower("joins", "MOST_UNFINISHED", 1)
    lower("limits", "MOST_UNFINISHED", 2)
    lower("limits", "MOST_MADE_IN_A_DAY", 3)
    lower("organisers", "MOST_ORGANISERS", 1)
    lower("results", "MOST_CORRECTIONS", 0)
    lower("seasons", "MOST_NIGHTS", 1)
    lower("seasons", "MOST_SEASONS", 1)
    night = await Night.open(club, 2, season="Only")
    me, (player, _) = night.organiser, night.players
    with refused(Reason.TOURNAMENT_FULL, "2 entrants"):
        await night.enter(me)
    with refused(Reason.TOO_MANY_ORGANISERS):
        await me.SetOrganiser(code=night.code, player=player.id)
    with refused(Reason.SEASON_FULL):
        await Night.open(club, 0, me, season="only")
    await night.update(season="ONLY")
    with refused(Reason.TOO_MANY_SEASONS):
        await me.CreateSeason(name="Another")
    second = await Night.open(club, 0, me)
    with refused(Reason.TOO_MANY_TOURNAMENTS, f"leave one, such as {night.code}"):
        await second.enter(player)
    with refused(Reason.TOO_MANY_TOURNAMENTS, f"end one, such as {night.code}"):
        await Night.open(club, 0, me)

    [table] = await night.play_one_round()
    await second.enter(player)
    with refused(Reason.TOO_MANY_CORRECTIONS):
        await me.CorrectResult(code=night.code, table_id=table.id, note="Again")
    await me.EndTournament(code=(await Night.open(club, 0, me)).code)
    with refused(Reason.TOO_MANY_TOURNAMENTS, "in a day"):
        await Night.open(club, 0, me)
