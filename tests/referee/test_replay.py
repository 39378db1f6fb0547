import json
import os
import pty
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from cardhall_games.cards import spell
from cardhall_games.registry import game_ids
from cardhall_referee.replay import app
from tests.referee.records import as_json, played, record_of


def replay(record, *flags):
    return CliRunner().invoke(app, ["-", *flags], input=as_json(record), catch_exceptions=False)


@pytest.mark.parametrize("game_id", game_ids())
def test_every_move_is_shown_with_all_hands_open(game_id):
    record, (_, dealt) = record_of(game_id), played(game_id, stop_after=0)
    hands = [spell(dealt.hand(seat)) for seat in range(dealt.seats)]
    first, *later = map(json.loads, replay(record, "--json").stdout.splitlines())
    assert first["hands"] == hands
    assert [moment["move"] for moment in later] == record.moves
    assert later[-1]["places"] == record.result.places
    opening, *_, ending = replay(record).stdout.strip().split("\n\n")
    assert all(hand in opening for hand in hands)
    assert "Places: 1. Zoë" in ending


def test_a_name_cannot_act_on_the_terminal():
    record = record_of("big-two")
    record.occupants[0].name = "\x1b[2J{1}[red]"
    assert r"\x1b[2J{1}[red]" in replay(record).stdout


def test_a_false_record_is_not_replayed():
    record = record_of("big-two")
    record.moves[0] = "0 pass"
    result = replay(record)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "mismatch: move 0" in result.stderr


def test_keys_step_forward_and_back_on_a_terminal(tmp_path):
    record, file = record_of("ramchi"), tmp_path / "match.json"
    file.write_text(as_json(record), encoding="utf-8")
    ours, theirs = pty.openpty()
    command = [sys.executable, "-c", "from cardhall_referee.replay import app; app()", file]
    env = os.environ | {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"}
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=env) as process:

        def page_after(keys):
            os.write(ours, keys)
            page = b""
            while b"q quit" not in page:
                page += os.read(ours, 65536)
            return page.decode(errors="replace")

        try:
            assert "Ramchi, deal 1" in page_after(b"")
            assert "move 2 of" in page_after(b"\x1b[C ")
            assert "move 1 of" in page_after(b"\x1b[D")
            assert "deal 2, move" in page_after(b"\x1b[B")
            assert f"move {len(record.moves)} of" in page_after(b"G ")
        finally:
            os.write(ours, b"q")
    os.close(ours)
    os.close(theirs)
    assert process.returncode == 0
