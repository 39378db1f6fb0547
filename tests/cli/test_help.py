import os
import subprocess
import sys
from importlib.metadata import entry_points, version

import pytest

from cardhall_cli.commands.plugins import SUMMARIES


@pytest.fixture
def ada(person):
    return person("")


def commands_in(help_text):
    listing = help_text.partition("Commands:\n")[2].partition("\n\n")[0]
    return [line.split()[0] for line in listing.splitlines()]


def test_help_lists_borrowed_commands_and_loads_nothing_slow():
    command = [sys.executable, "-X", "importtime", "-m", "cardhall_cli", "--help"]
    shown = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip().split(".")[0] for line in shown.stderr.splitlines()}
    assert {name for name in loaded if name.startswith("cardhall")} == {"cardhall_cli"}
    assert not loaded & {"grpc", "google", "rich", "textual", "asyncio"}
    assert SUMMARIES.keys() == entry_points(group="cardhall.commands").names
    assert all(summary in shown.stdout for summary in SUMMARIES.values())


def test_every_command_has_an_example(ada):
    pending = [[name] for name in commands_in(ada.call("--help").out)]
    assert len(pending) > 20
    while pending:
        words = pending.pop()
        shown = ada.call(*words, "--help").out
        pending += [[*words, name] for name in commands_in(shown)]
        assert commands_in(shown) or "Example" in shown, words


def test_the_version_is_the_package_s(ada):
    assert ada.call("--version").out == f"cardhall {version('cardhall')}\n"


def test_without_a_terminal_the_bare_command_shows_its_help(ada):
    assert ada.call().out.strip() == ada.call("--help").out.strip()


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("lea", "leaderboard"), ("play kh", "khanhoo"), ("verify --js", "--json")],
)
def test_the_shell_completes_commands_games_and_flags(typed, offered):
    completing = {
        "_CARDHALL_COMPLETE": "complete_bash",
        "COMP_WORDS": f"cardhall {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    command = [sys.executable, "-m", "cardhall_cli"]
    assert subprocess.check_output(command, env=os.environ | completing).split() == [
        offered.encode()
    ]
