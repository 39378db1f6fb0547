"""Today's server and command line open what a release has just written."""

import json
import signal
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from google.protobuf.json_format import MessageToJson

import cardhall
from cardhall.v1.table_pb2 import TABLE_STATUS_FINISHED
from cardhall_cli.tui.preferences import preferences_file
from tests.compatibility.releases import TODAY
from tests.examples.running import output_of
from tests.support.playing import SHORT_MATCHES, play_on
from tests.support.ports import free_port
from tests.support.waiting import PATIENCE, wait_until

pytestmark = pytest.mark.compatibility

PREFERENCES = {"pace": "quick", "order": "suit", "theme": "dark", "symbols": "ascii"}
PREFERENCES |= {"four_colours": True, "auto_decline": False}
SAVE_PREFERENCES = f"""
from cardhall_cli.tui.preferences import Preferences, preferences_file
with preferences_file().locked():
    preferences_file().write(Preferences(**{PREFERENCES}))
"""


@contextmanager
def serving(version, port, folder):
    log = folder / "serve.log"
    command = [version.python, "-P", "-m", "cardhall_cli", "serve", "--port", str(port)]
    with log.open("w") as output:
        server = subprocess.Popen([*command, "--data", folder / "data"], stderr=output)

    def is_serving():
        assert server.poll() is None, log.read_text()
        return "is serving" in log.read_text()

    try:
        wait_until(is_serving, "cardhall serve")
        yield
    finally:
        server.send_signal(signal.SIGINT)
        server.wait(PATIENCE)


@pytest.fixture(scope="module")
def upgraded(release, tmp_path_factory):
    """Today's server, on the data of a released one, with what each answered to the same calls."""
    folder, port = tmp_path_factory.mktemp("upgrade"), free_port()
    address = f"127.0.0.1:{port}"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CARDHALL_HOME", str(folder / "home"))
        patch.setenv("CARDHALL_SERVER", address)
        with serving(release, port, folder):
            release.cardhall("account", "name", "Ada")
            output_of(release.python, "-c", SAVE_PREFERENCES)
            # With no input, the command line stops at its first prompt and leaves the match.
            play = ["-m", "cardhall_cli", "play", "big-two", "--bot-pause", "0", "--json"]
            subprocess.run([release.python, *play], input="", capture_output=True)
            saved = release.run("use_a_server.py", "fill", address, json.dumps(SHORT_MATCHES))
            before = json.loads(release.run("use_a_server.py", "read", address, saved))
        with serving(TODAY, port, folder):
            after = json.loads(release.run("use_a_server.py", "read", address, saved))
            saved = json.loads(saved)
            with cardhall.Client(address, token=saved["token"]) as client:
                yield SimpleNamespace(**saved, before=before, after=after, client=client)


@pytest.mark.parametrize(
    "answer",
    [
        "login",
        "me",
        "history",
        "records",
        "leaderboard",
        "lobbies",
        "unfinished",
        "views",
        "events",
    ],
)
def test_a_player_finds_everything_as_it_was(upgraded, answer):
    assert upgraded.before[answer]
    assert upgraded.after[answer] == upgraded.before[answer]


@pytest.mark.parametrize("game", SHORT_MATCHES)
def test_a_match_plays_on_from_the_middle_of_a_deal_and_verifies(upgraded, release, game, tmp_path):
    table = upgraded.unfinished[game]
    assert play_on(upgraded.client, table)
    record = upgraded.client.record(table)
    assert record.status == TABLE_STATUS_FINISHED
    assert not record.marks
    (saved := tmp_path / "match.json").write_text(
        MessageToJson(record, preserving_proto_field_name=True)
    )
    for version in (release, TODAY):
        assert version.cardhall("verify", saved).startswith("Verified")


def test_a_lobby_starts_its_match(upgraded):
    upgraded.client.add_bots(upgraded.lobby, level="easy")
    table = upgraded.client.start_lobby(upgraded.lobby).table_id
    play_on(upgraded.client, table)
    assert len(upgraded.client.record(table).result.places) == 3


def test_a_saved_login_resumes_its_match_and_checks_it_against_the_saved_commitment(upgraded):
    assert json.loads(TODAY.cardhall("whoami", "--json"))["player"]["name"] == "Ada"
    assert TODAY.cardhall("resume", "--autoplay", "--plain").endswith("Shuffle verified.\n")


def test_saved_preferences_are_kept(upgraded):
    preferences = preferences_file().read()
    assert {name: getattr(preferences, name) for name in PREFERENCES} == PREFERENCES
