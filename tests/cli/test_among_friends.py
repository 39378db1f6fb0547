"""Late-comers, watching by code, slow games and rematches with changes, in the plain client."""

import pytest

from tests.support.waiting import wait_until


@pytest.fixture
def friend(bob):
    with bob.client() as client:
        yield client


def begin(host, **settings):
    code = host.create_lobby("big-two", **settings).code
    host.add_bots(code)
    return code, host.start_lobby(code).table_id


def test_a_late_comer_chooses_a_name_asks_and_is_let_in(ada, friend):
    code, table_id = begin(friend)
    command = ada.start("join", code, "--plain", terminal=True)
    command.expect("To change that, type: name NAME")
    command.type("watch")
    command.expect("ask the host to allow it")
    command.type(f"name Ada {code}", "ask")
    command.expect("Waiting for the host")
    [request] = friend.view(table_id).table.join_requests
    assert request.name == f"Ada {code}"
    friend.answer_join(table_id, request.player_id, allow=True)
    assert f"Ada {code}" in command.expect("Players: ")


def test_a_script_asks_for_a_seat_only_when_told_to_and_hears_a_refusal(ada, friend):
    code, table_id = begin(friend)
    assert "--ask-for-seat" in ada.run("join", code).complaint
    command = ada.start("join", code, "--ask-for-seat")
    [request] = wait_until(lambda: friend.view(table_id).table.join_requests)
    friend.answer_join(table_id, request.player_id, allow=False)
    assert "has not given you a seat" in command.finish().complaint


def test_a_code_is_enough_to_watch_if_the_host_allows_it(ada, friend):
    assert "ask the host to allow it" in ada.run("watch", begin(friend)[0]).complaint
    code, table_id = begin(friend, watch_by_code=True)
    assert "friends may watch" in ada.start("watch", code[:3], code[3:]).expect(table_id)


def test_a_slow_games_host_quits_and_finds_the_lobby_again(ada, friend):
    flags = "--players", "2", "--clock", "3d", "--no-hints", "--allow-watching", "--plain"
    command = ada.start("host", "end320", *flags, terminal=True)
    code = command.expect("The invite code is").split()[4].rstrip(".")
    command.expect("3 days a move, no hints, friends may watch.")
    command.type("quit")
    assert f"cardhall join {code}" in command.finish().err

    friend.join_lobby(code)
    assert "ready to start" in ada.call("resume", "--list").err
    command = ada.start("resume", "--plain", terminal=True)
    command.type("clock 12h", "hints on")
    command.expect("12 hours a move, friends may watch.")
    command.type("start")
    command.expect("Players: ")


@pytest.mark.parametrize(("clock", "cause"), [("8d", "is 7 days"), ("soon", "such as 90, 5m")])
def test_a_clock_that_will_not_do_is_refused(ada, clock, cause):
    result = ada.call("host", "big-two", "--clock", clock)
    assert result.status == 2 and cause in result.complaint


def test_the_tables_that_wait_for_the_player_are_listed_first(ada, friend):
    with ada.client() as client:
        older = client.play_bots("big-two").table_id
        code = friend.create_lobby("end320", players=2, turn_seconds=3600).code
        client.join_lobby(code)
        newer = friend.start_lobby(code).table_id
        with client.sit(newer):
            first, second = ada.call("resume", "--list").out.splitlines()
    assert first.startswith(older) and "your turn" in first
    assert second.startswith(newer) and "your turn" not in second and code in second


def test_a_rematch_changes_its_rules_and_ends_with_the_running_score(ada):
    first = ada.run("play", "ramchi", "--set", "deals=1", "--bots", "easy", "--autoplay", "--json")
    table_id = first.objects[-1]["table"]
    command = ada.start("rematch", table_id, "--with-changes", "--plain", terminal=True)
    command.expect("open to anyone who has the code")
    command.expect("Running score after 1 match:")
    command.type("hints off")
    assert "deals=1" in command.expect("no hints")
    command.type("quit")
    command.finish()
    assert "Running score after 2 matches:" in ada.run("rematch", table_id, "--autoplay").out
