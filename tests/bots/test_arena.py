import json
import signal
import subprocess
import sys
import time

import pytest
from typer.testing import CliRunner

from cardhall_bots.arena.command import app
from cardhall_bots.arena.matchup import MatchResult, Matchup, MoveTimes
from cardhall_bots.arena.report import summarize, wilson_interval
from tests.support.plugins import environment_with

OUTSIDE_BOTS = """
import os, time
from cardhall_games.moves import Move

def first(situation, rng, effort):
    return situation.moves[0]

def cheat(situation, rng, effort):
    return Move("teleport")

def crash(situation, rng, effort):
    return 1 / 0

def stall(situation, rng, effort):
    kept = os.environ["CARDHALL_HOME"] + "/arena"
    while os.environ.get("STALL") and os.path.isdir(kept) and os.listdir(kept):
        open(os.environ["STALL"], "w").close()
        time.sleep(0.05)
    return rng.choice(situation.moves)
"""
OUTSIDE_PROJECT = """
[project]
name = "outside-bots"
version = "1"
[project.entry-points."cardhall.bots"]
first = "outside:first"
"big-two.cheat" = "outside:cheat"
"big-two.crash" = "outside:crash"
"big-two.stall" = "outside:stall"
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDHALL_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def outside(tmp_path, home):
    (tmp_path / "outside.py").write_text(OUTSIDE_BOTS)
    (tmp_path / "pyproject.toml").write_text(OUTSIDE_PROJECT)
    return environment_with(tmp_path, tmp_path / "site")


def start(env, line):
    command = [sys.executable, "-m", "cardhall_bots.arena", *line.split(), "--json"]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, env=env, stdout=pipe, stderr=pipe, text=True)


def report_of(line):
    result = CliRunner().invoke(app, [*line.split(), "--json"])
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_a_seed_gives_the_same_shares_on_any_number_of_cores():
    line = "big-two --bots easy,random,random --matches 31 --seed"
    alone, together = report_of(f"{line} 5 --jobs 1"), report_of(f"{line} 5 --jobs 2")
    assert alone["win_share"] == together["win_share"]
    assert alone["win_share"] != report_of(f"{line} 6 --jobs 1")["win_share"]
    assert alone["matches"] == 31
    assert sum(alone["win_share"]) == pytest.approx(1)
    assert alone["steps_per_cpu_s"] > 0
    for share, (low, high) in zip(alone["win_share"], alone["ci95"], strict=True):
        assert low <= share <= high and low < high


def test_equal_outside_bots_win_equally_because_seats_rotate_over_the_same_deals(outside):
    output, _ = start(outside, "big-two --bots first,first,first --matches 9").communicate()
    assert json.loads(output)["win_share"] == pytest.approx([1 / 3] * 3)


@pytest.mark.parametrize(
    ("bot", "said"),
    [("cheat", 'cheat made the illegal move "teleport"'), ("crash", "crash crashed with Zero")],
)
def test_a_faulty_bot_is_named_in_one_line(outside, bot, said):
    arena = start(outside, f"big-two --bots {bot},random,random --matches 3 --jobs 1")
    _, errors = arena.communicate()
    assert (arena.returncode, errors.count("\n")) == (1, 1)
    assert said in errors


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_carries_on_to_the_same_result(outside, home, tmp_path, how):
    line = "big-two --bots stall,random,random --matches 24 --jobs"
    stalled = tmp_path / "stalled"
    arena = start(outside | {"STALL": str(stalled)}, f"{line} 2")
    while not (stalled.exists() and any(path.stat().st_size for path in home.glob("arena/*"))):
        assert arena.poll() is None
        time.sleep(0.02)
    arena.send_signal(how)
    _, errors = arena.communicate()  # returns only once the workers too have let go of the pipes
    assert how == signal.SIGKILL or "run the same command to carry on" in errors
    resumed, note = start(outside, f"{line} 1").communicate()
    whole, no_note = start(outside, f"{line} 1").communicate()
    assert ("Carrying on after" in note, no_note) == (True, "")
    assert json.loads(resumed)["win_share"] == json.loads(whole)["win_share"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("poker --bots easy,easy", "there is no game 'poker'"),
        ("ramchi --bots random,random", "exactly 3 players, not 2: --bots names one for each seat"),
        ("ramchi --bots random,random,genius", "no bot 'genius'"),
        ("ramchi --bots random,random,random --set deals=0", "deals must be"),
        ("ramchi --bots random,random,random --set deals", "OPTION=VALUE"),
    ],
)
def test_bad_input_gets_one_line(line, said):
    result = CliRunner().invoke(app, line.split())
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert said in result.stderr


def test_a_shared_first_place_is_divided():
    results = [
        MatchResult(number, places, [MoveTimes(2, 0.004, 0.003)] * 3, steps=10, cpu_seconds=0.5)
        for number, places in enumerate([[1, 1, 3], [1, 2, 3]])
    ]
    report = summarize(Matchup("ramchi", {}, ("a", "b", "c"), 0), results)
    assert report.win_share == [0.75, 0.25, 0]
    assert (report.cpu_ms_per_move, report.steps_per_cpu_s) == ([2, 2, 2], 20)
    assert "75.0%" in report.as_text()


def test_the_interval_is_wilsons():
    assert wilson_interval(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
