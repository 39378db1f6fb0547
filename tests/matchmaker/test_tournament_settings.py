"""What the operator's settings mean for tournaments."""

from cardhall.v1 import tournaments_pb2 as pb
from cardhall.v1.table_pb2 import TABLE_STATUS_ABANDONED
from cardhall_matchmaker.reasons import Reason
from cardhall_runtime.errors import AnyCall
from tests.matchmaker.club import BETWEEN_ROUNDS, Night
from tests.matchmaker.raw_clients import outcome, refused


async def test_one_who_never_sits_holds_nobody_up_and_sits_out_until_they_are_back(
    serve, tmp_path, quick_polls
):
    club = await serve(database_url=f"sqlite:///{tmp_path}/db", seat_seconds=0.2)
    night = await Night.open(club, 1, rounds=2)
    await night.organiser.StartRound(code=night.code)
    view = await night.until_status(BETWEEN_ROUNDS)
    assert view.rounds[0].tables[0].status == TABLE_STATUS_ABANDONED
    [line] = view.standings
    assert (line.status, line.played, line.points) == (pb.ENTRANT_STATUS_ABSENT, 0, 0)
    assert not view.tournament.HasField("next_round_in_ms")
    await night.players[0].JoinTournament(code=night.code)
    await night.until(lambda view: view.tournament.round == 2)


async def test_codes_differ_from_lobbies_and_share_their_limit_on_guesses(serve, tmp_path):
    club = await serve(database_url=f"sqlite:///{tmp_path}/db", code_tries=3)
    night = await Night.open(club, 0)
    guesser, lobby_code = await club.guest(), await night.organiser.host()
    assert (len(night.code), len(lobby_code)) == (8, 6)
    await guesser.GetTournament(code=f" {night.code[:4]}-{night.code[4:]}".lower())
    assert await outcome(guesser.JoinLobby(code=night.code)) == "NO_SUCH_LOBBY"
    for call in (guesser.GetTournament, guesser.JoinTournament):
        assert await outcome(call(code=lobby_code)) == "NO_SUCH_TOURNAMENT"
    with refused(Reason.TOO_MANY_TRIES):
        await night.view(guesser)


async def test_a_server_with_no_database_says_so(serve):
    with refused(AnyCall.NO_DATABASE, "CARDHALL_DATABASE_URL"):
        await Night.open(await serve(), 0)
