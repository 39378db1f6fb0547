"""Every RPC, with no token, another player's, a revoked or banned one and a spent bot token."""

from dataclasses import dataclass, replace

import grpc
import pytest

from cardhall import Client
from cardhall_engine.bots.tokens import BotToken, BotTokenSigner
from tests.engine.driver import fresh_id
from tests.guarantees.any_rpc import RPCS, call, outcome, request_for
from tests.support.waiting import wait_until

OPEN = {"GetServer", "CreateGuest", "LogIn", "ListGames", "GetGame", "ListBotLevels"}
FOR_BOTS = {"SubmitMove", "GetView", "GiveHint"}
SHOW_A_TABLE = {"Play", "Watch", "GetView", "ListEvents", "GetRecord", "ListSteps", "GetMatch"}

# What a player with no part in the table or the lobby gets. A new RPC needs a line here.
FOR_A_STRANGER = {
    "BAD_TOKEN": "ListTables EndTable BanPlayer ResetPassword CheckSettings CreateTable StopTable "
    "GetLoad GiveHint ListPlayers RevokeAccess GetTurns GetTable AskToJoin AdvanceReview "
    "ErasePlayer",
    "NOT_SEATED": "ReviewMatch "
    "TakeSeat SubmitMove ListLegalMoves PreviewMove GetHint SendChat LeaveTable "
    "PauseTable ResumeTable GiveSeatToBot EndMatch ChangeHost UpdateTable AnswerJoin TakeBackMove",
    "NOT_ENDED": "GetRecord ListSteps",
    "NOT_HOST": "ClearSeat StartLobby",
    "NOT_ORGANISER": "StartRound UpdateTournament RemoveEntrant EndTournamentTable CorrectResult "
    "SetOrganiser EndTournament UpdateSeason SetSeasonOrganiser",
    "SEASON_NAME_TAKEN": "CreateSeason",
    "NOT_IN_LOBBY": "WatchLobby UpdateLobby AddBots",
    "MATCH_UNFINISHED": "JoinRematch",
    "MATCH_NOT_BEGUN": "FindTable",
    "NAME_TAKEN": "UpdateMe",
    "NO_TICKET": "WatchTicket",
    "WRONG_PASSWORD": "LogIn",
    "OK": "CreateTournament GetTournament WatchTournament ListTournaments JoinTournament "
    "LeaveTournament ExportStandings GetSeason ListSeasons ExportSeason "
    "GetServer CreateGuest ListGames GetGame LogOut GetMe DeleteMe CreateLobby "
    "JoinLobby LeaveLobby ListLobbies JoinQueue LeaveQueue PlayBots GetMatch ListMatches "
    "ListMyLobbies ListBotLevels WatchRematches ListLeaders Play Watch GetView ListEvents "
    "GetPlayerPage ListOpponents",
}
EXPECTED = {name: reason for reason, names in FOR_A_STRANGER.items() for name in names.split()}


@dataclass
class Scene:
    client: Client
    channel: grpc.Channel
    fields: dict
    hand: list
    spent_token: str
    admin_secret: str

    def stranger(self):
        other = self.client.with_token("")
        other.log_in_as_guest()
        return other

    def request(self, name):
        request = request_for(name)
        if name == "Play":
            request.open.table_id = self.fields["table_id"]
            return request.SerializeToString()
        known = self.fields | {"request_id": fresh_id()}
        if name == "AskToJoin":
            known["player"] = {"player_id": known["player"]}
        if RPCS[name].containing_service.name == "TournamentService":
            known["code"] = known["tournament"]
            known["settings"] = {"table": known["settings"], "rounds": 1}
        wanted = {key: known[key] for key in known if key in request.DESCRIPTOR.fields_by_name}
        request.MergeFrom(type(request)(**wanted))
        return request.SerializeToString()

    def outcome(self, name, token):
        return outcome(self.channel, name, token, self.request(name))


