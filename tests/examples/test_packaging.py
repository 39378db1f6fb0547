"""Cardhall works once installed, with nothing of the checkout in reach."""

import json
import os
import re
import subprocess
import sys
import zipfile

import pytest

from cardhall_web.pages import why_no_client
from tests.docs.pages import ROOT
from tests.examples.running import output_of
from tests.support.browser import Browser

pytestmark = [pytest.mark.outside, pytest.mark.timeout(600)]


def built_wheel(folder, source=ROOT, **how):
    output_of(sys.executable, "-m", "build", "--wheel", "--outdir", folder, source, **how)
    (wheel,) = folder.glob("*.whl")
    return wheel


def git_url(_):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_a_new_installation_plays_a_match_shows_rules_and_serves_browsers(source, tmp_path):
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

    command = [programs / "cardhall", "web", "--no-open"]
    how = {"cwd": tmp_path, "env": environment, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **how) as web:
        try:
            with Browser(web.stdout.readline().partition("/#")[0]) as browser:
                script = re.search(r'src="(/assets/[^"]+)"', browser.get("/join/ABCDEF").text)[1]
                assert "javascript" in browser.get(script).headers["content-type"]
                assert browser.finish_match()["places"]
        finally:
            web.terminate()


@pytest.mark.parametrize(
    ("npm", "reason"), [(None, "installed without Node"), ("exit 1", "npm could not build it")]
)
def test_a_wheel_is_built_without_a_working_node_and_says_why(npm, reason, tmp_path):
    source, programs = tmp_path / "source", tmp_path / "bin"
    output_of("git", "checkout-index", "--all", f"--prefix={source}/", cwd=ROOT)
    programs.mkdir()
    if npm:
        (programs / "npm").write_text(f"#!/bin/sh\n{npm}\n")
        (programs / "npm").chmod(0o755)
    wheel = built_wheel(tmp_path / "dist", source, env=os.environ | {"PATH": str(programs)})
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "installed")
    assert reason in why_no_client(tmp_path / "installed/cardhall_web/static")
