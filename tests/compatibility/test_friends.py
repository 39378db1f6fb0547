"""A release's command line copes with tables that newer clients pause and change."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from cardhall import Client, Refused
from tests.compatibility.releases import TODAY
from tests.support.playing import play_on, start_match
from tests.support.waiting import wait_until

pytestmark = pytest.mark.compatibility


@pytest.fixture
def host(platform, monkeypatch, tmp_path):
    monkeypatch.setenv("CARDHALL_SERVER", platform.address)
    monkeypatch.setenv("CARDHALL_HOME", str(tmp_path / "home"))
    with Client(platform.address) as client:
        client.log_in_as_guest()
        yield client


def verified_by(release, table_id, folder):
    (file := folder / "match.json").write_text(TODAY.cardhall("export", table_id))
    return release.cardhall("verify", file).startswith("Verified")


def test_a_released_player_sits_through_a_pause_a_takeover_and_an_early_end(
    release, host, tmp_path
):
    late = host.with_token("")
    late_id = late.log_in_as_guest().id
    lobby = host.create_lobby("big-two", players=3, bot_pause_ms=0, options={"deals": 5})
    host.add_bots(lobby.code, level="easy", count=1)
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(release.cardhall, "join", lobby.code, "--autoplay", "--json")
        wait_until(
            lambda: all(each.name or each.bot for each in host.join_lobby(lobby.code).occupants)
        )
        table_id = host.start_lobby(lobby.code).table_id
        play_on(host, table_id, moves=2)
        host.pause_table(table_id)
        late.join_lobby(lobby.code, ask_for_seat=True)
        host.answer_join(table_id, late_id, allow=True)
        host.resume_table(table_id)
        late.leave_table(table_id)
        play_on(host, table_id, moves=2)
        host.end_match(table_id)
        assert json.loads(playing.result().splitlines()[-1])["verified"] is True
    assert verified_by(release, table_id, tmp_path)


def test_the_release_verifies_a_record_with_a_take_back(release, host, tmp_path):
    table_id = start_match(host, options={"deals": 3})

    def takes_back():
        play_on(host, table_id, moves=1)
        try:
            host.take_back_move(table_id)
        except Refused:  # that move was forced, or ended the deal
            return False
        return True

    wait_until(takes_back)
    play_on(host, table_id)
    assert host.record(table_id).take_backs
    assert verified_by(release, table_id, tmp_path)
