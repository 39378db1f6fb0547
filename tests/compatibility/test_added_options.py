"""A server whose game has gained options, and clients that have the game without them."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from tests.compatibility.releases import TODAY
from tests.support.deployment import Deployment
from tests.support.plugins import environment_with

pytestmark = pytest.mark.compatibility


@pytest.fixture(scope="module")
def sevens(release, tmp_path_factory):
    """Starts the server. Gives a client's environment for each version of the game."""
    folder, example = tmp_path_factory.mktemp("sevens"), release.source / "examples" / "sevens"
    released = environment_with(example, folder / "released")
    newer = environment_with(Path(__file__).parent / "newer_sevens", folder / "newer")
    newer["PYTHONPATH"] += f"{os.pathsep}{example}"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", newer["PYTHONPATH"])
        server = Deployment.on_one_address(folder, durable=False).start()
    client = {"CARDHALL_SERVER": server.address, "CARDHALL_HOME": str(folder / "home")}
    yield {"released": released | client, "newer": newer | client}
    server.close()


@pytest.mark.parametrize("given", [[], ["--set", "style=usual", "--set", "always_pips=no"]])
def test_the_released_client_verifies_a_match_that_uses_nothing_new(release, sevens, given):
    record = release.play_and_verify("sevens", *given, env=sevens["released"])
    assert record["options"] == {"pips": "false"}


def test_a_client_with_the_new_option_verifies_a_match_that_uses_it(sevens):
    record = TODAY.play_and_verify("sevens", "--set", "style=club", env=sevens["newer"])
    assert record["options"] == {"pips": "false", "style": "club"}


def test_a_client_without_it_says_that_it_cannot_check_and_does_not_fail(sevens):
    ending, record = TODAY.play("sevens", "--set", "style=club", env=sevens["released"])
    assert ending["verified"] is None
    command = [TODAY.python, "-m", "cardhall_cli", "verify", "-"]
    checked = subprocess.run(
        command, input=json.dumps(record), env=sevens["released"], capture_output=True, text=True
    )
    assert (checked.returncode, checked.stdout) == (2, "")
    assert "can't check this match" in checked.stderr and "upgrade" in checked.stderr
