"""A release's command line and example clients play on today's server."""

import json
import shutil

import pytest

from tests.compatibility.releases import TODAY
from tests.examples.running import output_of
from tests.support.playing import SHORT_MATCHES, flags_for_short_match

pytestmark = pytest.mark.compatibility


@pytest.fixture(autouse=True)
def _on_todays_server(platform, monkeypatch, tmp_path):
    monkeypatch.setenv("CARDHALL_SERVER", platform.address)
    monkeypatch.setenv("CARDHALL_HOME", str(tmp_path / "home"))


@pytest.mark.parametrize("game", SHORT_MATCHES)
def test_the_released_command_line_plays_and_verifies(release, game, tmp_path):
    exported = release.play_and_verify(game, *flags_for_short_match(game), "--bots", "easy")
    (record := tmp_path / "match.json").write_text(json.dumps(exported))
    assert release.cardhall("verify", record).startswith("Verified")


def keys_in(lines):
    """The keys of JSON Lines, with those of nested objects."""

    def paths(value, prefix):
        if isinstance(value, dict):
            for key, member in value.items():
                yield f"{prefix}{key}"
                yield from paths(member, f"{prefix}{key}.")
        elif isinstance(value, list):
            for member in value:
                yield from paths(member, prefix)

    return {path for line in lines.splitlines() for path in paths(json.loads(line), "")}


def test_todays_command_line_prints_every_released_json_key(release, tmp_path):
    queue = ["queue", "big-two", "--bots-after", "0", "--autoplay", "--json"]
    played, played_today = release.cardhall(*queue), TODAY.cardhall(*queue)
    # What is nested in a match's lines depends on the cards, and the protos' baseline covers it.
    top_level = {key for key in keys_in(played) if "." not in key}
    assert top_level - keys_in(played_today) == set()

    table = json.loads(played.splitlines()[-1])["table"]
    (record := tmp_path / "match.json").write_text(TODAY.cardhall("export", table))
    for command in (
        ["whoami"],
        ["history"],
        ["verify", record],
        ["replay", record],
        ["judge", "big-two", "3D 3H"],
        ["arena", "big-two", "--bots", "easy,random,random", "--matches", "3"],
    ):
        released = keys_in(release.cardhall(*command, "--json"))
        assert released
        assert released - keys_in(TODAY.cardhall(*command, "--json")) == set(), command


@pytest.mark.parametrize("sdk", ["released", "today's"])
def test_the_released_example_bot_plays_a_rated_match(release, platform, sdk):
    python = release.python if sdk == "released" else TODAY.python
    bot = release.source / "examples" / "bot.py"
    assert output_of(python, bot, "big-two", platform.address).startswith("Place ")


@pytest.fixture(scope="module")
def node_client(release):
    """It is built once, inside the release's folder."""
    project = release.source / "examples" / "node"
    if not (project / "built").exists():
        assert shutil.which("npm"), "the released Node client needs npm on PATH"
        output_of(
            "npm", "install", "--prefer-offline", "--no-audit", "--ignore-scripts", cwd=project
        )
        output_of("npm", "run", "build", cwd=project)
        (project / "built").touch()
    return ["node", project / "dist" / "main.js"]


@pytest.mark.parametrize("game", SHORT_MATCHES)
def test_the_released_node_client_plays_and_checks_the_shuffle(node_client, game):
    output = output_of(*node_client, "play", game, *flags_for_short_match(game), "--bots", "easy")
    assert output.endswith("The shuffle was fair.\n")
