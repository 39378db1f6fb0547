"""The example in examples/sevens, found as any outside game would be."""

import json
import subprocess
import sys

from tests.support.plugins import SEVENS, with_sevens  # noqa: F401


def run_python(env, *arguments):
    done = subprocess.run([sys.executable, *arguments], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_example_passes_its_own_tests_and_the_shared_suite(with_sevens):  # noqa: F811
    output = run_python(with_sevens, "-m", "pytest", "-q", "-p", "no:cacheprovider", SEVENS)
    assert "2 passed" in output


def test_the_example_is_listed_and_played_by_the_random_bot(with_sevens, tmp_path):  # noqa: F811
    env = with_sevens | {"CARDHALL_HOME": str(tmp_path)}
    arena = ["-m", "cardhall_bots.arena", "Fan Tan", "--bots", "random,random,random", "--json"]
    report = json.loads(run_python(env, *arena, "--matches", "6", "--jobs", "1"))
    assert (report["game"], report["matches"]) == ("sevens", 6)


def test_a_game_without_bots_falls_back_to_random(with_sevens):  # noqa: F811
    code = "from cardhall_bots.catalog import *; print(nearest_level('sevens', 'medium'))"
    assert run_python(with_sevens, "-c", code) == "random\n"


def test_the_shared_suite_needs_no_test_framework(with_sevens):  # noqa: F811
    code = "import sys, cardhall_games.testing; print({'pytest', 'hypothesis'} & {*sys.modules})"
    assert run_python(with_sevens, "-c", code) == "set()\n"
