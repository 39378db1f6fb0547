import pytest

from tests.support.ports import free_port
from tests.support.relay import Relay, make_certificate
from tests.support.stand_in import stand_in


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("plya big-two", "play"),
        ("play", "GAME"),
        ("play bigtoo", "big-two"),
        ("play \udcff", "UTF-8"),
        ("play ramchi --players 4", "3"),
        ("play ramchi --players 0", "too small"),
        ("play ramchi --players 99999999999", "too large"),
        ("play ramchi --players three", "three"),
        ("play ramchi --set deals", "OPTION=VALUE"),
        ("play ramchi --set deal=2", "deals"),
        ("play ramchi --set deals=0", "deals"),
        ("play ramchi --bots genius", "genius"),
        ("play ramchi --colour", "--colour"),
        ("host ramchi --clock -1", "--clock"),
        ("host chess", "chess"),
        ("join ZZZZ-ZZZZ", "code"),
        ("queue chess", "chess"),
        ("queue ramchi --no-bots --bots-after 3", "--no-bots"),
        ("resume nosuchtable", "nosuchtable"),
        ("watch nosuchtable", "nosuchtable"),
        ("watch \x1b[2Jé", "table"),
        ("export nosuchtable", "nosuchtable"),
        ("rematch nosuchtable", "nosuchtable"),
        ("leaderboard chess", "chess"),
        ("history --page 0", "--page"),
        ("account name \u202eadA", "U+202E"),
        ("login", "NAME"),
        ("admin", "Missing command"),
        ("admin tables", "CARDHALL_ADMIN_SECRET"),
        ("tables --server localhost:99999", "HOST:PORT"),
        ("tables --server a/b", "HOST:PORT"),
        ("tables --ca missing.pem", "missing.pem"),
        (f"tables --ca {__file__}", "no certificate"),
        ("--tls tables", "after tables"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it_and_status_2(ada, words, named):
    outcome = ada.call(*words.split(" "))
    assert (outcome.status, outcome.out) == (2, "")
    assert named in outcome.complaint and outcome.complaint.isprintable()


def test_an_unreachable_server_gets_one_line_and_status_1(person):
    address = f"127.0.0.1:{free_port()}"
    outcome = person(address).run("play", "big-two")
    assert outcome == (1, "", f"cardhall: can't reach {address}: nothing is listening there\n")


def test_a_server_that_is_not_cardhall_is_named_as_such(person):
    with stand_in() as address:
        assert "as Cardhall does" in person(address).call("tables").complaint


def test_each_mistake_with_tls_says_what_to_do(person, platform, tmp_path):
    authority, context = make_certificate(tmp_path / "tls")
    with Relay(platform.address, tls=context) as gateway:
        ada = person(f"localhost:{gateway.port}")
        assert ada.call("whoami", "--ca", authority).status == 0
        assert "--ca FILE" in ada.call("whoami", "--tls").complaint
        assert "speaks TLS" in ada.call("whoami").complaint
        by_number = ada.call("whoami", "--ca", authority, "--server", gateway.address)
        assert "another name" in by_number.complaint
    assert "not speak TLS" in ada.call("whoami", "--tls", "--server", platform.address).complaint


def test_a_full_table_and_an_unfinished_record_are_refused(ada, bob):
    with ada.client() as client:
        lobby = client.create_lobby("ramchi")
        client.add_bots(lobby.code)
        assert "full" in bob.call("join", lobby.code).complaint
        table_id = client.start_lobby(lobby.code).table_id
    assert ada.call("export", table_id).status == 1
    assert f"cardhall watch {table_id}" in bob.call("resume", table_id).complaint


def test_a_data_folder_that_cannot_be_used_is_named(ada):
    ada.home.write_text("a file")
    assert str(ada.home) in ada.call("whoami").complaint
