"""Today's server, worker and test suite load plug-ins that were written for a release."""

import shutil
import sys

import pytest

from cardhall_games.chance import Chance
from cardhall_games.match import Match
from cardhall_games.registry import find_game
from cardhall_games.seeding import mix_seed
from tests.compatibility.releases import TODAY
from tests.docs.pages import blocks_in
from tests.examples.running import output_of
from tests.support.deployment import Deployment
from tests.support.plugins import environment_with

pytestmark = pytest.mark.compatibility


def write_the_manuals_bot(release, project):
    """`hasty`, for Big Two, which always plays as many cards as it can."""
    page = (release.source / "docs" / "bots.md").read_text(encoding="utf-8")
    (project / "my_bots").mkdir(parents=True)
    (project / "my_bots" / "hasty.py").write_text(blocks_in(page, "python")[0].code)
    heading = '[project]\nname = "my-bots"\nversion = "1"\n'
    (project / "pyproject.toml").write_text(heading + blocks_in(page, "toml")[0].code)
    return project


@pytest.fixture(scope="module")
def sevens(release, tmp_path_factory):
    copy = tmp_path_factory.mktemp("sevens") / "project"
    return shutil.copytree(release.source / "examples" / "sevens", copy)


@pytest.fixture(scope="module", autouse=True)
def _server_with_plugins(release, sevens, tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugins")
    settings = {"BOT_LEVELS": "random,easy,medium,hard,hasty"}
    with pytest.MonkeyPatch.context() as patch:
        for project in (sevens, write_the_manuals_bot(release, folder / "bot")):
            environment = environment_with(project, folder / f"{project.name}-installed")
            patch.setenv("PYTHONPATH", environment["PYTHONPATH"])
        with Deployment.on_one_address(folder, durable=False, settings=settings) as server:
            patch.setenv("CARDHALL_SERVER", server.address)
            patch.setenv("CARDHALL_HOME", str(folder / "home"))
            yield


def test_the_released_game_passes_its_own_tests(sevens):
    assert "2 passed" in output_of(sys.executable, "-m", "pytest", "-q", cwd=sevens)


@pytest.mark.parametrize("client", ["released", "today's"])
def test_the_released_game_is_played_and_verified(release, client):
    version = release if client == "released" else TODAY
    record = version.play_and_verify("sevens", "--set", "pips=true")
    assert (record["game"], record["options"]) == ("sevens", {"pips": "true"})


def test_the_manuals_bot_makes_its_own_moves(release):
    record = release.play_and_verify("big-two", "--bots", "hasty")
    levels = [occupant.get("bot_level") for occupant in record["occupants"]]
    assert levels.count("hasty") == 3
    secret = bytes.fromhex(record["secret"])
    seed = mix_seed(secret, table_id=record["table"], randomness=record["randomness"])
    match = Match.start(find_game("big-two"), len(levels), Chance(seed), record["options"])
    for line in record["moves"]:
        seat, move = int(line[0]), line[2:]
        if levels[seat] == "hasty":
            most_cards = max(len(each.cards) for each in match.situation(seat).moves)
            assert len(move.split()[1:]) == most_cards
        match.play(seat, move)
