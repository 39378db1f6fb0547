"""Installs released versions of Cardhall from git history, each in a folder under .releases/."""

import fcntl
import json
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.examples.running import output_of

# The commit of every release, oldest first.
RELEASES = [
    "526a9f8",
]

ROOT = Path(__file__).parents[2]
PROGRAMS = Path(__file__).parent / "programs"


class Version:
    """A version of Cardhall: its source tree, and a Python that has it installed."""

    def __init__(self, source, python):
        self.source = source
        self.python = python

    def cardhall(self, *words, **how):
        """Runs its command line, and gives the output."""
        return output_of(self.python, "-P", "-m", "cardhall_cli", *words, **how)

    def play(self, *table, **how):
        """Plays a match against bots. Gives the last line of JSON, and the exported record."""
        played = self.cardhall("play", *table, "--autoplay", "--json", **how)
        ending = json.loads(played.splitlines()[-1])
        return ending, json.loads(self.cardhall("export", ending["table"], **how))

    def play_and_verify(self, *table, **how):
        """Gives the record."""
        ending, record = self.play(*table, **how)
        assert ending["verified"] is True
        assert not record.get("marks"), "the bots made their own moves"
        return record

    def run(self, program, *words, **how):
        """Runs a file from programs/, and gives the output."""
        return output_of(self.python, "-P", PROGRAMS / program, *words, **how)


TODAY = Version(ROOT, sys.executable)


def install(commit):
    """Installs the release with its own pinned dependencies, unless a run on this Python has."""
    folder = (ROOT / ".releases").resolve() / commit
    release = Version(folder / "source", folder / "venv" / "bin" / "python")
    folder.parent.mkdir(exist_ok=True)
    with (folder.parent / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # pytest may run in several processes
        same_python = release.python.with_name(f"python{sysconfig.get_python_version()}")
        if not ((folder / "installed").exists() and same_python.exists()):
            shutil.rmtree(folder, ignore_errors=True)
            _export(commit, release.source)
            output_of(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
            pip = [sys.executable, "-m", "pip", "--python", release.python, "install", "--quiet"]
            output_of(*pip, "-c", release.source / "constraints.txt", release.source)
            (folder / "installed").touch()
    return release


def _export(commit, folder):
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.fail(
            f"This checkout lacks the released commit {commit}. The compatibility tests need the "
            "whole history: in a shallow clone, run `git fetch --unshallow`.",
            pytrace=False,
        )
    folder.mkdir(parents=True)
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
