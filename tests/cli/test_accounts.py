import secrets
import shutil
from pathlib import Path

import pytest

from cardhall.v1 import players_pb2 as pb
from cardhall_cli.saved import SavedFile
from cardhall_cli.shuffle_check import SavedCommitment
from tests.support.stand_in import as_remote, header, stand_in

SAVED_IN_FORMAT_1 = Path(__file__).parent / "saved_v1"


@pytest.fixture
def name():
    return f"Åda {secrets.token_hex(3)}"


def claiming(server_id, tokens):
    """A server that claims that id, and notes each token that it is sent."""

    def me(_, context):
        tokens.append(header(context, "authorization"))
        return pb.GetMeResponse(player=pb.Player(name="Ada"))

    return stand_in(
        GetServer=lambda *_: pb.GetServerResponse(server_id=server_id),
        GetMe=me,
        LogIn=lambda *_: pb.LogInResponse(token="new", player=pb.Player(name="Ada")),
    )


def test_terminals_that_start_at_once_share_one_private_login(ada):
    commands = [ada.start("whoami") for _ in range(3)]
    assert {each.finish().out for each in commands} == {f"{ada.login['name']} (guest)\n"}
    assert ada.login_file.stat().st_mode & 0o777 == 0o600
    assert ada.login_file.parent.stat().st_mode & 0o777 == 0o700


def test_a_login_follows_its_server_to_another_port_but_not_to_another_profile(ada, platform):
    me = ada.call("whoami").out
    assert ada.call("whoami", "--server", f"localhost:{platform.halls[0].port}").out == me
    assert ada.call("whoami", "--profile", "../friend").out != me


def test_a_player_is_named_logs_in_elsewhere_logs_out_and_is_deleted(ada, bob, name):
    assert ada.call("account", "name", *name.split()).status == 0
    assert "taken" in bob.call("account", "name", name.upper()).complaint
    assert ada.call("account", "password", typed=["short"]).status == 2
    assert ada.call("account", "password", typed=["correct horse"]).status == 0

    guest = bob.login
    assert "password" in bob.call("login", name, typed=["wrong horse"]).complaint
    assert "input ended" in bob.call("login", name).complaint
    assert bob.login == guest
    assert bob.call("login", name, typed=["correct horse\r"]).status == 0
    assert bob.call("whoami").out == f"{name}\n"

    kept = bob.login_file, bob.login_file.read_text()
    assert bob.call("logout").status == 0 and not kept[0].exists()
    kept[0].write_text(kept[1])
    assert "cardhall login" in bob.call("whoami").complaint

    assert "--yes" in ada.call("account", "delete").complaint
    assert ada.call("account", "delete", "--yes", typed=["correct horse"]).status == 0
    assert bob.call("account", "name", name, "--profile", "new").status == 0


def test_a_guest_whose_login_has_lapsed_becomes_a_new_one(ada):
    with ada.client() as client:
        before = ada.login["name"]
        client.log_out()
    again = ada.call("whoami")
    assert again.status == 0 and "expired" in again.err and before not in again.out


def test_a_token_goes_to_a_new_address_only_when_the_user_says_so(ada):
    ada.call("whoami")
    login, tokens = ada.login, []
    with claiming(login["server_id"], tokens) as address:
        elsewhere = ("--server", as_remote(address))
        for command in (["whoami"], ["logout"], ["login", "Ada"], ["play", "big-two"]):
            assert "--trust-address" in ada.call(*command, *elsewhere).complaint
        assert not tokens and ada.login == login
        assert ada.call("whoami", *elsewhere, "--trust-address").status == 0
        assert ada.call("whoami", *elsewhere).status == 0
    assert set(tokens) == {f"Bearer {login['token']}"}


def test_a_server_that_claimed_an_id_first_never_gets_the_real_token(ada, bob, name):
    bob.call("account", "name", name)
    bob.call("account", "password", typed=["correct horse"])
    with claiming(bob.login["server_id"], tokens := []) as address:
        impostor = ("--server", as_remote(address))
        assert "without TLS" in ada.call("login", "Ada", *impostor, typed=["anything"]).err
        assert ada.call("login", name, "--trust-address", typed=["correct horse"]).status == 0
        assert "--trust-address" in ada.call("whoami", *impostor).complaint
    assert not tokens


def test_a_join_password_comes_from_the_environment(person):
    def create_guest(request, _):
        given = pb.CreateGuestRequest.FromString(request).join_password
        return pb.CreateGuestResponse(token="t", player=pb.Player(name=f"knows {given}"))

    with stand_in(
        GetServer=lambda *_: pb.GetServerResponse(needs_join_password=True),
        CreateGuest=create_guest,
        GetMe=lambda *_: pb.GetMeResponse(),
    ) as address:
        ada = person(address)
        assert "CARDHALL_JOIN_PASSWORD" in ada.call("whoami").complaint
        ada.settings["CARDHALL_JOIN_PASSWORD"] = "sesame"
        assert "knows sesame" in ada.call("whoami").err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_login_saved_in_format_1_is_still_used(person, encoding):
    with claiming("a-server", tokens := []) as address:
        ada = person(address)
        shutil.copytree(SAVED_IN_FORMAT_1, ada.home)
        ada.login_file.write_text(ada.login_file.read_text(), encoding, newline="\r\n")
        assert ada.call("whoami").out == "Ada\n"
    assert set(tokens) == {"Bearer a-token"}


def test_a_seat_saved_in_format_1_is_still_read(monkeypatch):
    monkeypatch.setenv("CARDHALL_HOME", str(SAVED_IN_FORMAT_1))
    saved = SavedFile(SavedCommitment, "seats", "a-server", "a-player", "a-table").read()
    assert saved == SavedCommitment("a-table", "c0" * 32, "5e" * 16)


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"format": 2}', "newer"), ('{"format": 1', "damaged"), ("[]", "damaged"), ("", "damaged")],
)
def test_a_login_that_cannot_be_read_is_left_as_it_is(ada, text, cause):
    ada.call("whoami")
    ada.login_file.write_text(text)
    complaint = ada.call("whoami").complaint
    assert cause in complaint and str(ada.login_file) in complaint
    assert ada.login_file.read_text() == text


def test_the_operator_ends_a_table_resets_a_password_and_bans(ada, bob, platform, name):
    bob.call("account", "name", name)
    with bob.client() as client:
        table_id = client.play_bots("khanhoo").table_id
    ada.settings["CARDHALL_ADMIN_SECRET"] = "wrong"
    assert "admin secret" in ada.call("admin", "tables").complaint
    ada.settings["CARDHALL_ADMIN_SECRET"] = platform.admin_secret
    assert table_id in [each["table"] for each in ada.call("admin", "tables", "--json").objects]
    assert ada.call("admin", "end", table_id).status == 0
    assert "was ended early" in bob.call("resume", table_id, "--autoplay").out

    assert ada.call("admin", "reset-password", name, typed=["a new password"]).status == 0
    assert ada.call("admin", "ban", name).status == 0
    assert "banned" in bob.call("login", name, typed=["a new password"]).complaint
    assert ada.call("admin", "ban", name, "--lift").status == 0
    assert bob.call("login", name, typed=["a new password"]).status == 0
