"""Cardhall works once installed, with nothing of the checkout in reach."""

import json
import os
import sys

import pytest

from tests.docs.pages import ROOT
from tests.examples.running import output_of

pytestmark = [pytest.mark.outside, pytest.mark.timeout(600)]


def built_wheel(folder):
    output_of(sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT)
    (wheel,) = folder.glob("*.whl")
    return wheel


def git_url(_):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_a_new_installation_plays_a_match_and_shows_rules(source, tmp_path):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["CARDHALL_HOME"] = str(tmp_path / "home")

    def run(*command):
        return output_of(*command, cwd=tmp_path, env=environment)

    programs = tmp_path / "venv" / "bin"
    run(sys.executable, "-m", "venv", programs.parent)
    install = ["install", "--no-compile", "--constraint", ROOT / "constraints.txt"]
    run(programs / "pip", *install, source(tmp_path / "dist"))

    played = run(programs / "cardhall", "play", "big-two", "--autoplay", "--json")
    ending = json.loads(played.splitlines()[-1])
    assert (len(ending["places"]), min(ending["places"]), ending["verified"]) == (4, 1, True)
    assert "bump" in run(programs / "cardhall", "rules", "khanhoo")
