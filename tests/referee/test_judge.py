import json
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from cardhall_games.registry import find_game, game_ids
from cardhall_referee import judge, rules
from cardhall_referee.batch import answer_line

VECTORS = Path(__file__).parents[1] / "vectors" / "scenarios.jsonl"
SCENARIOS = [json.loads(line) for line in VECTORS.read_text().splitlines()]
SCENARIO = SCENARIOS[0]
PAIR = {"game": "big-two", "cards": "3C 3S", "against": "3D 3H", "options": {}}
ANSWER = {"kind": "pair", "beats": True}


def run(*arguments, app=judge.app, given=None):
    return CliRunner().invoke(app, arguments, input=given, catch_exceptions=False)


def answers(saved):
    result = run("--batch", given=saved)
    return [json.loads(line) for line in result.stdout.splitlines()], result.exit_code


def test_a_hand_is_named_and_compared():
    assert "pair" in run("Big Two", "3c", "3♠").stdout.lower()
    result = run("big2", "3c3s", "--against", "3D,3H", "--json")
    assert json.loads(result.stdout) == {"kind": "pair", "beats": True}


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([], "name a game and cards"),
        (["ramchee", "AS"], "did you mean ramchi?"),
        (["big-two", "3X"], "'3X' is not a card"),
        (["big-two", "3D 3D"], "3D is named 2 times, and the pack has only 1"),
        (["big-two", "JK"], "pack has no JK"),
        (["big-two", "3D", "--set", "wild=yes"], "no option 'wild'"),
        (["woodward", "3D", "--round", "0"], "round counts from 1"),
        (["--batch", "--round", "2"], "--batch takes only a file"),
        (["--batch", "no-such-file"], "can't read 'no-such-file'"),
    ],
)
def test_bad_input_gets_one_line(arguments, said):
    result = run(*arguments)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert said in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("indent", [None, 0, 4, "\t"])
def test_a_batch_reads_the_same_however_it_was_saved(encoding, indent):
    lines = [PAIR | {"cards": "3♣ 3♠"}, SCENARIO, PAIR]
    saved = "\n\n".join(json.dumps(line, indent=indent, ensure_ascii=False) for line in lines)
    expected = [answer_line(json.dumps(line)) for line in lines]
    assert answers(saved.replace("\n", "\r\n").encode(encoding)) == (expected, 0)


def test_each_bad_line_gets_one_error_and_the_rest_are_answered():
    bad = ['{"game": "big-two",', "hello", "[1, 2]", '{"cards": "3', "{}", "x" * 3_000_000, "{"]
    replies, status = answers("\n".join([*bad[:3], json.dumps(PAIR), *bad[3:], json.dumps(PAIR)]))
    assert ["error" not in reply for reply in replies] == [0, 0, 0, 1, 0, 0, 0, 0, 1]
    assert "cut off" in replies[0]["error"]
    assert "over 1 MB" in replies[6]["error"]
    assert status == 2


def test_an_indented_object_over_the_limit_gets_one_error():
    long = json.dumps(SCENARIO | {"moves": ["x" * 1000] * 2000}, indent=2)
    replies, status = answers(f"{long}\n{json.dumps(PAIR)}")
    assert (replies, status) == ([{"error": "the line is over 1 MB long"}, ANSWER], 2)


def test_brackets_inside_a_string_do_not_end_an_indented_object():
    assert answers(json.dumps({"name": '} ] \\" }'} | PAIR, indent=2)) == ([ANSWER], 0)


@pytest.mark.parametrize("field", ["cards", "options", "hands"])
def test_no_depth_of_nesting_crashes_a_batch(field):
    for depth in range(sys.getrecursionlimit() - 100, sys.getrecursionlimit()):
        nested = "[" * depth + "true" + "]" * depth
        value = f'{{"packs": {nested}}}' if field == "options" else nested
        assert "error" in answer_line(json.dumps(PAIR | {field: "?"}).replace('"?"', value))


@pytest.mark.parametrize("first", [b"{", b"\xff", b"\x89PNG", b"bad\0"])
@pytest.mark.parametrize("second", [b"hello", b"[1, 2]", b'"text"', b"}"])
def test_a_bad_first_line_takes_no_other_with_it(first, second):
    replies, status = answers(b"\n".join([first, second, json.dumps(PAIR).encode()]))
    assert (["error" in reply for reply in replies], status) == ([True, True, False], 2)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"dealer": 3}, "dealer must be a seat from 0 to 2"),
        ({"dealer": "left"}, "$.dealer"),
        ({"hands": SCENARIO["hands"][:1]}, "2 to 8 players, not 1"),
        ({"hands": ["3S", "4D", "3Z"]}, "in hands[2], '3Z' is not a card"),
        ({"stock": "3S"}, "3S is named 2 times"),
        ({"upcard": "AS AH"}, "upcard is one card"),
        ({"totals": [1]}, "totals needs 3 numbers"),
        ({"moves": ["play 3H"]}, "must begin with a seat"),
        ({"moves": ["3 pass"]}, "a seat from 0 to 2"),
        ({"option": {}}, "did you mean options?"),
    ],
)
def test_a_bad_scenario_names_its_fault(changes, said):
    assert said in answer_line(json.dumps(SCENARIO | changes))["error"]


def test_a_scenario_says_why_each_move_was_refused():
    answer = answer_line(json.dumps(SCENARIO | {"moves": ["0 3S", "2 fly", "2: three of hearts"]}))
    reasons = [refusal["reason"] for refusal in answer["refusals"]]
    assert (answer["refused"], reasons) == ([0, 1], ["NOT_YOUR_TURN", "UNREADABLE_MOVE"])
    assert answer["asked"] == [0]


ODD_VALUES = st.sampled_from([None, True, -1, 0, 1, 9, 10**30, 1.5, "", "AS", "JK", {"a": []}])
KEYS = ["game", "cards", "against", "options", *"dealer round hands upcard stock totals".split()]  # noqa: SIM905


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(
    st.sampled_from([*SCENARIOS, *(PAIR | {"game": game_id} for game_id in game_ids())]),
    st.sampled_from(KEYS),
    ODD_VALUES | st.lists(ODD_VALUES, max_size=4) | st.lists(st.integers(-1, 2), max_size=4),
)
def test_any_line_gets_an_answer_that_can_be_printed(line, key, value):
    assert json.dumps(answer_line(json.dumps(line | {key: value}))) != "{}"


def test_rules_in_a_pipe_are_the_page_itself():
    assert run("Big", "Two", app=rules.app).stdout == find_game("big-two").rules_page


def test_rules_without_a_game_lists_the_games():
    assert [line.split()[0] for line in run(app=rules.app).stdout.splitlines()] == game_ids()


def test_rules_of_an_unknown_game_are_refused():
    assert run("snap", app=rules.app).exit_code == 2
