"""Rematches between friends, in the plain client."""

import pytest


@pytest.fixture
def finish(platform):
    def end(client, table_id):
        client.with_token(platform.admin_secret).admin_end_table(table_id)

    return end


@pytest.fixture
def friend(bob):
    with bob.client() as client:
        yield client


@pytest.fixture
def lobby(friend):
    return friend.create_lobby("end320", players=2, start_when_full=True, turn_seconds=300)


def test_a_player_at_the_standings_hears_of_a_request_and_joins(ada, bob, friend, lobby, finish):
    command = ada.start("join", lobby.code, "--plain", terminal=True)
    command.expect("to sit down")
    finish(friend, lobby.table_id)
    command.expect("Press r for a rematch")
    code = friend.join_rematch(lobby.table_id).code
    command.expect(f"{bob.login['name']} wants a rematch: press r to join.")
    friend.leave_lobby(code)
    command.expect("no longer open")
    friend.join_rematch(lobby.table_id)
    command.type("r", end="")
    command.expect(friend.wait_for_table(code).table_id)


@pytest.mark.parametrize("terminal", [True, False], ids=["typed", "scripted"])
def test_whoever_asks_can_add_a_bot_for_a_friend(ada, friend, lobby, finish, terminal):
    with ada.client() as client:
        client.join_lobby(lobby.code)
    finish(friend, lobby.table_id)
    command = ada.start("rematch", lobby.table_id, "--plain", terminal=terminal)
    command.expect(f"cardhall rematch {lobby.table_id}")
    command.expect("bots [LEVEL]")
    command.type("bots easy")
    assert "Bot 1 (easy)" in command.expect("Players: ")


def test_a_host_who_comes_back_can_run_the_lobby_or_close_it(ada):
    with ada.client() as client:
        code = client.create_lobby("big-two", listed=True).code
        for ending, stays_open in ("quit", True), ("leave", False):
            command = ada.start("join", code, "--plain", terminal=True)
            command.type("bots easy 1")
            command.expect("a bot (easy)")
            command.type(ending)
            command.finish()
            assert (code in [each.code for each in client.public_lobbies()]) == stays_open
