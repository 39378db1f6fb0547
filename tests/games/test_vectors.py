"""Every line of tests/vectors."""

import json
from pathlib import Path

import pytest

from cardhall_games.cards import cards
from cardhall_referee.batch import answer_line

VECTORS = [
    pytest.param(line, id=f"{path.stem}-{number}")
    for path in sorted((Path(__file__).parents[1] / "vectors").glob("*.jsonl"))
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
]


def comparable(key, value):
    return [sorted(cards(hand)) for hand in value] if key == "hands" else value


@pytest.mark.parametrize("line", VECTORS)
def test_a_vector_gets_its_expected_answer(line):
    expected, answer = json.loads(line)["expect"], answer_line(line)
    assert "error" not in answer
    for key, value in expected.items():
        assert comparable(key, answer[key]) == comparable(key, value), key