@pytest.fixture(scope="module")
def scene(with_database):
    address = with_database.address
    with Client(address) as owner, grpc.insecure_channel(address) as channel:
        me = owner.log_in_as_guest()
        table_id = owner.play_bots("woodward").table_id
        with owner.sit(table_id) as seat:
            commitment = seat.update.table.commitment
        view = owner.view(table_id)
        fields = {
            "table_id": table_id,
            "commitment": commitment,
            "code": owner.create_lobby("big-two", players=8).code,
            "tournament": owner.create_tournament("big-two", rounds=1, season=me.name).code,
            "settings": {"game": "big-two"},
            "game": "big-two",
            "move": {"text": "draw"},
            "text": "hello",
            "name": me.name,
            "player": me.id,
            "password": "a long password",
            "filter": "MATCH_FILTER_UNFINISHED",
            "no_bots": True,
        }
        bots_seat = (view.seat + 1) % 4
        spent = BotTokenSigner(with_database.internal_secret).sign(
            BotToken(table_id, bots_seat, "0-")
        )
        hand = list(view.private_view.zones[0].cards)
        yield Scene(owner, channel, fields, hand, spent, with_database.admin_secret)
        assert owner.view(table_id) == view


@pytest.mark.parametrize("name", sorted(RPCS.keys() - OPEN))
def test_a_call_needs_a_live_token(scene, name):
    stranger = scene.stranger()
    revoked = stranger.token
    stranger.log_out()
    assert scene.outcome(name, "") == "NO_TOKEN"
    assert scene.outcome(name, revoked) == "BAD_TOKEN"
    assert scene.outcome(name, scene.spent_token) == (
        "SPENT_TOKEN" if name in FOR_BOTS else "BAD_TOKEN"
    )
    assert scene.outcome(name, scene.spent_token.replace(".0-.", ".1-.")) == "BAD_TOKEN"
    if RPCS[name].containing_service.name != "AdminService":
        assert scene.outcome(name, scene.admin_secret) == "BAD_TOKEN"


@pytest.mark.parametrize("name", sorted(RPCS))
def test_another_players_token_reaches_only_what_is_public(scene, name):
    assert scene.outcome(name, scene.stranger().token) == EXPECTED[name]


@pytest.mark.parametrize("name", ["Play", "Watch", "GetView", "ListEvents", "GetMatch"])
def test_what_is_public_holds_no_hand_and_no_secret(scene, name):
    own, others = (
        str(call(scene.channel, name, each.token, scene.request(name)))
        for each in (scene.client, scene.stranger())
    )
    # With two packs, one of the hand's cards may also be the upcard.
    assert sum(f'"{card}"' in others for card in set(scene.hand)) <= 1
    assert name == "GetMatch" or all(f'"{card}"' in own for card in scene.hand)


@pytest.fixture(scope="module")
def removed(scene):
    """A private table that has ended, and a player whom its host removed from the lobby."""
    host, player = scene.stranger(), scene.stranger()
    lobby = host.create_lobby("big-two")
    assert player.join_lobby(lobby.code).table_id == lobby.table_id
    host.clear_seat(lobby.code, 1)
    host.add_bots(lobby.code)
    host.start_lobby(lobby.code)
    scene.client.with_token(scene.admin_secret).admin_end_table(lobby.table_id)
    wait_until(lambda: list(host.history()), "the match to be settled")
    return replace(scene, fields=scene.fields | {"table_id": lobby.table_id}), player


@pytest.mark.parametrize("name", sorted(SHOW_A_TABLE))
def test_a_private_table_is_closed_to_a_removed_player_alone(removed, name):
    scene, player = removed
    reason = "REMOVED_BY_HOST" if name == "GetMatch" else "REMOVED_FROM_LOBBY"
    assert scene.outcome(name, player.token) == reason
    assert scene.outcome(name, scene.stranger().token) == "OK"


@pytest.mark.parametrize("name", sorted(RPCS.keys() - OPEN))
def test_a_banned_players_token_reaches_nothing(scene, name):
    player = scene.stranger()
    scene.client.with_token(scene.admin_secret).admin_ban(player.me().player.id)
    assert scene.outcome(name, player.token) == "BAD_TOKEN"
